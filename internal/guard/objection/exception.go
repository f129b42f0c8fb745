package objection

import (
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// maxExceptedLines keeps an exception within the size of an item, and an entry well within that of the log.
const maxExceptedLines = 1500

// A Grantable is an exception that a person may grant, and where it would be kept.
type Grantable struct {
	rule.Exception
	Root     string `json:"root"`               // of the file's project
	Personal bool   `json:"personal,omitempty"` // the rule is one of the person's own
}

// Merge makes one exception for each rule and file. It leaves out those past the limit on lines, and then reports false.
func Merge(all []Grantable) (merged []Grantable, fit bool) {
	for _, g := range all {
		at := slices.IndexFunc(merged, func(other Grantable) bool {
			return other.Rule == g.Rule && other.File == g.File && other.Root == g.Root && other.Personal == g.Personal
		})
		if at < 0 {
			at, merged = len(merged), append(merged, g)
		}
		merged[at].Exception = merged[at].With(g.Exception)
	}
	count, room := len(merged), maxExceptedLines
	merged = slices.DeleteFunc(merged, func(g Grantable) bool {
		if len(g.Lines) > room {
			return true
		}
		room -= len(g.Lines)
		return false
	})
	return merged, len(merged) == count
}

// RetryNotice tells the model that a person has allowed the call.
func (e Entry) RetryNotice() string {
	const longest = 300
	call := text.VisibleLine(e.Tool + " " + text.Clip(e.Call, longest))
	switch {
	case e.Outcome == Reported:
		var files []string
		for _, g := range e.Exceptions {
			files = append(files, g.File)
		}
		return "ringi: the user has allowed the changes that ringi reported, so keep them: " + text.VisibleLine(text.Clip(strings.Join(files, ", "), longest))
	case e.ExceptionsSuffice:
		return "ringi: the user has allowed the change that ringi objected to: " + call +
			"\nIf it is not made yet, retry it now, and keep the lines that were objected to as they were."
	}
	return "ringi: the user has allowed, once, the call that ringi objected to: " + call + "\nIf it has not run yet, retry exactly that call now."
}

var retryFile = session.NewFile[string]("retry")

// LeaveRetryNotice keeps the notice for the next prompt in the session that made the call.
func (e Entry) LeaveRetryNotice(h home.Home) error {
	if e.Session == "" {
		return nil
	}
	return retryFile.Write(session.Of(h, e.Session), e.RetryNotice())
}

// TakeRetryNotice removes and returns a session's waiting notice, if any.
func TakeRetryNotice(h home.Home, id session.ID) string {
	notice, _ := retryFile.Take(session.Of(h, id))
	return notice
}
