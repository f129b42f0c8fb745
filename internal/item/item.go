// Package item reads and checks items: the rules, memories, skills and other
// texts that people approve. An item is a Markdown file with YAML front matter.
package item

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/rule"
)

// MaxSize is the most bytes that an item may have. Someone has to read it all before approving.
const MaxSize = 64 << 10

// An Item is one version of a rule, memory, skill, agent, preference or team pattern.
type Item struct {
	ID     ID
	Kind   Kind
	File   string // the file's name in error messages
	Text   string // the whole file, with LF line ends and no BOM
	Digest Digest

	Title    string // the id, if the file has no title
	Body     string
	Scope    rule.Scope
	On       On
	Priority Priority
	Evidence []string // the files that it cites
	Source   []string // the places in instruction files from which the body is quoted

	Constraints []rule.Constraint // of a rule
	Quote       string            // of a preference: the person's own words

	Exception rule.Exception // of an exception

	Description string // of a skill or an agent
	Tools       []string
	Model       string
	SourceNotes []string
	Created     string // the day of an agent's first version
}

// Priority orders delivery. A greater one goes first, and the zero value is normal.
type Priority int8

// The priorities.
const (
	Low Priority = iota - 1
	Normal
	High
)

func (p Priority) String() string { return [...]string{"low", "normal", "high"}[p-Low] }

// knowledgeKeys are the keys of every item that ringi delivers itself.
func knowledgeKeys(r *reader, it *Item) []field {
	return []field{
		{"title", func(n *yaml.Node) { it.Title = text.OneLine(r.text(n)) }},
		{"scope", func(n *yaml.Node) { it.Scope = each(r, n, r.scopeGlob) }},
		{"on", func(n *yaml.Node) { it.On = r.on(n) }},
		{"priority", func(n *yaml.Node) { it.Priority = oneOf(r, n, High, Normal, Low) }},
		{"evidence", func(n *yaml.Node) { it.Evidence = each(r, n, r.text) }},
		{"source", func(n *yaml.Node) { it.Source = each(r, n, r.text) }},
	}
}

func ruleKeys(r *reader, it *Item) []field {
	section := func(s rule.Section) field {
		return field{string(s), func(n *yaml.Node) { it.Constraints = append(it.Constraints, r.constraints(s, n)...) }}
	}
	return append(knowledgeKeys(r, it), section(rule.Forbid), section(rule.Require))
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
		field{"created_at", func(n *yaml.Node) { it.Created = r.text(n) }},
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
