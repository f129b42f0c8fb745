package hookio

import (
	"encoding/json"
	"errors"

	"github.com/tidwall/sjson"

	"ringi/internal/base/text"
)

// MaxContext is the most characters that one reply puts before the model. The host
// replaces a context of over 10,000, counted in UTF-16 units, with the path of a file.
const MaxContext = 8999

// Decision is what a hook says of a tool call. There is no way to say "allow":
// ringi only narrows what the user's own permissions let through.
type Decision uint8

// The decisions, weakest first.
const (
	NoDecision Decision = iota
	Ask
	Deny
)

// Reply is a hook's answer. The zero value is silence.
type Reply struct {
	Context string // for the model
	Notice  string // for the user

	Decision Decision // on PreToolUse
	Reason   string

	Block string // stops a typed command or a settings change, and says why

	UpdatedInput  json.RawMessage // on PreToolUse: replaces the tool's input
	UpdatedOutput json.RawMessage // on PostToolUse: replaces what the model gets back
}

// Encode writes the reply to an event as the host reads it, or nothing if there is nothing to say.
func (r Reply) Encode(event EventName) (string, error) {
	var out object
	if r.Decision != NoDecision || r.Context != "" || r.UpdatedInput != nil || r.UpdatedOutput != nil {
		out.set("hookSpecificOutput.hookEventName", string(event))
	}
	if r.Decision != NoDecision {
		out.set("hookSpecificOutput.permissionDecision", [...]string{Ask: "ask", Deny: "deny"}[r.Decision])
		out.set("hookSpecificOutput.permissionDecisionReason", fit(r.Reason))
	}
	out.set("hookSpecificOutput.additionalContext", fit(r.Context))
	out.setRaw("hookSpecificOutput.updatedInput", r.UpdatedInput)
	out.setRaw("hookSpecificOutput.updatedToolOutput", r.UpdatedOutput)
	if r.Block != "" {
		out.set("decision", "block")
		out.set("reason", r.Block)
	}
	out.set("systemMessage", fit(r.Notice))
	return out.json, out.err
}

// Length is the length of a context as the host counts it.
func Length(s string) int {
	units := 0
	for _, r := range s {
		if units++; r > 0xFFFF {
			units++
		}
	}
	return units
}

// fit is the last resort: a hook that has much to say chooses what to leave out itself.
func fit(s string) string {
	for limit := MaxContext; Length(s) > MaxContext; limit -= 100 {
		s = text.Clip(s, limit)
	}
	return s
}

// object builds JSON, leaving out empty values.
type object struct {
	json string
	err  error
}

func (o *object) set(path, value string) {
	if value != "" {
		o.keep(sjson.Set(o.json, path, value))
	}
}

func (o *object) setRaw(path string, value json.RawMessage) {
	if value != nil {
		o.keep(sjson.SetRaw(o.json, path, string(value)))
	}
}

func (o *object) keep(json string, err error) { o.json, o.err = json, errors.Join(o.err, err) }
