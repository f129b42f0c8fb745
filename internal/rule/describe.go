package rule

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// A Description says what a constraint objects to, such as "running `git stash` except `git stash list`".
type Description []Clause

// A Clause is some words, followed by values from the rule's file.
type Clause struct {
	Words  lang.Message
	Values []string
	Regexp bool // the values are regular expressions
}

// Describe says what the constraint objects to, with every key that decides whether it does.
func (c Constraint) Describe() Description { return c.Kind.definition().describe(c) }

// In is the description on one line, with each value in backquotes.
func (d Description) In(l lang.Language) string {
	var parts []string
	for _, clause := range d {
		parts = append(parts, clause.Words.In(l))
		if len(clause.Values) > 0 {
			parts = append(parts, "`"+strings.Join(clause.Values, "`, `")+"`")
		}
	}
	// Spaces are kept as they are, since they count in a pattern.
	return text.Visible(strings.ReplaceAll(strings.Join(parts, " "), "\n", `\n`))
}

// HasRegexp reports whether the description quotes a regular expression.
func (d Description) HasRegexp() bool {
	return slices.ContainsFunc(d, func(clause Clause) bool { return clause.Regexp })
}

// Verb is what the action does, in words that a [Description] can follow.
func (a Action) Verb() lang.Message {
	switch a {
	case Deny:
		return lang.Msg("Blocks")
	case Ask:
		return lang.Msg("Asks before")
	default:
		return lang.Msg("Warns about")
	}
}
