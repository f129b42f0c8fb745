package item

import (
	"fmt"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
)

// maxProblems keeps the report short when a file is wrong throughout.
const maxProblems = 20

// A reader takes values out of YAML nodes, and gathers the problems, so that one run reports them all.
type reader struct {
	file     string
	problems []error

	hostReads bool // the host reads this file too, and is strict about letter case and the first line
}

// A field is a key that a mapping may have, and what to do with its value.
type field struct {
	key  string
	read func(value *yaml.Node)
}

func (r *reader) fail(line int, problem, hint lang.Message) {
	if len(r.problems) < maxProblems {
		r.problems = append(r.problems, &lang.FileError{File: r.file, Line: line, Problem: problem, Hint: hint})
	}
}

func (r *reader) missing(parent *yaml.Node, key string) {
	r.fail(parent.Line, lang.Msg("%s is missing", key), lang.Msg("add a line that starts with %s:", key))
}

// mapping reads the given keys, refuses any other, and returns the values that it found.
func (r *reader) mapping(n *yaml.Node, fields []field) map[string]*yaml.Node {
	keys := make([]string, len(fields))
	for i, f := range fields {
		keys[i] = f.key
	}
	choices := lang.Msg("the keys here are %s", strings.Join(keys, ", "))
	if !r.plain(n) {
		return nil
	}
	if n.Kind != yaml.MappingNode {
		r.fail(n.Line, lang.Msg("expected lines of key: value"), choices)
		return nil
	}
	found := map[string]*yaml.Node{}
	for pair := range slices.Chunk(n.Content, 2) {
		key, line := pair[0].Value, pair[0].Line
		if !r.hostReads {
			key = strings.ToLower(key)
		}
		switch i := slices.Index(keys, key); {
		case i < 0:
			r.fail(line, lang.Msg("unknown key %q", pair[0].Value), choices)
		case found[key] != nil:
			r.fail(line, lang.Msg("%s is given twice", key),
				lang.Msg("keep one; each constraint starts with its own -"))
		default:
			found[key] = pair[1]
			fields[i].read(pair[1])
		}
	}
	return found
}

// plain refuses tags, anchors and aliases, which is how YAML reads an unquoted glob.
func (r *reader) plain(n *yaml.Node) bool {
	if n.Style&yaml.TaggedStyle == 0 && n.Kind != yaml.AliasNode && n.Anchor == "" {
		return true
	}
	r.fail(n.Line, lang.Msg("YAML reads a value that starts with !, * or & as a tag or a reference"),
		lang.Msg("put it in quotes, like \"!**/*.test.ts\""))
	return false
}

func (r *reader) empty(n *yaml.Node) {
	r.fail(n.Line, lang.Msg("the value is empty"),
		lang.Msg("give one, in quotes if it starts with #, or remove the key"))
}

// text reads one value that is not empty. After a problem it is "".
func (r *reader) text(n *yaml.Node) string {
	switch {
	case !r.plain(n):
	case n.Kind != yaml.ScalarNode:
		r.fail(n.Line, lang.Msg("expected one piece of text"),
			lang.Msg("put the value in 'single quotes'"))
	case n.Tag == "!!null" || strings.TrimSpace(n.Value) == "":
		r.empty(n)
	case n.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		return strings.TrimRight(n.Value, "\n")
	default:
		return n.Value
	}
	return ""
}

// each reads a list, where a lone value is a list of one.
func each[T any](r *reader, n *yaml.Node, read func(*yaml.Node) T) []T {
	if n.Kind != yaml.SequenceNode {
		return []T{read(n)}
	}
	if r.plain(n) && len(n.Content) == 0 {
		r.empty(n)
	}
	values := make([]T, len(n.Content))
	for i, element := range n.Content {
		values[i] = read(element)
	}
	return values
}

// oneOf reads the name of one of the choices, in any letter case.
func oneOf[T any](r *reader, n *yaml.Node, choices ...T) (choice T) {
	given := r.text(n)
	names := make([]string, len(choices))
	for i, c := range choices {
		if names[i] = fmt.Sprint(c); strings.EqualFold(names[i], given) {
			return c
		}
	}
	if given != "" {
		r.fail(n.Line, lang.Msg("%q is not a choice here", given),
			lang.Msg("write one of %s", strings.Join(names, ", ")))
	}
	return choice
}
