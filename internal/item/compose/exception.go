package compose

import (
	"path"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/rule"
)

// Exception writes and checks an exception. Its id follows from its text, so that
// two branches can each add one for the same file, and merge without a conflict.
func Exception(e rule.Exception) (item.Item, error) {
	front := newMapping()
	front.setText("title", e.Rule+": "+text.OneLine(e.File))
	front.setText("rule", e.Rule)
	front.setText("file", e.File)
	front.setText("project", string(e.Project))
	if len(e.Lines) > 0 {
		lines := &yaml.Node{Kind: yaml.SequenceNode}
		for _, digest := range e.Lines {
			lines.Content = append(lines.Content, scalar(string(digest)))
		}
		front.set("lines", lines)
	}
	front.setText("result", string(e.Result))
	if e.MayLack {
		front.set("may_lack", &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
	}
	header, err := front.render()
	if err != nil {
		return item.Item{}, err
	}
	const longestName = 48
	name := item.Slug(e.Rule + " " + path.Base(e.File))
	id := item.Slug(string(name[:min(len(name), longestName)]) + " " + text.Digest(header)[:8])
	file := strings.TrimRight(frontmatter.Join(header, ""), "\n") + "\n"
	return item.Parse(item.Exception, id, string(id)+".md", []byte(file))
}
