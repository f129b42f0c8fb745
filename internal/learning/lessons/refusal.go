package lessons

import (
	"os"

	"ringi/internal/base/words"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// transcriptReads is the number of calls after a dialog at which the transcript is read, since it is written with a delay.
const transcriptReads = 3

const refusalLine = "ringi: the user refused a call and then wrote to you. If they gave a reason that holds beyond this task, " +
	"propose it as a rule when the work is done (skill ringi:knowledge). If not, say nothing of this."

// A dialog is a request for permission. No event tells of a refusal, so the transcript is read from where it opened.
type dialog struct {
	Watched bool
	Offset  int64
	Looks   int  // those left before the next prompt
	Refused bool // with no reason so far, which the next prompt may give
}

func (s *state) followDialog(call hookio.Invocation) (found []lesson) {
	history, can := call.Client().(host.History)
	switch d := &s.Dialog; {
	case !can || call.AgentID != "":
	case call.Name == host.PermissionRequest:
		d.open(call)
	case call.Name == host.UserPromptSubmit && d.Watched:
		found = d.read(history, call.TranscriptPath)
		message, byPerson := call.Client().ParseMessage(call.Prompt)
		if !byPerson || call.Automatic {
			return found
		}
		if d.Refused && message.Command() == "" {
			found = append(found, lessonOf(message.Text)...)
		}
		*d = dialog{}
	case d.Looks > 0:
		d.Looks--
		found = d.read(history, call.TranscriptPath)
	}
	return found
}

func (d *dialog) open(call hookio.Invocation) {
	if len(call.Tool.Questions) > 0 {
		return // closing a question refuses no work
	}
	if info, err := os.Stat(call.TranscriptPath); err == nil && !d.Watched {
		d.Offset = info.Size()
	}
	d.Watched, d.Looks = true, transcriptReads
}

func (d *dialog) read(history host.History, transcript string) (found []lesson) {
	// The notes read the same file, and report its problems.
	d.Offset, _ = history.ReadRemarks(transcript, d.Offset, func(r host.Remark) {
		if r.Act == host.Refused && len(r.Call.Questions) == 0 {
			found, d.Refused = append(found, lessonOf(r.Text)...), r.Text == ""
		}
	})
	return found
}

// lessonOf is empty for words that give no reason, such as "no".
func lessonOf(reason string) []lesson {
	if reason == "" || words.IsAcknowledgement(reason) {
		return nil
	}
	return []lesson{{"refused " + words.Fold(reason), refusalLine}}
}
