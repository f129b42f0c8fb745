// Package transcripttest writes lines of a transcript as Claude Code does, for tests and benchmarks.
package transcripttest

import (
	"fmt"
	"strings"
	"time"

	"github.com/tidwall/gjson"
)

func quote(s string) []byte { return gjson.AppendJSONString(nil, s) }

func stamp(at time.Time) string { return at.UTC().Format("2006-01-02T15:04:05.000Z") }

// Typed is a prompt that a person typed. Its id is derived from its time.
func Typed(at time.Time, text string) string {
	return fmt.Sprintf(`{"type":"user","message":{"role":"user","content":%s},"uuid":"u-%d","timestamp":%q,"origin":{"kind":"human"},"entrypoint":"cli"}`+"\n",
		quote(text), at.UnixNano(), stamp(at))
}

// MidTurn is a prompt that a person typed while the model worked.
func MidTurn(at time.Time, text string) string {
	return fmt.Sprintf(`{"attachment":{"type":"queued_command","prompt":%s,"commandMode":"prompt","origin":{"kind":"human"}},"type":"attachment","uuid":"q-%d","timestamp":%q}`+"\n",
		quote(text), at.UnixNano(), stamp(at))
}

// Work is a reply and a tool's result, of about that many bytes.
func Work(size int) string {
	const code = "if user == \"\" {\n\treturn errNoUser\n}\n"
	filler := quote(strings.Repeat(code, size/2/len(quote(code))))
	return fmt.Sprintf(`{"message":{"role":"assistant","content":[{"type":"text","text":%[1]s}]},"type":"assistant"}`+"\n"+
		`{"type":"user","message":{"role":"user","content":[{"tool_use_id":"toolu_01","type":"tool_result","content":%[1]s}]}}`+"\n", filler)
}

// StartedIn is a first line, which names the folder in which the session started.
func StartedIn(dir string) string { return fmt.Sprintf(`{"type":"system","cwd":%s}`+"\n", quote(dir)) }

// Refusal is a command that the agent wanted to run, and the person's no. The reason may be "".
func Refusal(at time.Time, command, reason string) string {
	const result = "The user doesn't want to proceed with this tool use. The tool use was rejected."
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"toolu_%[1]d","name":"Bash","input":{"command":%[2]s}}]}}`+"\n"+
		`{"type":"user","message":{"content":[{"type":"tool_result","content":%[3]q,"is_error":true,"tool_use_id":"toolu_%[1]d"}]},`+
		`"uuid":"r-%[1]d","timestamp":%[4]q,"toolDenialKind":"user-rejected","toolDenialBeforeRun":true,"userFeedback":%[5]s}`+"\n",
		at.UnixNano(), quote(command), result, stamp(at), quote(reason))
}
