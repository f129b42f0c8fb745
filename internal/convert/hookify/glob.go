package hookify

import (
	"regexp/syntax"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/rule"
)

const (
	globSigns = `*?[]{},\!`
	maxGlobs  = 64
)

// A spelling is a glob in the making, in which these marks stand for what is settled last.
const (
	anyRun = "\x00" // any characters, slashes too
	begins = "\x01"
	ends   = "\x02"
)

// globs turns a regexp that is sought anywhere in a file's path into globs from the project's root.
func (c *converter) globs(expr string) []string {
	expr = strings.TrimPrefix(expr, "(?i)")
	re, err := syntax.Parse(expr, syntax.Perl)
	if expr == "" || err != nil {
		return nil // the reason is already given
	}
	var globs []string
	spellings, ok := spell(re.Simplify())
	for _, s := range spellings {
		s = strings.TrimPrefix(anyRun+s, anyRun+begins)
		s = strings.TrimSuffix(s+anyRun, ends+anyRun)
		ok = ok && !strings.ContainsAny(s, begins+ends) && !strings.HasPrefix(s, "/") && strings.Count(s, anyRun) <= 5
		if ok {
			globs = append(globs, settle("", s)...)
		}
	}
	if !ok {
		c.cannot(lang.Msg("the file_path pattern `%s` has no glob from the project's root to match it", expr))
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

// spell lists the ways in which a regexp can match. It is false if a glob cannot say them.
func spell(re *syntax.Regexp) ([]string, bool) {
	switch re.Op {
	case syntax.OpEmptyMatch:
		return []string{""}, true
	case syntax.OpBeginText, syntax.OpBeginLine:
		return []string{begins}, true
	case syntax.OpEndText, syntax.OpEndLine:
		return []string{ends}, true
	case syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return []string{"?"}, true
	case syntax.OpLiteral:
		return []string{rule.LiteralGlob(string(re.Rune))}, re.Flags&syntax.FoldCase == 0
	case syntax.OpCharClass:
		return spellClass(re)
	case syntax.OpStar, syntax.OpPlus:
		return spellRun(re.Sub[0])
	case syntax.OpQuest:
		spellings, ok := spell(re.Sub[0])
		return append(spellings, ""), ok
	case syntax.OpAlternate, syntax.OpConcat, syntax.OpCapture:
		return spellParts(re)
	}
	return nil, false
}

func spellParts(re *syntax.Regexp) ([]string, bool) {
	var all []string
	for i, sub := range re.Sub {
		next, ok := spell(sub)
		if i == 0 || re.Op == syntax.OpAlternate {
			all = append(all, next...)
		} else {
			all = product(all, next)
		}
		if !ok || len(all) > maxGlobs {
			return nil, false
		}
	}
	return all, true
}

func product(heads, tails []string) []string {
	var all []string
	for _, head := range heads {
		for _, tail := range tails {
			all = append(all, head+tail)
		}
	}
	return all
}

func spellClass(re *syntax.Regexp) ([]string, bool) {
	runes, ok := members(re, maxGlobs)
	var spellings []string
	for _, r := range runes {
		if r != '\\' { // [/\\] allows for Windows, where globs use / too
			spellings = append(spellings, rule.LiteralGlob(string(r)))
		}
	}
	return spellings, ok && len(spellings) > 0
}

// spellRun takes x+ for x*: they differ only on a name with nothing before its extension.
func spellRun(of *syntax.Regexp) ([]string, bool) {
	if of.String() == "[^/]" {
		return []string{"*"}, true
	}
	return []string{anyRun}, of.Op == syntax.OpAnyChar || of.Op == syntax.OpAnyCharNotNL
}

// settle writes each anyRun in rest with stars. Since ** must be a whole folder, some need two globs.
func settle(done, rest string) []string {
	before, after, found := strings.Cut(rest, anyRun)
	if done += before; !found {
		return []string{done}
	}
	after = strings.TrimLeft(after, anyRun+"*")
	var stars []string
	switch atFolder := done == "" || strings.HasSuffix(done, "/"); {
	case atFolder && (after == "" || after[0] == '/'):
		stars = []string{"**"}
	case atFolder:
		stars = []string{"**/*"}
	case after == "":
		stars = []string{"*", "*/**"}
	default:
		stars = []string{"*", "*/**/*"}
	}
	var globs []string
	for _, star := range stars {
		globs = append(globs, settle(strings.TrimSuffix(done, "*")+star, after)...)
	}
	return globs
}
