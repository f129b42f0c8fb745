package compose

import (
	"errors"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"
)

// frontMatter is a YAML mapping that keeps the order of its keys.
type frontMatter struct{ *yaml.Node }

// set puts a value in its key's place, or at the end. A nil value removes the key.
func (m frontMatter) set(key string, value *yaml.Node) {
	var pair []*yaml.Node
	if value != nil {
		pair = []*yaml.Node{scalar(key), value}
	}
	for i := 0; i < len(m.Content); i += 2 {
		if strings.EqualFold(m.Content[i].Value, key) {
			m.Content = slices.Replace(m.Content, i, i+2, pair...)
			return
		}
	}
	m.Content = append(m.Content, pair...)
}

func (m frontMatter) setText(key, value string) {
	if value != "" {
		m.set(key, scalar(value))
	}
}

func (m frontMatter) setList(key string, values []string) {
	if values != nil {
		m.set(key, list(values))
	}
}

func (m frontMatter) setConstraints(constraints []Constraint) {
	if constraints == nil {
		return
	}
	all := &yaml.Node{Kind: yaml.SequenceNode}
	for _, c := range constraints {
		all.Content = append(all.Content, c.node())
	}
	if len(constraints) == 0 {
		all = nil
	}
	m.set("forbid", all)
}

func (c Constraint) node() *yaml.Node {
	m := newMapping()
	m.setText("path", c.Path)
	m.setList("when", c.When)
	m.setText("command", c.Command)
	m.setText("command_regex", c.CommandRegex)
	m.setList("unless", c.Unless)
	m.setText("tool", c.Tool)
	m.setText("content", c.Content)
	m.setText("check", c.Check)
	if c.MinDistinct != 0 {
		m.set("min_distinct", &yaml.Node{Kind: yaml.ScalarNode, Value: strconv.Itoa(c.MinDistinct)})
	}
	if c.Secret {
		m.set("secret", &yaml.Node{Kind: yaml.ScalarNode, Value: "true"})
	}
	m.setText("action", c.Action)
	m.setText("instead", c.Instead)
	examples := newMapping()
	examples.setList("deny", c.Examples.Deny)
	examples.setList("allow", c.Examples.Allow)
	if len(examples.Content) > 0 {
		m.set("examples", examples.Node)
	}
	return m.Node
}

func newMapping() frontMatter { return frontMatter{&yaml.Node{Kind: yaml.MappingNode}} }

// list writes values as [a, b]. It returns nil if there are none.
func list(values []string) *yaml.Node {
	if len(values) == 0 {
		return nil
	}
	n := &yaml.Node{Kind: yaml.SequenceNode, Style: yaml.FlowStyle}
	for _, value := range values {
		n.Content = append(n.Content, scalar(value))
	}
	return n
}

// scalar keeps a value on one line of the file, by escaping line breaks and invisible characters.
func scalar(value string) *yaml.Node {
	n := &yaml.Node{Kind: yaml.ScalarNode, Tag: "!!str", Value: strings.ToValidUTF8(value, "\uFFFD")}
	switch {
	case strings.ContainsFunc(value, func(r rune) bool { return !unicode.IsGraphic(r) }):
		n.Style = yaml.DoubleQuotedStyle
	case strings.ContainsAny(value, `\*`) || value == "<<":
		n.Style = yaml.SingleQuotedStyle
	}
	return n
}

func (m frontMatter) render() (string, error) {
	if len(m.Content) == 0 {
		return "", nil
	}
	var out strings.Builder
	encoder := yaml.NewEncoder(&out)
	encoder.SetIndent(2)
	err := errors.Join(encoder.Encode(m.Node), encoder.Close())
	return out.String(), err
}
