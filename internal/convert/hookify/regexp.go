package hookify

import (
	"regexp"
	"regexp/syntax"
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// shellSigns are the characters that the shell removes from a command's words.
const shellSigns = "|&;<>$`~\"'"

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

// fromPython rewrites the syntax in which Python's re differs from RE2.
func fromPython(expr string) string {
	return regexp.MustCompile(`\\u[[:xdigit:]]{4}|\\.|\{,\d+\}`).ReplaceAllStringFunc(expr, func(token string) string {
		switch {
		case token == `\Z`:
			return `\z`
		case token[0] == '{':
			return "{0" + token[1:]
		case strings.HasPrefix(token, `\u`) && len(token) > 2:
			return `\x{` + token[2:] + "}"
		}
		return token
	})
}

func mentionsShellSyntax(expr string) bool {
	re, err := syntax.Parse(expr, syntax.Perl)
	return err == nil && namesAny(re, shellSigns)
}

// namesAny reports whether a regexp names one of the characters, other than as part of a wide class.
func namesAny(re *syntax.Regexp, signs string) bool {
	const narrow = 16
	named := re.Rune
	if re.Op == syntax.OpCharClass {
		named, _ = members(re, narrow)
	}
	return strings.ContainsAny(string(named), signs) ||
		slices.ContainsFunc(re.Sub, func(sub *syntax.Regexp) bool { return namesAny(sub, signs) })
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
