package rig

import (
	"bufio"
	"context"
	"fmt"
	"os/exec"
	"strings"
	"time"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// readingTime is how long the person at an app looks at a question.
const readingTime = 4 * time.Second

// RunInApp holds a session of some prompts the way an editor's panel does, through the SDK's streams, and returns all
// that Claude Code printed. The person gives one answer to every question, in the form that the SDK documents.
func (h *Host) RunInApp(answer string, prompts ...string) string {
	h.t.Helper()
	ctx, cancel := context.WithTimeout(context.Background(), waitLimit)
	defer cancel()
	words := h.asPerson(append([]string{"CLAUDE_CODE_ENTRYPOINT=claude-vscode", h.claude}, h.sessionFlags([]string{
		"--output-format", "stream-json", "--verbose", "--input-format", "stream-json", "--permission-prompt-tool", "stdio",
	})...))
	cmd := exec.CommandContext(ctx, words[0], words[1:]...)
	cmd.Dir, cmd.WaitDelay = h.Project, time.Second
	in, err := cmd.StdinPipe()
	require.NoError(h.t, err)
	out, err := cmd.StdoutPipe()
	require.NoError(h.t, err)
	require.NoError(h.t, cmd.Start())

	send := func(message object) { fmt.Fprintln(in, encode(message)) }
	var printed strings.Builder
	lines := bufio.NewReader(out)
	for _, prompt := range prompts {
		send(object{"type": "user", "message": object{"role": "user", "content": prompt}})
		for message := (gjson.Result{}); message.Get("type").Str != "result"; {
			line, err := lines.ReadString('\n')
			printed.WriteString(line)
			require.NoError(h.t, err, printed.String())
			if message = gjson.Parse(line); message.Get("request.subtype").Str == "can_use_tool" {
				time.Sleep(readingTime)
				send(answerTo(message, answer))
			}
		}
	}
	require.NoError(h.t, in.Close())
	require.NoError(h.t, cmd.Wait(), printed.String())
	return printed.String()
}

func answerTo(request gjson.Result, answer string) object {
	questions := request.Get("request.input.questions")
	answers := object{}
	for _, question := range questions.Array() {
		answers[question.Get("question").Str] = answer
	}
	return object{"type": "control_response", "response": object{
		"subtype": "success", "request_id": request.Get("request_id").Str,
		"response": object{"behavior": "allow", "updatedInput": object{"questions": questions.Value(), "answers": answers}},
	}}
}
