package item

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/lang"
)

func (r *reader) scopeGlob(n *yaml.Node) string {
	glob := r.text(n)
	if excluded, ok := strings.CutPrefix(glob, "!"); ok {
		if excluded == "" {
			r.empty(n)
		}
		return "!" + r.projectGlob(n, excluded)
	}
	return r.projectGlob(n, glob)
}

func (r *reader) pathGlob(n *yaml.Node) string {
	glob := r.text(n)
	if strings.HasPrefix(glob, "!") {
		r.fail(n.Line, lang.Msg("path cannot exclude"), lang.Msg("name the files to protect"))
	}
	return r.projectGlob(n, glob)
}

// projectGlob checks a glob that starts at the project's root. It returns it in NFC, the form in which paths are matched.
func (r *reader) projectGlob(n *yaml.Node, glob string) string {
	glob = strings.TrimPrefix(norm.NFC.String(strings.TrimSpace(glob)), "./")
	if strings.HasSuffix(glob, "/") {
		glob += "**"
	}
	unescaped := strings.NewReplacer(`\[`, "", `\]`, "", `\{`, "", `\}`, "", `\?`, "").Replace(glob)
	switch {
	case strings.Contains(unescaped, `\`):
		r.fail(n.Line, lang.Msg("%q has a backslash", glob),
			lang.Msg("separate folders with /, on Windows too"))
	case strings.HasPrefix(glob, "/"), strings.HasPrefix(glob, "~/"), strings.Index(glob, ":/") == 1,
		slices.Contains(strings.Split(glob, "/"), ".."):
		r.fail(n.Line, lang.Msg("%q reaches outside the project", glob),
			lang.Msg("write it from the project's root, like src/**"))
	}
	return r.glob(n, glob)
}

func (r *reader) glob(n *yaml.Node, glob string) string {
	if !doublestar.ValidatePattern(glob) {
		r.fail(n.Line, lang.Msg("%q is not a glob", glob),
			lang.Msg(`close each [ and {, or put \ before it`))
	}
	return glob
}
