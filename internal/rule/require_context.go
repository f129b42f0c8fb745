package rule

import "ringi/internal/base/lang"

// These kinds want something to have happened in the agent's context: a file read, a skill or a tool used.
var (
	requiredReadKind = definition{
		name:     "require read",
		section:  Require,
		keys:     []key{{name: "read", subject: true, read: func(c *Constraint, v Value) { c.Path = v.PathGlob() }}, beforeKey, actsKey},
		defaults: Constraint{Action: Deny, When: Write},
		patterns: requirementPatterns,

		on:    OnGate | OnEdit,
		index: requirementIndex,
		match: Matcher.MatchRequiredRead,

		describe: func(c Constraint) []Clause {
			return describeRequirement(c, Clause{Words: lang.Msg("without first reading"), Values: []string{c.Path}})
		},
		example: gateExample,
	}

	requiredSkillKind = definition{
		name:     "require skill",
		section:  Require,
		keys:     []key{{name: "skill", subject: true, read: func(c *Constraint, v Value) { c.Skill = v.Text() }}, beforeKey, actsKey},
		defaults: Constraint{Action: Deny, When: Write},
		patterns: requirementPatterns,

		on:    OnGate | OnEdit,
		index: requirementIndex,
		match: Matcher.MatchRequiredSkill,

		describe: func(c Constraint) []Clause {
			return describeRequirement(c, Clause{Words: lang.Msg("without first using the skill"), Values: []string{c.Skill}})
		},
		example: gateExample,
	}

	requiredToolKind = definition{
		name:     "require tool",
		section:  Require,
		keys:     []key{{name: "tool", subject: true, read: func(c *Constraint, v Value) { c.Tool = v.Glob() }}, beforeKey, actsKey},
		defaults: Constraint{Action: Deny, When: Write},
		patterns: requirementPatterns,

		on:    OnGate | OnEdit,
		index: requirementIndex,
		match: Matcher.MatchRequiredTool,

		describe: func(c Constraint) []Clause {
			return describeRequirement(c, Clause{Words: lang.Msg("without first using the tool"), Values: []string{c.Tool}})
		},
		example: gateExample,
	}
)
