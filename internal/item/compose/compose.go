// Package compose writes an item's file from its fields, and quotes each value so that it cannot be read as YAML syntax.
package compose

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/rule"
)

// Fields are the parts of an item. The tags are also its schema in the MCP tools.
// In a revision, a field that is absent keeps its value, and an empty list removes its key.
type Fields struct {
	Title       string          `json:"title,omitempty" jsonschema:"rule, memory: one line that states the point"`
	Description string          `json:"description,omitempty" jsonschema:"skill: what it does and when to use it"`
	Body        string          `json:"body,omitempty" jsonschema:"Markdown: a rule's reason, a memory's fact, a skill's steps"`
	Scope       []string        `json:"scope,omitempty" jsonschema:"globs from the project's root, such as src/api/**; ! excludes; absent means everywhere"`
	On          *item.On        `json:"on,omitempty" jsonschema:"rule, memory: when it is needed, if a request or a command would share no word with it"`
	Priority    string          `json:"priority,omitempty" jsonschema:"high, normal or low: the order of delivery"`
	Evidence    []string        `json:"evidence,omitempty" jsonschema:"the files that show it, as FILE or FILE:FROM-TO; verified on disk"`
	Forbid      []rule.Written  `json:"forbid,omitempty" jsonschema:"rule: constraints that stop tool calls once approved"`
	Require     []rule.Required `json:"require,omitempty" jsonschema:"rule: what must be done first; one of run, change, read, skill, tool, content, message in each"`
	Quote       string          `json:"-"`
	Source      []string        `json:"-"` // a new body without one removes the old
}

// New writes and checks a first version.
func New(kind item.Kind, id item.ID, f Fields) (item.Item, error) {
	front := newMapping()
	if kind.LoadedByHost() {
		front.setText("name", string(id))
	}
	return f.write(kind, id, front, "")
}

// Revise writes and checks a version that differs from base in the fields given.
// The rest is kept, comments included, so that changing a rule's wording cannot drop its constraints.
func Revise(base item.Item, f Fields) (item.Item, error) {
	var doc yaml.Node
	parts, err := frontmatter.Split(base.Text)
	if err == nil {
		err = yaml.Unmarshal([]byte(parts.Front), &doc)
	}
	if err != nil {
		return item.Item{}, lang.Errorf("cannot revise %s: %w", base.ID, err)
	}
	front := newMapping()
	if len(doc.Content) > 0 && doc.Content[0].Kind == yaml.MappingNode {
		front.Node = doc.Content[0]
	}
	return f.write(base.Kind, base.ID, front, base.Body)
}

func (f Fields) write(kind item.Kind, id item.ID, front frontMatter, body string) (item.Item, error) {
	if given := strings.TrimSpace(text.Normalize(f.Body)); given != "" {
		if given != body && f.Source == nil {
			f.Source = []string{}
		}
		body = given
	}
	front.setText("title", text.OneLine(f.Title))
	front.setText("description", text.OneLine(f.Description))
	front.setList("scope", f.Scope)
	front.setOn(f.On)
	front.setText("priority", f.Priority)
	front.setText("quote", f.Quote)
	if kind.LoadedByHost() {
		f.Evidence = nil // the host's format has no key for it, so only the proposal carries it
	}
	front.setList("evidence", f.Evidence)
	front.setList("source", f.Source)
	setConstraints(front, rule.Forbid, f.Forbid)
	setConstraints(front, rule.Require, f.Require)
	header, err := front.render()
	if err != nil {
		return item.Item{}, err
	}
	file := strings.TrimSuffix(frontmatter.Join(header, body), "\n") + "\n"
	return item.Parse(kind, id, string(id)+".md", []byte(file))
}
