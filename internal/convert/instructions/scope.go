package instructions

import (
	"path"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// scopeOf turns the paths of a file in a folder into globs that start at the project's root.
func scopeOf(folder string, paths []string) []string {
	within := text.BackslashBefore(folder, "[]{}?")
	var scope []string
	if folder != "." && rule.Scope(paths).Everywhere() {
		scope = append(scope, within+"/**")
	}
	for _, written := range paths {
		included := strings.TrimPrefix(written, "!")
		sign := written[:len(written)-len(included)]
		for _, pattern := range splitPlaces(included) {
			for _, glob := range globsOf(pattern) {
				if glob = sign + path.Join(within, glob); !slices.Contains(scope, glob) {
					scope = append(scope, glob)
				}
			}
		}
	}
	return scope
}

// globsOf reads a pattern as Claude Code does: it drops a final /**, and matches the rest as a line of .gitignore.
// So a name with no slash before its end matches at any depth, and a folder's name covers all that is in it.
func globsOf(pattern string) []string {
	name := strings.TrimSuffix(strings.TrimSuffix(pattern, "/**"), "/")
	switch {
	case slices.Contains([]string{"", ".", "*", "**", "**/*"}, name):
		return []string{"**"}
	case !strings.Contains(name, "/"):
		name = "**/" + name
	}
	name = strings.TrimPrefix(name, "/")
	if strings.HasSuffix(pattern, "/**") || strings.HasSuffix(pattern, "/") || strings.HasSuffix(name, "/**/*") {
		return []string{strings.TrimSuffix(name, "/**/*") + "/**"}
	}
	return []string{name, name + "/**"}
}

// splitPlaces expands the first braces that hold a slash, since each choice is then anchored or not by itself.
func splitPlaces(pattern string) []string {
	at := regexp.MustCompile(`\{[^{}]*/[^{}]*\}`).FindStringIndex(pattern)
	if at == nil {
		return []string{pattern}
	}
	var patterns []string
	for choice := range strings.SplitSeq(pattern[at[0]+1:at[1]-1], ",") {
		patterns = append(patterns, pattern[:at[0]]+choice+pattern[at[1]:])
	}
	return patterns
}

// withoutFolderTwins drops **/*.ts/** beside **/*.ts. A client's pattern covers a folder of that name too, but nobody means it.
func withoutFolderTwins(scope []string) []string {
	return slices.DeleteFunc(slices.Clone(scope), func(glob string) bool {
		name, isFolder := strings.CutSuffix(glob, "/**")
		return isFolder && strings.Contains(path.Base(name), "*.") && slices.Contains(scope, name)
	})
}
