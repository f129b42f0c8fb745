package rule

import "ringi/internal/base/lang"

// requiredContentKind wants a text in each new file in scope, and lets no file lose it.
var requiredContentKind = definition{
	name:     "require content",
	section:  Require,
	keys:     []key{{name: "content", subject: true, read: readContent}, ifKey},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns { return Patterns{Required: c.Content, Regexps: []string{c.If}} },

	on:    OnFile,
	index: func(_ Constraint, scope Scope) Index { return Index{Scope: scope} },
	match: Matcher.MatchRequiredContent,

	describe: func(c Constraint) []Clause {
		losing := Clause{Words: lang.Msg("(or removing such text)")}
		if c.If == "" {
			return []Clause{{Words: lang.Msg("creating a file in scope without text that matches"), Values: []string{c.Content}, Secret: c.Secret}, losing}
		}
		return []Clause{
			{Words: lang.Msg("adding a line that matches"), Values: []string{c.If}, Secret: c.Secret},
			{Words: lang.Msg("to a file in scope without text that matches"), Values: []string{c.Content}, Secret: c.Secret}, losing,
		}
	},
	example: func(c Constraint, text string) ExampleCall {
		return ExampleCall{Constraint: c, Path: "example", Act: Create, Text: text, Hint: lang.Msg("an example here is the text of a new file")}
	},
}
