package conversation

import (
	"strings"
	"time"

	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
)

// Another PermissionRequest hook can answer a question in exactly the form that the dialog does. Only the transcript
// says who answered, and it is written after PostToolUse. So ringi holds an answer until Stop, and checks the transcript
// then, if such a hook is installed, or if the answer came at once or in an app's own form.

// transcriptLag is the longest that ringi waits for an answer to appear in the transcript.
const transcriptLag = 3 * time.Second

var heldFile = session.NewFile[[]heldAnswer]("held-answers")

// A heldAnswer is an answer that takes effect only if the transcript confirms that no hook gave it.
type heldAnswer struct {
	ToolUseID string
	ID        item.ID
	Effect    effect
	Offset    int64 // the transcript's size when the question was asked, since a hook's decision is written before the answer
}

// hookMayAnswer reports whether the settings, or another plugin, have a hook that could answer a question.
func hookMayAnswer(call hookio.Invocation) bool {
	return call.Client().HookMayAnswer(call.Home, call.StartDir())
}

func hold(call hookio.Invocation, asked askedQuestion, e effect) error {
	answer := heldAnswer{ToolUseID: call.Tool.ID, ID: asked.ID, Effect: e, Offset: asked.Offset}
	return heldFile.Update(call.Session(), func(held []heldAnswer) []heldAnswer { return append(held, answer) })
}

// ReleaseAnswers handles Stop. It records each held answer that the transcript confirms.
func ReleaseAnswers(call hookio.Invocation) (host.Reply, error) {
	held, ok := heldFile.Take(call.Session())
	if !ok {
		return host.Reply{}, nil
	}
	messages := make([]string, len(held))
	for i, answer := range held {
		outcome := noPersonAnswered(call, answer.ID)
		if answer.confirmedByTranscript(call.Client(), call.TranscriptPath) {
			outcome = applyAnswer(call, answer.ID, answer.Effect)
		}
		messages[i] = outcome.forUser
	}
	return host.Reply{Notice: text.Visible(strings.Join(messages, "\n"))}, nil
}

// confirmedByTranscript waits for the answer to appear in the transcript, and reports whether it came from the dialog.
func (a heldAnswer) confirmedByTranscript(client host.Transcripts, transcript string) bool {
	const pause = 100 * time.Millisecond
	for range transcriptLag / pause {
		if answered, byHook := client.FindAnswer(transcript, a.Offset, a.ToolUseID); answered || byHook {
			return !byHook
		}
		time.Sleep(pause)
	}
	return false
}
