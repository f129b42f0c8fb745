//go:build stress && linux

package stress

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/item"
)

const (
	kb = 1 << 10
	mb = 1 << 20
)

// capped allows a program 1 GB of memory and 30 seconds of processor time, which a busy machine does not use up.
func capped(cmd *exec.Cmd) (result, error) {
	cmd.Path, cmd.Args = "/bin/sh", append([]string{"sh", "-c", `ulimit -d 1048576 && ulimit -t 30 && exec "$@"`, "sh"}, cmd.Args...)
	return runToEnd(cmd)
}

// answers checks what a call says under the caps.
func (w *machine) answers(c call, pattern string) {
	w.t.Helper()
	r := w.run(c, capped)
	require.True(w.t, r.status.Exited(), "stopped by %s", r.status.Signal())
	assert.Regexp(w.t, pattern, text.Clip(r.out, 5000))
}

// padded is head, then as many whole units as fit, then line ends up to size.
func padded(head, unit string, size int) string {
	filled := head + strings.Repeat(unit, (size-len(head))/len(unit))
	return filled + strings.Repeat("\n", size-len(filled))
}

func TestFileLimits(t *testing.T) {
	const (
		row   = "- [digest](digest.md) — Lists [fired:2026-05-28 / adopted:2026-05-28 / deleted:-]\n"
		agent = "---\nname: digest\ndescription: Lists\ntools: Read\n---\n"
		prose = "Keep each function short, and name it well.\n"
	)
	noted := func(session string) string {
		return "- 09:12 [session:" + session + "] 依頼: PR の状況確認して\n"
	}
	for _, c := range []struct {
		path, head, unit string
		limit            int
		call             call
		within           string
	}{
		{"big.md", "---\nforbid:\n" + strings.Repeat("- {content: 'a[bc]+d', instead: x}\n", 1800) + "---\n", prose, 64 * kb, ringi("propose", "rule", "big.md"), "^big\n"},
		{"nested.md", "---\ntitle: " + strings.Repeat("[", 60*kb) + "\n---\n", prose, 64 * kb, ringi("propose", "rule", "nested.md"), "nested.md:2: "},
		{"~/.ringi/config.yaml", "name: taro\n", "# a comment\n", 64 * kb, ringi("config", "get", "name"), "^taro\n"},
		{"~/.ringi/agents/AGENTS.md", row, prose, 64 * mb, ringi("agents", "list"), "digest +adopted"},
		{"~/.ringi/notes/2026-06-09.md", "", noted("1b9d6bcd") + noted("2c8e7acf"), 64 * mb, ringi("agents", "candidates"), "PR の状況"},
		{".claude/agents/digest.md", agent, prose, mb, ringi("agents", "list"), "digest +adopted"},
		{".claude/settings.json", "{}", " ", 64 * mb, ringi("agents", "list"), "digest +adopted"},
		{"CLAUDE.md", "# Style\n", prose, mb, ringi("import", "claude-md"), "CLAUDE.md"},
		{".claude/hookify.a.local.md", "---\nname: a\nevent: bash\npattern: rm\n---\n", prose, 64 * kb, ringi("import", "hookify"), `\ba\b`},
		{"cited.txt", "", prose, 8 * mb, ringi("finding", "add", "--subject", "s", "--claim", "c", "--evidence", "cited.txt"), "^f-"},
		{"AGENTS.md", "", prose, 32 * mb, ringi("export", "--for", "agents"), "AGENTS.md"},
		{"story.txtar", "-- ringi list --\n-- reply --\n...\n-- file a --\n", prose, 16 * mb, ringi("replay", "story.txtar"), "story.txtar"},
	} {
		t.Run(c.path, func(t *testing.T) {
			w := newMachine(t)
			w.write("~/.ringi/agents/AGENTS.md", row)
			w.write(".claude/agents/digest.md", agent)
			w.write(c.path, padded(c.head, c.unit, c.limit))
			w.answers(c.call, c.within)

			refusal := "larger than the limit of " + sizeName(c.limit)
			require.NoError(t, w.Append(c.path, "\n"))
			w.answers(c.call, refusal)
			require.NoError(t, os.Truncate(w.Path(c.path), 16<<30))
			w.answers(c.call, refusal)
			w.enforces()
			require.NoError(t, os.Remove(w.Path(c.path)))
			require.NoError(t, syscall.Mkfifo(w.Path(c.path), 0o600))
			w.answers(c.call, "") // a pipe must not keep it waiting
		})
	}
}

func sizeName(size int) string {
	if size < mb {
		return fmt.Sprint(size/kb, " KB")
	}
	return fmt.Sprint(size/mb, " MB")
}

// Up to its limit a call is judged, and past it the guard asks. Each of these calls breaks a rule at its very end.
func TestCallLimits(t *testing.T) {
	w := newMachine(t)
	c, err := w.proposal("rule", "no-todo", "---\nforbid: [{content: TODO, instead: x}, {tool: 'mcp__*', content: TODO, instead: x}]\n---\n")
	require.NoError(t, err)
	w.must(c)
	w.must(typed("approve", "no-todo"))
	tool := func(name, input string) call {
		return w.hook("rule-guard", host.PreToolUse, fmt.Sprintf(`"tool_name": %q, "tool_input": %s`, name, input))
	}
	for _, c := range []struct {
		name  string
		limit int
		call  func(size int) call
	}{
		{"event", 64 * mb, func(size int) call {
			return tool("Bash", `{"command": "sentinel", "description": "`+strings.Repeat("a", size)+`"}`)
		}},
		{"written file", 8 * mb, func(size int) call {
			return tool("Write", `{"file_path": "a.txt", "content": `+quote(padded("", "some text\n", size)+"TODO")+`}`)
		}},
		{"edited file", 8 * mb, func(size int) call {
			w.write("b.txt", padded("", "some text\n", size)+"end")
			return tool("Edit", `{"file_path": "b.txt", "old_string": "end", "new_string": "TODO"}`)
		}},
		{"depth of arguments", 64, func(size int) call {
			return tool("mcp__chat__send", strings.Repeat(`{"a":`, size)+`"TODO"`+strings.Repeat("}", size))
		}},
		{"command line", 4 * mb, func(size int) call { return w.bash("echo '" + strings.Repeat("a", size) + "'; sentinel") }},
		{"nesting", 100, func(size int) call {
			return w.bash(strings.Repeat("( ", size) + "sentinel" + strings.Repeat(" )", size))
		}},
		{"commands", 20_000, func(size int) call { return w.bash(strings.Repeat("ls; ", size) + "sentinel") }},
		{"words", 200_000, func(size int) call { return w.bash("ls" + strings.Repeat(" a", size) + "; sentinel") }},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := &machine{w.Machine, t, w.home}
			w.answers(c.call(c.limit*9/10), `"permissionDecision":"deny"`)
			w.answers(c.call(c.limit*11/10), `"permissionDecision":"ask"`)
		})
	}
}

func TestOtherLimits(t *testing.T) {
	w := newMachine(t)
	long := func(size int) string { return strings.Repeat("a", size) }
	w.answers(ringi("show", long(65)), "up to 64")
	w.answers(finding(long(101)), "100")
	w.answers(ringi("finding", "add", "--subject", "s", "--claim", long(501), "--evidence", "go.mod"), "500")
	w.answers(ringi("refresh", "request", sentinel, "--note", long(1001)), "1000")
	w.answers(typed("me", "teach", long(501)), "500")
	w.answers(call{program: "ringi", args: []string{"mcp"}, stdin: `{"jsonrpc":"2.0","id":1,"method":"` + long(17*mb) + `"}`}, "ringi: .*exceed")

	w.must(stageSigned(w, "signed"))
	statement := ".ringi/team/found-" + strings.Repeat("0", 40) + ".statement"
	w.write(statement, "")
	require.NoError(t, os.Truncate(w.Path(statement), 16<<30))
	w.answers(ringi("doctor"), "found-0+.statement")
	w.enforces()
}

func TestFolderLimit(t *testing.T) {
	if testing.Short() {
		t.Skip("makes 100,000 files")
	}
	w := newMachine(t)
	c, err := w.proposal("rule", "keep-keys", "---\nforbid: [{path: '**/*.key', instead: x}]\n---\n")
	require.NoError(t, err)
	w.must(c)
	w.must(typed("approve", "keep-keys"))
	w.write("many/z.key", "")
	made := 0
	for _, step := range []struct {
		files   int
		verdict string
	}{{90_000, "deny"}, {110_000, "ask"}} {
		for ; made < step.files; made++ {
			w.write(fmt.Sprintf("many/%d/%d", made/1000, made), "")
		}
		w.answers(w.bash("rm -r many"), `"permissionDecision":"`+step.verdict)
	}
}

func TestATranscriptHasNoLimit(t *testing.T) {
	w := newMachine(t)
	w.write("~/long.jsonl", `{"type":"assistant","message":"`)
	require.NoError(t, os.Truncate(w.Path("~/long.jsonl"), 1200*mb))
	require.NoError(t, w.Append("~/long.jsonl", "\n"))
	r := w.run(stageNote(w, "long"), capped)
	assert.Contains(t, w.notes(), "Please tidy long", r.out)
}

func TestAFullLedgerStillTakesDecisions(t *testing.T) {
	if testing.Short() {
		t.Skip("reads 60 MB of ledger several times")
	}
	w := newMachine(t)
	p, err := project.Find(w.home, w.Project)
	require.NoError(t, err)
	store, chatter := approval.Open(w.home, p.Key), approval.Entry{Actor: approval.Ringi(approval.MCP)}
	memory, err := item.Parse(item.Memory, "chatter", "chatter.md", []byte("---\ntitle: Chatter\n---\n"))
	require.NoError(t, err)
	chat := func(pairs int, reason string) error {
		return store.Update(func(tx *approval.Tx) (err error) {
			for n := 0; n < 2*pairs && err == nil; n++ {
				chatter.Act, chatter.Reason = []approval.Act{approval.Propose, approval.Withdraw}[n%2], reason
				chatter.Kind, chatter.Item, chatter.Digest = memory.Kind, memory.ID, memory.Digest
				err = tx.Add(chatter)
			}
			return err
		})
	}
	require.NoError(t, chat(110_000, ""))
	info, err := os.Stat(w.stored("ledger.jsonl"))
	require.NoError(t, err)
	require.NoError(t, chat(1, strings.Repeat("a", (60*mb-int(info.Size()))/2-300)))

	w.answers(w.proposeRule("one-more"), "the ledger is full")
	w.answers(w.bash(sentinel), `"permissionDecision":"(deny|ask".*signal: killed)`)
	w.answers(typed("retire", sentinel), "Retired sentinel")
}
