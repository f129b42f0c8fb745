package rule

import "ringi/internal/base/lang"

// lineKind forbids the command lines that match a regular expression. It sees what
// parsing takes away, such as pipes, redirects and assignments, and cannot tell a command from a mention of one.
var lineKind = definition{
	name:    "command_line",
	section: Forbid,
	keys: []key{
		{name: "command_line", subject: true, read: readContent},
		{name: "unless", read: func(c *Constraint, v Value) {
			for _, element := range v.List() {
				c.Unless = append(c.Unless, readRegexp(element))
			}
		}},
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns { return Patterns{Regexps: append([]string{c.Content}, c.Unless...)} },

	on:    OnTool,
	index: func(c Constraint, _ Scope) Index { return Index{Content: c.Content} },
	match: Matcher.MatchCommandLine,

	describe: func(c Constraint) []Clause {
		clauses := []Clause{{Words: lang.Msg("running a command line that matches"), Values: []string{c.Content}, Secret: c.Secret}}
		if len(c.Unless) > 0 {
			clauses = append(clauses, Clause{Words: lang.Msg("except"), Values: c.Unless, Secret: c.Secret})
		}
		return clauses
	},
	example: commandKind.example,
}
