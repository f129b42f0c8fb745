package item

import (
	"path"
	"path/filepath"

	"go.yaml.in/yaml/v3"
	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

func exceptionKeys(r *reader, it *Item) []field {
	e := &it.Exception
	return []field{
		{"title", func(n *yaml.Node) { it.Title = text.OneLine(r.text(n)) }},
		{"rule", func(n *yaml.Node) { e.Rule = r.ruleID(n) }},
		{"file", func(n *yaml.Node) { e.File = r.filePath(n) }},
		{"project", func(n *yaml.Node) { e.Project = project.Key(r.text(n)) }},
		{"lines", func(n *yaml.Node) { e.Lines = each(r, n, r.excepted) }},
		{"may_lack", func(n *yaml.Node) { e.MayLack = oneOf(r, n, true, false) }},
		{"result", func(n *yaml.Node) {
			if e.Result = rule.Deleted; n.Value != string(rule.Deleted) {
				e.Result = r.excepted(n)
			}
		}},
	}
}

func (r *reader) ruleID(n *yaml.Node) string {
	given := r.text(n)
	id, err := ParseID(given)
	if err != nil && given != "" {
		r.fail(n.Line, lang.Msg("%q cannot be an id", given), lang.Msg("name one rule by its id"))
	}
	return string(id)
}

func (r *reader) filePath(n *yaml.Node) string {
	given := r.text(n)
	if given != "" && (!filepath.IsLocal(given) || path.Clean(given) != given) {
		r.fail(n.Line, lang.Msg("%q is not a file's path from the project's root", given), lang.Msg("write it like src/api/orders.ts"))
	}
	return norm.NFC.String(given)
}

func (r *reader) excepted(n *yaml.Node) rule.Excepted {
	digest := rule.Excepted(r.text(n))
	if digest != "" && !digest.IsDigest() {
		r.fail(n.Line, lang.Msg("%q is not a digest", string(digest)), lang.Msg("delete this file, and let ringi allow-once FILE write it"))
	}
	return digest
}
