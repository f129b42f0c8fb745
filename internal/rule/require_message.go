package rule

import (
	"strings"

	"ringi/internal/base/lang"
)

// requiredMessageKind wants the message of a commit or of a pull request to match a regular expression.
var requiredMessageKind = definition{
	name:    "require message",
	section: Require,
	keys: []key{
		{name: "message", subject: true, read: func(c *Constraint, v Value) { c.Message = readRegexp(v) }},
		{name: "command", read: func(c *Constraint, v Value) { c.Commands = []string{v.Text()} }},
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns { return Patterns{Commands: c.Commands, Required: c.Message} },

	on:    OnGate,
	index: func(c Constraint, scope Scope) Index { return Index{Scope: scope, Gates: c.Commands} },
	match: Matcher.MatchRequiredMessage,

	describe: func(c Constraint) []Clause {
		return []Clause{
			{Words: lang.Msg("running"), Values: c.Commands},
			{Words: lang.Msg("with a message that does not match"), Values: []string{c.Message}, Secret: c.Secret},
		}
	},
	example: func(c Constraint, message string) ExampleCall {
		c.Commands = []string{"git commit"} // only the message is tried
		line := "git commit -m '" + strings.ReplaceAll(message, "'", `'\''`) + "'"
		return ExampleCall{Constraint: c, Command: line, Hint: lang.Msg("an example here is a whole message")}
	},
}
