package main

import (
	"fmt"
	"strings"

	"ringi/internal/host"
	"ringi/internal/item/packs"
	"ringi/internal/ui/scratch"
)

const (
	guardedFile   = "src/api/orders.ts"
	typicalLine   = "git add -A && pnpm test --filter api 2>&1 | tail -20"
	containerLine = `docker compose exec db psql -c "select count(*) from orders"`
)

func guardScenarios() (all []scenario) {
	for _, job := range []struct {
		name string
		call func(*scratch.Machine) (fields, error)
	}{{"edit", typicalEdit}, {"bash", bashCall(typicalLine)}} {
		few := "guard/" + job.name + ", 20 rules"
		all = append(all,
			scenario{name: few, program: "rule-guard", target: 2, prepare: guarded(20, job.call, silent)},
			scenario{name: "guard/" + job.name + ", 100 rules", program: "rule-guard", target: 2, prepare: guarded(100, job.call, silent)},
			scenario{
				name: "guard/" + job.name + ", 1,000 rules", program: "rule-guard", target: 2, maxMB: 30,
				baseline: few, baselineTime: 1.25, prepare: guarded(1000, job.call, silent),
			})
	}
	all = append(all,
		scenario{name: "guard/refused write, 1,000 rules", program: "rule-guard", prepare: guarded(1000, writeCall(forbiddenSource), replyHas("deny"))},
		scenario{name: "guard/write 100 KB, 1,000 rules", program: "rule-guard", prepare: guarded(1000, writeCall(source(100<<10)), silent)},
		scenario{
			name: "guard/write 1 MB, 1,000 rules", program: "rule-guard", target: 10, maxMB: 30, runs: 100,
			baseline: "guard/write 100 KB, 1,000 rules", baselineTime: 10, prepare: guarded(1000, writeCall(source(1<<20)), silent),
		},
		scenario{name: "guard/bash, ready rules", program: "rule-guard", target: 2, prepare: underReadyRules(bashCall(typicalLine))},
		scenario{name: "guard/query in a container, ready rules", program: "rule-guard", target: 2, prepare: underReadyRules(bashCall(containerLine))},
		scenario{name: "guard/edit, ready rules", program: "rule-guard", target: 2, prepare: underReadyRules(typicalEdit)},
		scenario{name: "guard/read, ready rules", program: "rule-guard", target: 2, prepare: underReadyRules(typicalRead)},
		scenario{name: "guard/mail 100 KB, personal data", program: "rule-guard", prepare: mailing(100 << 10)},
		scenario{
			name: "guard/mail 1 MB, personal data", program: "rule-guard", maxMB: 30, runs: 100,
			baseline: "guard/mail 100 KB, personal data", baselineTime: 10, prepare: mailing(1 << 20),
		},
		scenario{name: "guard/message 100 KB, personal data", program: "rule-guard", prepare: sending(100 << 10)},
		scenario{
			name: "guard/message 1 MB, personal data", program: "rule-guard", maxMB: 30, runs: 100,
			baseline: "guard/message 100 KB, personal data", baselineTime: 10, prepare: sending(1 << 20),
		})
	return all
}

const forbiddenSource = "legacy0.fetch(id)\n"

// guarded approves that many rules, shows that they are enforced, and then repeats one call.
func guarded(count int, call func(*scratch.Machine) (fields, error), check func(string) error) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		if err := m.ApproveRules(manyRules(count)); err != nil {
			return trial{}, err
		}
		return checkedTrial(m, writeCall(forbiddenSource), call, check)
	}
}

func manyRules(count int) map[string]string {
	rules := map[string]string{}
	for n := range count {
		rules[fmt.Sprintf("rule-%d", n)] = fmt.Sprintf("---\ntitle: Rule %d\n%s\n---\nBecause of incident %[1]d.\n", n, constraint(n))
	}
	return rules
}

// checkedTrial first checks that the guard refuses one call, so that its silence on the timed call means something.
func checkedTrial(m *scratch.Machine, refused, timed func(*scratch.Machine) (fields, error), check func(string) error) (trial, error) {
	given, err := refused(m)
	if err != nil {
		return trial{}, err
	}
	reply, err := m.Hook("rule-guard", event(m, host.PreToolUse, given))
	if err == nil {
		err = replyHas("permissionDecision")(reply)
	}
	if err != nil {
		return trial{}, err
	}
	given, err = timed(m)
	return trial{event: event(m, host.PreToolUse, given), check: check}, err
}

// constraint is the nth rule. Of every 20, twelve are about content (half of those
// cover the file that is edited), five about commands, two about paths and one about a tool.
func constraint(n int) string {
	forbid := func(format string) string {
		return "forbid: [{" + fmt.Sprintf(format, n) + ", instead: Do it the new way.}]"
	}
	contents := []string{
		`legacy%d\.fetch\(`, `\bOLD_FLAG_%d\b`, `(?i)deprecated-widget-%d`, `(var|let|const)\s+globalState%d\s*=`,
		`from ["'']@acme/retired-%d["'']`, `https?://staging%d\.example\.com`,
	}
	commands := []string{
		"command: git push remote-%d --force|-f", "command: kubectl delete ... prod-%d-*", "command: tool%d reset --hard",
		"command: pnpm add|install left-pad-%d", `command_regex: '^make\s+deploy-%d$'`,
	}
	switch kind := n % 20; {
	case kind < 6:
		return []string{"", "scope: src/**\n", `scope: ["**/*.ts", "!**/*.test.ts"]` + "\n"}[kind%3] + forbid("content: '"+contents[kind]+"'")
	case kind < 12:
		return fmt.Sprintf("scope: packages/p%d/**\n", n) + forbid("content: '"+contents[kind-6]+"'")
	case kind < 17:
		return forbid(commands[kind-12])
	case kind < 19:
		return forbid([]string{"path: src/generated%d/**", "path: '**/secret-%d.json'"}[kind-17])
	}
	return forbid("tool: mcp__crm%d__delete_*")
}

// source is TypeScript of about that many bytes, with the quotes and line breaks that JSON must escape.
func source(size int) string {
	var s strings.Builder
	for n := 0; s.Len() < size; n++ {
		fmt.Fprintf(&s, `// Loads order %[1]d, with its customer. 注文を読み込む。
export async function loadOrder%[1]d(id: string): Promise<Order> {
  const response = await client.fetch("https://api.example.com/orders/" + id, { retries: 3 });
  if (!response.ok) {
    logger.warn("order %[1]d is missing", { status: response.status });
    throw new NotFoundError(id);
  }
  return parseOrder(await response.json());
}

`, n)
	}
	return s.String()
}

func typicalEdit(m *scratch.Machine) (fields, error) {
	return fields{"tool_name": "Edit", "tool_input": fields{
		"file_path": m.Path(guardedFile), "old_string": `logger.warn("order 7 is missing"`, "new_string": `logger.error("order 7 was not found"`, "replace_all": false,
	}}, m.Write(guardedFile, source(20<<10))
}

func writeCall(content string) func(*scratch.Machine) (fields, error) {
	return func(m *scratch.Machine) (fields, error) {
		return fields{"tool_name": "Write", "tool_input": fields{"file_path": m.Path(guardedFile), "content": content}}, nil
	}
}

func bashCall(command string) func(*scratch.Machine) (fields, error) {
	return func(*scratch.Machine) (fields, error) {
		return fields{"tool_name": "Bash", "tool_input": fields{"command": command, "description": "Run the tests"}}, nil
	}
}

func typicalRead(m *scratch.Machine) (fields, error) {
	return fields{"tool_name": "Read", "tool_input": fields{"file_path": m.Path(guardedFile)}}, m.Write(guardedFile, source(20<<10))
}

func messageCall(text string) func(*scratch.Machine) (fields, error) {
	return func(*scratch.Machine) (fields, error) {
		return fields{"tool_name": "mcp__slack__post_message", "tool_input": fields{"channel": "dev", "text": text}}, nil
	}
}

// sending repeats a harmless message of that size.
func sending(size int) func(*scratch.Machine) (trial, error) {
	return underReadyRules(messageCall(source(size)))
}

// mailing sends prose that is full of the words and numbers at which the detectors look closer, and holds nothing for them.
func mailing(size int) func(*scratch.Machine) (trial, error) {
	const mail = "請求書（No.123456789012）を送ります。パスワードは別途ご連絡します。\n" +
		"The key point: the token expires on 2026-04-01. Is it confidential? Ask ana@example.com or call 03-1234-5678.\n\n"
	return underReadyRules(messageCall(strings.Repeat(mail, size/len(mail))))
}

// underReadyRules approves all the ready rules, and repeats a harmless call.
func underReadyRules(call func(*scratch.Machine) (fields, error)) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		rules := map[string]string{}
		for _, pack := range packs.All() {
			rules[string(pack.ID)] = pack.Text
		}
		if err := m.ApproveRules(rules); err != nil {
			return trial{}, err
		}
		return checkedTrial(m, messageCall("カード 4111 1111 1111 1111"), call, silent)
	}
}
