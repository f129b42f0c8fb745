package rule

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
)

// sendsKind forbids sending away what some detectors find, by any tool or command.
var sendsKind = definition{
	name:     "sends",
	section:  Forbid,
	keys:     []key{{name: "sends", subject: true, read: readDetectors}},
	defaults: Constraint{Action: Deny},
	patterns: func(Constraint) Patterns { return Patterns{} },

	on:    OnTool | OnCommands,
	index: func(Constraint, Scope) Index { return Index{} },
	match: Matcher.MatchSends,

	describe: describeSends,
	example: func(c Constraint, text string) ExampleCall {
		return ExampleCall{Constraint: c, Sent: text, Hint: lang.Msg("an example here is the text of a message")}
	},
}

func readDetectors(c *Constraint, v Value) {
	for _, name := range v.List() {
		if d := oneOf(name, secrets.Detectors()...); !slices.Contains(c.Sends, d) {
			c.Sends = append(c.Sends, d)
		}
	}
}

func describeSends(c Constraint) []Clause {
	var things lang.Message
	for i, d := range c.Sends {
		switch {
		case i == 0:
			things = d.Finds()
		case i == len(c.Sends)-1:
			things = lang.Msg("%s, or %s", things, d.Finds())
		default:
			things = lang.Msg("%s, %s", things, d.Finds())
		}
	}
	return []Clause{{Words: lang.Msg("sending %s to another machine", things)}}
}
