package rule

import "ringi/internal/base/lang"

// readsKind forbids reading the files at some places. Unlike a path, it reaches outside the project.
var readsKind = definition{
	name:    "reads",
	section: Forbid,
	keys: []key{
		{name: "reads", subject: true, read: func(c *Constraint, v Value) { c.Places = readPlaces(v) }},
		{name: "unless", read: func(c *Constraint, v Value) { c.Unless = textsOf(readPlaces(v)) }},
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns { return Patterns{Places: c.Places} },

	// It is matched on the tool. OnCommands makes a line that cannot be parsed a problem.
	on:    OnTool | OnCommands,
	index: func(Constraint, Scope) Index { return Index{} },
	match: Matcher.MatchReads,

	describe: func(c Constraint) []Clause {
		clauses := []Clause{{Words: describeWhen(Read), Values: textsOf(c.Places)}}
		if len(c.Unless) > 0 {
			clauses = append(clauses, Clause{Words: lang.Msg("except"), Values: c.Unless})
		}
		return clauses
	},
	example: commandKind.example,
}
