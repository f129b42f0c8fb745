package rule

import "ringi/internal/base/lang"

// requiredChangeKind wants a file that matches a glob to change together with those in scope.
var requiredChangeKind = definition{
	name:    "require change",
	section: Require,
	keys: []key{
		{name: "change", subject: true, read: func(c *Constraint, v Value) { c.Path = v.PathGlob() }},
		beforeKey, actsKey, ifKey,
	},
	defaults: Constraint{Action: Deny, When: Write},
	patterns: requirementPatterns,

	on:    OnGate,
	index: requirementIndex,
	match: Matcher.MatchRequiredChange,

	describe: func(c Constraint) []Clause {
		return describeRequirement(c, Clause{Words: lang.Msg("with changes in scope but none to"), Values: []string{c.Path}})
	},
	example: gateExample,
}
