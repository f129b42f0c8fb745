package conversation

import (
	"os"
	"strings"
	"time"

	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/review"
)

// A PermissionRequest hook can answer exactly as the dialog does. Only the transcript says who
// it was, and only after PostToolUse. So where there is such a hook, an answer is held until Stop.

const transcriptLag = 3 * time.Second

var heldFile = session.NewFile[[]heldAnswer]("held-answers")

// A heldAnswer waits for the transcript to bear witness.
type heldAnswer struct {
	ToolUseID string
	Decision  review.Decision
	Offset    int64 // the transcript's size when the answer came
}

// contested reports whether the settings, or another plugin, have a hook that could answer a question.
func contested(call hookio.Call) bool {
	return call.Client().HookMayAnswer(call.Home, call.StartDir())
}

func hold(call hookio.Call, decision review.Decision) error {
	answer := heldAnswer{ToolUseID: call.Tool.ID, Decision: decision}
	if info, err := os.Stat(call.TranscriptPath); err == nil {
		answer.Offset = info.Size()
	}
	return heldFile.Update(call.Session(), func(held []heldAnswer) []heldAnswer { return append(held, answer) })
}

// ReleaseAnswers answers Stop: it carries out each held answer that the transcript shows no hook gave.
func ReleaseAnswers(call hookio.Call) (host.Reply, error) {
	held, ok := heldFile.Take(call.Session())
	if !ok {
		return host.Reply{}, nil
	}
	said := make([]string, len(held))
	for i, answer := range held {
		settled := unseen(call, answer.Decision.ID)
		if answer.witnessed(call.Client(), call.TranscriptPath) {
			settled = applyAnswer(call, answer.Decision)
		}
		said[i] = settled.forUser
	}
	return host.Reply{Notice: text.Visible(strings.Join(said, "\n"))}, nil
}

// witnessed waits for the transcript to have the question's result, and reports whether no hook brought it about.
func (a heldAnswer) witnessed(client host.Transcripts, transcript string) bool {
	const pause = 100 * time.Millisecond
	for range transcriptLag / pause {
		if answered, byHook := client.FindAnswer(transcript, a.Offset, a.ToolUseID); answered || byHook {
			return !byHook
		}
		time.Sleep(pause)
	}
	return false
}
