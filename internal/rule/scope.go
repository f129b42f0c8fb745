package rule

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/project"
)

// A Scope is a list of globs from the project's root, where a leading ! excludes.
// With no glob that includes, it covers every file that is not excluded.
type Scope []string

// Covers reports whether a file is in scope. Its path is from the project's root, with slashes and in NFC.
func (s Scope) Covers(file string, c Case) bool {
	file = c.Fold(file)
	included := s.Everywhere() || slices.ContainsFunc(s, func(glob string) bool { return !isExclusion(glob) && c.Match(glob, file) })
	return included && !s.excludes(file, c)
}

// IsAbout reports whether the scope singles out the files of a folder.
// A glob that can start anywhere, such as **/*.sql, is about no folder in particular.
func (s Scope) IsAbout(folder string, c Case) bool {
	return !s.excludes(folder, c) && slices.ContainsFunc(s, func(glob string) bool {
		folders := path.Dir(glob)
		if strings.HasSuffix(glob, "/**") {
			folders = glob
		}
		return !isExclusion(glob) && HasWildcard(glob) && strings.Trim(folders, "*/.") != "" && c.Match(folders, folder)
	})
}

// Everywhere reports whether the scope names no place to include, though it may exclude some.
func (s Scope) Everywhere() bool {
	return !slices.ContainsFunc(s, func(glob string) bool { return !isExclusion(glob) })
}

// Included lists the globs that include.
func (s Scope) Included() []string { return slices.DeleteFunc(slices.Clone(s), isExclusion) }

// Excluded lists the globs that exclude, without their !.
func (s Scope) Excluded() []string {
	var globs []string
	for _, glob := range s {
		if isExclusion(glob) {
			globs = append(globs, glob[1:])
		}
	}
	return globs
}

func (s Scope) excludes(path string, c Case) bool {
	return slices.ContainsFunc(s, func(glob string) bool { return isExclusion(glob) && c.Match(glob[1:], path) })
}

func isExclusion(glob string) bool { return strings.HasPrefix(glob, "!") }

// Case says whether letter case counts when a glob is compared with a path.
type Case uint8

// The two ways to compare.
const (
	ExactCase Case = iota
	IgnoreCase
)

// CaseOf is how a project's disk compares names. Everything that matches the project's files must use it.
func CaseOf(p project.Project) Case {
	if p.IgnoresCase() {
		return IgnoreCase
	}
	return ExactCase
}

// Fold is the spelling of s that is compared.
func (c Case) Fold(s string) string {
	if c == IgnoreCase {
		return strings.ToLower(s)
	}
	return s
}

// Match reports whether a valid glob matches a path.
func (c Case) Match(glob, path string) bool {
	glob, path = c.Fold(glob), c.Fold(path)
	return endsAgree(glob, path) && doublestar.MatchUnvalidated(glob, path)
}

// endsAgree compares the plain text at each end of a glob with the path.
// Most globs fail this test, which is much quicker than matching.
func endsAgree(glob, path string) bool {
	for i := 0; i < len(glob) && i < len(path) && !isSpecial(glob[i]); i++ {
		if glob[i] != path[i] {
			return false
		}
	}
	end := len(glob)
	for end > 0 && !isSpecial(glob[end-1]) && glob[end-1] != '/' { // **/a matches a, with no slash
		end--
	}
	return strings.HasSuffix(path, glob[end:])
}

func isSpecial(b byte) bool {
	return b == '*' || b == '?' || b == '[' || b == ']' || b == '{' || b == '}' || b == '\\'
}

const wildcards = `*?[{\`

// HasWildcard reports whether a glob is more than a plain path.
func HasWildcard(glob string) bool { return strings.ContainsAny(glob, wildcards) }

// GlobFolder is the deepest folder that holds all that a glob can match. The root is "".
func GlobFolder(glob string) string {
	if first := strings.IndexAny(glob, wildcards); first >= 0 {
		glob = glob[:first]
	}
	return glob[:max(strings.LastIndexByte(glob, '/'), 0)]
}

// MayMatchIn reports whether a glob could match a file in a folder, or below it. The root is "".
func (c Case) MayMatchIn(glob, folder string) bool {
	glob, folder = c.Fold("/"+glob), c.Fold(strings.TrimSuffix("/"+folder, "/")+"/")
	base := GlobFolder(glob) + "/"
	goesDeeper := strings.Contains(glob[len(base):], "/") || strings.Contains(glob, "**")
	return strings.HasPrefix(base, folder) || goesDeeper && strings.HasPrefix(folder, base)
}
