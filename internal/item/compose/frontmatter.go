package compose

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/item"
	"ringi/internal/rule"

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

func (m frontMatter) setOn(on *item.On) {
	if on != nil {
		m.set("on", nodeOf(reflect.ValueOf(*on)))
	}
}

func setConstraints[T rule.Written | rule.Required](m frontMatter, section rule.Section, constraints []T) {
	if constraints == nil {
		return
	}
	all := &yaml.Node{Kind: yaml.SequenceNode}
	for _, c := range constraints {
		all.Content = append(all.Content, cmp.Or(nodeOf(reflect.ValueOf(c)), newMapping().Node))
	}
	if len(constraints) == 0 {
		all = nil
	}
	m.set(string(section), all)
}

// nodeOf writes a value of a [rule.Written], with the JSON names of a struct's fields as its keys.
// It is nil for an empty value.
func nodeOf(v reflect.Value) *yaml.Node {
	switch {
	case v.IsZero():
		return nil
	case v.Kind() == reflect.String:
		return scalar(v.String())
	case v.Kind() == reflect.Slice:
		return list(v.Interface().([]string))
	case v.Kind() != reflect.Struct:
		return &yaml.Node{Kind: yaml.ScalarNode, Value: fmt.Sprint(v)}
	}
	m := newMapping()
	for field, value := range v.Fields() {
		key, _, _ := strings.Cut(field.Tag.Get("json"), ",")
		m.set(key, nodeOf(value))
	}
	if len(m.Content) == 0 {
		return nil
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
