package rule

import "ringi/internal/base/lang"

// contentKind forbids adding text that matches a regular expression to a file in the rule's scope.
var contentKind = definition{
	name:    "content",
	section: Forbid,
	keys: []key{
		{name: "content", subject: true, read: readContent}, checkKey, minDistinctKey, inKey,
		{name: "unless", read: func(c *Constraint, v Value) {
			for _, element := range v.List() {
				c.Unless = append(c.Unless, readRegexp(element))
			}
		}},
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns { return Patterns{Regexps: append([]string{c.Content}, c.Unless...)} },

	on:    OnFile,
	index: func(c Constraint, scope Scope) Index { return Index{Scope: scope, Content: c.Content} },
	match: Matcher.MatchContent,

	describe: describeFileContent,
	example:  contentExample,
}

// Commands and tools have these keys too. For them, `content` is sought in the arguments.
var (
	argumentsKey   = key{name: "content", read: readContent}
	checkKey       = key{name: "check", needs: "content", read: func(c *Constraint, v Value) { c.Check = oneOf(v, Luhn, MyNumber) }}
	minDistinctKey = key{name: "min_distinct", needs: "content", read: func(c *Constraint, v Value) { c.MinDistinct = readCount(v) }}
)

func readContent(c *Constraint, v Value) { c.Content = readRegexp(v) }

func describeFileContent(c Constraint) []Clause {
	clauses := append(describeContent(lang.Msg("adding text that matches"), c), describeIn(c.In)...)
	if len(c.Unless) > 0 {
		clauses = append(clauses, Clause{Words: lang.Msg("unless its line or the line above matches"), Values: c.Unless})
	}
	return clauses
}

// describeContent is empty for a constraint that has no `content`.
func describeContent(words lang.Message, c Constraint) []Clause {
	if c.Content == "" {
		return nil
	}
	clauses := []Clause{{Words: words, Values: []string{c.Content}, Secret: c.Secret}}
	if c.Check != "" {
		clauses = append(clauses, Clause{Words: lang.Msg("where the match passes the check"), Values: []string{string(c.Check)}})
	}
	if c.MinDistinct > 1 {
		clauses = append(clauses, Clause{Words: lang.Msg("(%d or more different matches)", c.MinDistinct)})
	}
	return clauses
}

func contentExample(c Constraint, text string) ExampleCall {
	call := ExampleCall{Constraint: c, Path: "example", Act: Create, Text: text, Hint: lang.Msg("an example here is a piece of text")}
	switch {
	case c.MinDistinct > 1:
		call.Hint = lang.Msg("it takes %d different matches in one example", c.MinDistinct)
	case c.Check != "":
		call.Hint = lang.Msg("a match counts only if it passes the %s check", c.Check)
	}
	return call
}
