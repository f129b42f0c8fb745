package rule

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

var branchKey = key{name: "branch", read: func(c *Constraint, v Value) {
	for _, element := range v.List() {
		glob := strings.TrimPrefix(element.Glob(), "refs/heads/")
		if strings.ContainsAny(glob, "| ^~:") || strings.HasPrefix(glob, "!") || strings.Contains(glob, ",") && !strings.Contains(glob, "{") {
			element.Fail(lang.Msg("no branch has a name like %q", glob), lang.Msg("list names or globs, like [main, release/*]"))
		}
		c.Branch = append(c.Branch, glob)
	}
}}

// HoldsOn reports whether the constraint's `branch` names a branch. As in git's own patterns, * also matches a slash.
func (c Constraint) HoldsOn(branch string) bool {
	flat := strings.NewReplacer("/", "\x00")
	return branch != "" && slices.ContainsFunc(c.Branch, func(glob string) bool {
		return ExactCase.Match(glob, branch) || ExactCase.Match(flat.Replace(glob), flat.Replace(branch))
	})
}

func describeBranch(c Constraint) []Clause {
	if len(c.Branch) == 0 {
		return nil
	}
	return []Clause{{Words: lang.Msg("on the branch"), Values: c.Branch}}
}
