package hookify

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// soleRegexp converts the conditions on one field to RE2. There must be exactly one, since a constraint has one pattern.
func (c *converter) soleRegexp(conditions []condition) string {
	switch {
	case len(conditions) == 0 || len(conditions) == 1 && conditions[0].operator == "not_contains":
		c.refuse(lang.Msg("not_contains alone: a constraint objects to what is there, not to what is missing"))
	case len(conditions) == 1:
		return c.regexp(conditions[0])
	default:
		c.refuse(lang.Msg("%d conditions on %s must all hold, and a constraint has one pattern; join them into one",
			len(conditions), conditions[0].field))
	}
	return ""
}

// regexp is the RE2 for a condition. Hookify ignores letter case in regex_match, and only there.
func (c *converter) regexp(cond condition) string {
	if slices.Contains([]string{"", "|", ">", "|-", ">-"}, cond.pattern) && cond.operator == "regex_match" || cond.pattern == "" {
		c.refuse(lang.Msg("the condition on %q has no pattern on its line", cond.field))
		return ""
	}
	switch literal := regexp.QuoteMeta(cond.pattern); cond.operator {
	case "contains":
		return literal
	case "equals":
		return "^" + literal + "$"
	case "starts_with":
		return "^" + literal
	case "ends_with":
		return literal + "$"
	case "regex_match":
		expr := "(?i)" + strings.TrimPrefix(fromPython(cond.pattern), "(?i)")
		if _, err := syntax.Parse(expr, syntax.Perl); err != nil {
			c.refuse(lang.Msg("the pattern is not RE2, which has no look-around or back-reference: %w", err))
			return ""
		}
		return expr
	}
	c.refuse(lang.Msg("no constraint does operator %q on %q", cond.operator, cond.field))
	return ""
}

// fromPython rewrites the syntax in which Python's re differs from RE2. In Python, \w takes the letters of any script.
func fromPython(expr string) string {
	const wordCharacters = `\pL\pN_`
	inClass := false
	return regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\.|\{,\d+\}|\[\^?\]?|\]`).ReplaceAllStringFunc(expr, func(token string) string {
		switch {
		case token[0] == '[' || token == "]":
			inClass = token[0] == '[' && (!inClass || !strings.HasSuffix(token, "]"))
		case token == `\w` && inClass:
			return wordCharacters
		case token == `\w`:
			return "[" + wordCharacters + "]"
		case token == `\Z`:
			return "$"
		case token[0] == '{' && !inClass:
			return "{0" + token[1:]
		case strings.HasPrefix(token, `\u`) && len(token) > 2:
			return `\x{` + token[2:] + "}"
		}
		return token
	})
}

// members lists the runes of a class, unless there are more than most.
func members(class *syntax.Regexp, limit int) ([]rune, bool) {
	var runes []rune
	for pair := range slices.Chunk(class.Rune, 2) {
		if len(runes)+int(pair[1]-pair[0]) >= limit {
			return nil, false
		}
		for r := pair[0]; r <= pair[1]; r++ {
			runes = append(runes, r)
		}
	}
	return runes, true
}
