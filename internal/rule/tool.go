package rule

import (
	"strings"

	"ringi/internal/base/lang"
)

// toolKind forbids the tools whose name matches a glob, in any letter case.
var toolKind = definition{
	name:    "tool",
	section: Forbid,
	keys: []key{
		{name: "tool", subject: true, read: func(c *Constraint, v Value) { c.Tool = v.Glob() }},
		argumentsKey, checkKey, minDistinctKey,
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns { return Patterns{Tools: []string{c.Tool}, Regexps: []string{c.Content}} },

	on:    OnTool,
	index: func(c Constraint, _ Scope) Index { return Index{Glob: strings.ToLower(c.Tool), Content: c.Content} },
	match: Matcher.MatchTool,

	describe: func(c Constraint) []Clause {
		return append([]Clause{{Words: lang.Msg("using the tool"), Values: []string{c.Tool}}}, describeContent(lang.Msg("with"), c)...)
	},
	example: func(c Constraint, text string) ExampleCall {
		if c.Content != "" {
			// The example is the text of an argument, so only the `content` is tried.
			c.Kind, c.Tool = FileContent, ""
			return contentExample(c, text)
		}
		return ExampleCall{Constraint: c, Tool: text, Hint: lang.Msg("an example here is a tool's name")}
	},
}
