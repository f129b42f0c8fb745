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
	return []Clause{{Words: lang.Msg("sending %s to another machine", eitherOf(c.Sends, secrets.Detector.Finds))}}
}
