package rule

import "ringi/internal/base/lang"

// requiredRunKind wants one of some commands to have succeeded on the files as they are.
var requiredRunKind = definition{
	name:    "require run",
	section: Require,
	keys: []key{
		{name: "run", subject: true, read: func(c *Constraint, v Value) { c.Run = readTexts(v) }},
		beforeKey, {name: "dir", read: readDir}, actsKey, ifKey,
	},
	defaults: Constraint{Action: Deny, When: Write},
	patterns: requirementPatterns,

	on:    OnGate,
	index: requirementIndex,
	match: Matcher.MatchRequiredRun,

	describe: func(c Constraint) []Clause {
		lacking := []Clause{{Words: lang.Msg("without a successful run, on the files as they are, of"), Values: c.Run}}
		if len(c.Run) > 1 {
			lacking = append(lacking, Clause{Words: lang.Msg("(any one)")})
		}
		if c.Dir != "" {
			lacking = append(lacking, Clause{Words: lang.Msg("in the folder"), Values: []string{c.Dir}})
		}
		return describeRequirement(c, lacking...)
	},
	example: gateExample,
}
