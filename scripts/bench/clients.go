package main

import (
	"errors"
	"maps"
	"strings"

	"ringi/internal/host"
	"ringi/internal/ui/scratch"
)

// An otherClient spells the guard's typical calls as a client other than Claude Code does.
type otherClient struct {
	name  string
	marks fields // what sets its events apart
	shell func(line string) fields
	write func(content string) fields
	edit  func(old, replacement string) fields
}

func toolCall(name string, input fields) fields {
	return fields{"tool_name": name, "tool_input": input}
}

func otherClients() []otherClient {
	const timestamp = "2026-06-09T10:00:00.000Z"
	bash := func(line string) fields { return toolCall("Bash", fields{"command": line}) }
	patch := func(section string) fields {
		return toolCall("apply_patch", fields{"command": "*** Begin Patch\n" + section + "\n*** End Patch\n"})
	}
	return []otherClient{{
		name: "Codex", marks: fields{"turn_id": "1"}, shell: bash,
		write: func(content string) fields {
			return patch("*** Add File: " + guardedFile + "\n+" + strings.ReplaceAll(content, "\n", "\n+"))
		},
		edit: func(old, replacement string) fields {
			return patch("*** Update File: " + guardedFile + "\n@@\n-" + old + "\n+" + replacement)
		},
	}, {
		name: "Copilot CLI", marks: fields{"timestamp": timestamp, "transcript_path": ""}, shell: bash,
		write: func(content string) fields {
			return toolCall("Write", fields{"path": guardedFile, "file_text": content})
		},
		edit: func(old, replacement string) fields {
			return toolCall("Edit", fields{"path": guardedFile, "old_str": old, "new_str": replacement})
		},
	}, {
		name: "Gemini CLI", marks: fields{"timestamp": timestamp, "hook_event_name": "BeforeTool"},
		shell: func(line string) fields { return toolCall("run_shell_command", fields{"command": line}) },
		write: func(content string) fields {
			return toolCall("write_file", fields{"file_path": guardedFile, "content": content})
		},
		edit: func(old, replacement string) fields {
			return toolCall("replace", fields{"file_path": guardedFile, "old_string": old, "new_string": replacement})
		},
	}}
}

// clientScenarios hold the guard to the same limits in each of the other clients.
func clientScenarios() (all []scenario) {
	const line = `    logger.warn("order 7 is missing", { status: response.status });`
	for _, c := range otherClients() {
		named := func(job string) string { return "guard in " + c.name + "/" + job + ", 1,000 rules" }
		edit := c.edit(line, strings.Replace(line, "warn", "error", 1))
		all = append(all,
			scenario{name: named("edit"), program: "rule-guard", target: 2, maxMB: 30, prepare: c.guarded(edit, 20<<10)},
			scenario{name: named("bash"), program: "rule-guard", target: 2, maxMB: 30, prepare: c.guarded(c.shell(typicalLine), 0)},
			scenario{name: named("write 1 MB"), program: "rule-guard", target: 10, maxMB: 30, runs: 100, prepare: c.guarded(c.write(source(1<<20)), 0)})
	}
	return all
}

// guarded shows that the rules are enforced in the client, and then repeats one call. The file has size bytes beforehand.
func (c otherClient) guarded(call fields, size int) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		sent := func(call fields) string {
			maps.Copy(call, c.marks)
			return event(m, host.PreToolUse, call)
		}
		if err := errors.Join(m.ApproveRules(manyRules(1000)), m.Write(guardedFile, source(size))); err != nil {
			return trial{}, err
		}
		reply, err := m.Hook("rule-guard", sent(c.write(forbiddenSource)))
		if err == nil {
			err = replyHas(`"deny"`)(reply)
		}
		return trial{event: sent(call), check: silent}, err
	}
}
