package compose

import (
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/item"
)

// AgentFields are the parts of a generated agent.
type AgentFields struct {
	Description, Instructions, Model string
	Tools, SourceNotes               []string
	Created                          workday.Day
}

// Agent writes and checks an agent's file.
func Agent(id item.ID, f AgentFields) (item.Item, error) {
	front := newMapping()
	front.setText("name", string(id))
	// Claude Code ends the front matter at any three dashes, even inside quotes.
	front.setText("description", strings.ReplaceAll(text.OneLine(f.Description), "---", "—"))
	front.setText("tools", strings.Join(f.Tools, ", "))
	front.setText("model", f.Model)
	front.setList("source_notes", f.SourceNotes)
	front.set("created_at", &yaml.Node{Kind: yaml.ScalarNode, Value: f.Created.String()})
	return Fields{Body: f.Instructions}.write(item.Agent, id, front, "")
}
