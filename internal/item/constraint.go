package item

import (
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/rule"
)

// constraints reads the entries of one section of a rule. Package rule knows their keys.
func (r *reader) constraints(section rule.Section, n *yaml.Node) []rule.Constraint {
	return each(r, n, func(entry *yaml.Node) rule.Constraint { return rule.Parse(section, yamlValue{r, entry}) })
}

// A yamlValue is a YAML node as a [rule.Value].
type yamlValue struct {
	reader *reader
	node   *yaml.Node
}

func (v yamlValue) Line() int                       { return v.node.Line }
func (v yamlValue) Fail(problem, hint lang.Message) { v.reader.fail(v.node.Line, problem, hint) }
func (v yamlValue) Text() string                    { return v.reader.text(v.node) }
func (v yamlValue) Glob() string                    { return v.reader.glob(v.node, v.Text()) }
func (v yamlValue) PathGlob() string                { return v.reader.pathGlob(v.node) }
func (v yamlValue) OneOf(names ...string) string    { return oneOf(v.reader, v.node, names...) }

func (v yamlValue) List() []rule.Value {
	return each(v.reader, v.node, func(n *yaml.Node) rule.Value { return yamlValue{v.reader, n} })
}

func (v yamlValue) Has(key string) bool {
	for i := 0; v.node.Kind == yaml.MappingNode && i < len(v.node.Content); i += 2 {
		if name := strings.ToLower(v.node.Content[i].Value); name == key {
			return true
		}
	}
	return false
}

func (v yamlValue) Mapping(keys []string, read func(key string, v rule.Value)) bool {
	if v.node.Tag == "!!null" || v.node.Kind == yaml.MappingNode && len(v.node.Content) == 0 {
		v.reader.empty(v.node)
		return false
	}
	fields := make([]field, len(keys))
	for i, key := range keys {
		fields[i] = field{key, func(n *yaml.Node) { read(key, yamlValue{v.reader, n}) }}
	}
	return v.reader.mapping(v.node, fields) != nil
}

// IsEnforced reports whether a constraint of the item can stop a call. One that only warns is advice.
func (it Item) IsEnforced() bool {
	return slices.ContainsFunc(it.Constraints, func(c rule.Constraint) bool { return c.Action > rule.Warn })
}
