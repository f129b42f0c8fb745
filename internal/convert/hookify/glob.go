package hookify

import (
	"regexp/syntax"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/lang"
	"ringi/internal/rule"
)

const maxGlobs = 64

// A draft is an unfinished glob. These control characters mark the parts that are resolved last.
const (
	anyRun = "\x00" // any characters, slashes too
	begins = "\x01"
	ends   = "\x02"
)

// globs turns a regexp that is sought anywhere in a file's path into globs from the project's root.
func (c *converter) globs(expr string) []string {
	re, err := syntax.Parse(expr, syntax.Perl)
	if expr == "" || err != nil {
		return nil // the reason is already given
	}
	var globs []string
	drafts, ok := draftsOf(re.Simplify())
	for _, s := range drafts {
		s = strings.TrimPrefix(anyRun+s, anyRun+begins)
		s = strings.TrimSuffix(s+anyRun, ends+anyRun)
		ok = ok && !strings.ContainsAny(s, begins+ends) && !strings.HasPrefix(s, "/") && strings.Count(s, anyRun) <= 5
		if ok {
			globs = append(globs, expandRuns("", s)...)
		}
	}
	if !ok {
		c.refuse(lang.Msg("the file_path pattern `%s` has no glob from the project's root to match it", strings.TrimPrefix(expr, "(?i)")))
	}
	slices.Sort(globs)
	return slices.Compact(globs)
}

// draftsOf lists a draft for each way in which a regexp can match. It returns false if globs cannot express them.
func draftsOf(re *syntax.Regexp) ([]string, bool) {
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
		return []string{draftOfLiteral(re)}, true
	case syntax.OpCharClass:
		return draftsOfClass(re)
	case syntax.OpStar, syntax.OpPlus:
		return draftsOfRepeat(re.Sub[0])
	case syntax.OpQuest:
		drafts, ok := draftsOf(re.Sub[0])
		return append(drafts, ""), ok
	case syntax.OpAlternate, syntax.OpConcat, syntax.OpCapture:
		return draftsOfParts(re)
	}
	return nil, false
}

// draftOfLiteral spells each letter as [aA] where case is ignored, so that `dockerfile` still covers Dockerfile.
func draftOfLiteral(re *syntax.Regexp) string {
	var draft strings.Builder
	for _, r := range rule.LiteralGlob(string(re.Rune)) {
		if lower, upper := unicode.ToLower(r), unicode.ToUpper(r); lower != upper && re.Flags&syntax.FoldCase != 0 {
			draft.WriteString(string([]rune{'[', lower, upper, ']'}))
		} else {
			draft.WriteRune(r)
		}
	}
	return draft.String()
}

func draftsOfParts(re *syntax.Regexp) ([]string, bool) {
	var all []string
	for i, sub := range re.Sub {
		next, ok := draftsOf(sub)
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

func draftsOfClass(re *syntax.Regexp) ([]string, bool) {
	runes, ok := members(re, maxGlobs)
	var drafts []string
	var plain []rune
	for _, r := range runes {
		switch {
		case r > unicode.MaxASCII && unicode.SimpleFold(r) <= unicode.MaxASCII: // ignoring case adds ſ to s
		case unicode.IsLetter(r) || unicode.IsDigit(r):
			plain = append(plain, r)
		case r != '\\': // [/\\] allows for Windows, where globs use / too
			drafts = append(drafts, rule.LiteralGlob(string(r)))
		}
	}
	if plain != nil {
		drafts = append(drafts, "["+string(plain)+"]")
	}
	return drafts, ok && len(drafts) > 0
}

// draftsOfRepeat treats x+ as x*. They differ only on a name with nothing before its extension.
func draftsOfRepeat(of *syntax.Regexp) ([]string, bool) {
	if of.String() == "[^/]" {
		return []string{"*"}, true
	}
	return []string{anyRun}, of.Op == syntax.OpAnyChar || of.Op == syntax.OpAnyCharNotNL
}

// expandRuns replaces each anyRun in rest with stars. Since ** must be a whole folder, some need two globs.
func expandRuns(done, rest string) []string {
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
		globs = append(globs, expandRuns(strings.TrimSuffix(done, "*")+star, after)...)
	}
	return globs
}
