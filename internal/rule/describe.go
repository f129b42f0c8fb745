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
	Secret bool // the values are patterns for something secret, and may spell it out
}

// Describe says what the constraint objects to, with every key that decides whether it does.
func (c Constraint) Describe() Description {
	return append(c.Kind.definition().describe(c), describeBranch(c)...)
}

// In is the description on one line, with each value in backquotes.
func (d Description) In(l lang.Language) string {
	var parts []string
	for _, clause := range d {
		parts = append(parts, clause.Words.In(l))
		if len(clause.Values) > 0 {
			spans := make([]string, len(clause.Values))
			for i, value := range clause.Values {
				spans[i] = codeSpan(value)
			}
			parts = append(parts, strings.Join(spans, ", "))
		}
	}
	// Spaces are kept as they are, since they count in a pattern.
	return text.Visible(strings.ReplaceAll(strings.Join(parts, " "), "\n", `\n`))
}

// codeSpan puts a value in backquotes, and in more of them than it has in a row.
func codeSpan(value string) string {
	fence := "`"
	for strings.Contains(value, fence) {
		fence += "`"
	}
	if len(fence) > 1 {
		value = " " + value + " "
	}
	return fence + value + fence
}

// WithoutSecrets is the description for readers other than the person who decides: a model, or an exported file.
func (d Description) WithoutSecrets() Description {
	d = slices.Clone(d)
	for i, clause := range d {
		if clause.Secret {
			d[i] = Clause{Words: lang.Msg("%s a pattern that is not shown", clause.Words)}
		}
	}
	return d
}

// Brief cuts each very long list of values short, and says how many it left out. A list of ordinary length stays whole.
func (d Description) Brief() Description {
	const mostValues, mostBytes, kept = 8, 400, 4
	var brief Description
	for _, clause := range d {
		if len(clause.Values) <= mostValues || len(strings.Join(clause.Values, "")) <= mostBytes {
			brief = append(brief, clause)
			continue
		}
		more := Clause{Words: lang.Msg("and %d more", len(clause.Values)-kept)}
		clause.Values = clause.Values[:kept]
		brief = append(brief, clause, more)
	}
	return brief
}

// Effect says what the constraint does, with its action: "Blocks running `git stash`".
func (c Constraint) Effect() Description {
	return append(Description{{Words: c.Action.Verb()}}, c.Describe()...)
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

// eitherOf names some things as "a, b, or c".
func eitherOf[T any](things []T, name func(T) lang.Message) (all lang.Message) {
	for i, thing := range things {
		switch i {
		case 0:
			all = name(thing)
		case len(things) - 1:
			all = lang.Msg("%s, or %s", all, name(thing))
		default:
			all = lang.Msg("%s, %s", all, name(thing))
		}
	}
	return all
}
