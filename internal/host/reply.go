package host

import "ringi/internal/base/text"

// MaxContext is the most characters that one reply puts before the model. Claude Code
// replaces a context of over 10,000, counted in UTF-16 units, with the path of a file.
const MaxContext = 8999

// Decision is what a hook says about a tool call. There is no way to say "allow":
// ringi only narrows what the user's own permissions let through.
type Decision uint8

// The decisions, weakest first.
const (
	NoDecision Decision = iota
	Ask
	Deny
)

// A Reply is a hook's answer. The zero value says nothing.
type Reply struct {
	Context string // for the model
	Notice  string // for the user

	Decision Decision // on PreToolUse
	Reason   string

	// Block stops a slash command, a change of settings or the end of a turn, and says why.
	Block string

	// Questions replace those of the call that have the same index, on PreToolUse.
	Questions map[int]Question
	// QuestionTexts replace the texts of the questions that have the same index
	// in what the model gets back, on PostToolUse.
	QuestionTexts map[int]string
}

// Length is the length of a text in UTF-16 units, which is how clients count.
func Length(s string) int {
	units := 0
	for _, r := range s {
		if units++; r > 0xFFFF {
			units++
		}
	}
	return units
}

// Clipped cuts the reply's context to a limit, and its other texts to [MaxContext]. It is a last resort:
// a hook that has much to say chooses for itself what to leave out.
func (r Reply) Clipped(contextLimit int) Reply {
	r.Context, r.Notice, r.Reason = clip(r.Context, contextLimit), clip(r.Notice, MaxContext), clip(r.Reason, MaxContext)
	return r
}

func clip(s string, most int) string {
	for limit := most; Length(s) > most; limit -= min(100, limit/2) {
		s = text.Clip(s, limit)
	}
	return s
}
