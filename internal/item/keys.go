package item

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
)

// knowledgeKeys are the keys of every item that ringi delivers itself.
func knowledgeKeys(r *reader, it *Item) []field {
	return []field{
		{"title", func(n *yaml.Node) { it.Title = text.OneLine(r.text(n)) }},
		{"scope", func(n *yaml.Node) { it.Scope = each(r, n, r.scopeGlob) }},
		{"priority", func(n *yaml.Node) { it.Priority = oneOf(r, n, High, Normal, Low) }},
		{"evidence", func(n *yaml.Node) { it.Evidence = each(r, n, r.text) }},
	}
}

func ruleKeys(r *reader, it *Item) []field {
	return append(knowledgeKeys(r, it), field{"forbid", func(n *yaml.Node) { it.Forbid = each(r, n, r.constraint) }})
}

func preferenceKeys(r *reader, it *Item) []field {
	return append(knowledgeKeys(r, it), field{"quote", func(n *yaml.Node) { it.Quote = r.text(n) }})
}

func skillKeys(r *reader, it *Item) []field {
	return []field{
		{"name", func(n *yaml.Node) { r.name(it, n) }},
		{"description", func(n *yaml.Node) { it.Description = r.text(n) }},
	}
}

func agentKeys(r *reader, it *Item) []field {
	return append(skillKeys(r, it),
		field{"tools", func(n *yaml.Node) { it.Tools = permissions.Split(strings.Join(each(r, n, r.text), ",")) }},
		field{"model", func(n *yaml.Node) { it.Model = r.text(n) }},
		field{"source_notes", func(n *yaml.Node) { it.SourceNotes = each(r, n, r.text) }},
		field{"created_at", func(n *yaml.Node) { r.text(n) }},
	)
}

// name checks that a skill's or an agent's name is its id. If the file's name gave no id, the name gives it.
func (r *reader) name(it *Item, n *yaml.Node) {
	name := ID(r.text(n))
	if it.ID == "" {
		it.ID = Slug(string(name))
	}
	if name != it.ID && name != "" {
		r.fail(n.Line, lang.Msg("the name %q is not the id %q", name, it.ID),
			lang.Msg("make the name and the file's name the same, in kebab case"))
	}
}
