package item

import (
	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule/shell/pattern"
)

// On says when an item is needed, where its own words would not show it. The tags are its schema in the MCP tools.
type On struct {
	Commands []string `json:"commands,omitempty" jsonschema:"command patterns, such as git commit: it arrives with the first such command, and when one fails"`
	Topics   []string `json:"topics,omitempty" jsonschema:"tasks that need it, in the words of someone who does not know it, such as adding a dependency"`
}

func (r *reader) on(n *yaml.Node) (on On) {
	if n.Tag == "!!null" || n.Kind == yaml.MappingNode && len(n.Content) == 0 {
		r.empty(n)
		return on
	}
	r.mapping(n, []field{
		{"commands", func(n *yaml.Node) { on.Commands = each(r, n, r.commandPattern) }},
		{"topics", func(n *yaml.Node) {
			on.Topics = each(r, n, func(n *yaml.Node) string { return text.OneLine(r.text(n)) })
		}},
	})
	return on
}

func (r *reader) commandPattern(n *yaml.Node) string {
	given := r.text(n)
	if _, err := pattern.Parse(given); err != nil && given != "" {
		r.fail(n.Line, lang.Msg("%q is not a command pattern", given),
			lang.Msg("name one program and its first words, like git commit; a|b is either word"))
	}
	return given
}
