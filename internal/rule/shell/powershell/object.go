package powershell

import (
	"strings"

	"ringi/internal/rule/shell/sim"
)

// An object is the value of an expression or a command: some strings, or a stream of lines.
type object struct {
	items    []string
	stream   sim.Content
	streamed bool
	splat    []object // of a table: its keys as parameters, each with its value
	bare     bool     // a word with no quotes, which may be a parameter or an operator
}

func objectOf(items ...string) object { return object{items: items} }

func streamOf(lines sim.Content) object { return object{stream: lines, streamed: true} }

func (v object) texts() []string {
	if v.streamed {
		return []string{strings.TrimRight(v.stream.InlineText(), "\r\n")}
	}
	return v.items
}

// elements are what a loop or a pipe takes one by one.
func (v object) elements() []string {
	if v.streamed {
		return strings.FieldsFunc(v.stream.InlineText(), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	return v.items
}

func (v object) text() string { return strings.Join(v.texts(), " ") }

func (v object) lines() sim.Content {
	if v.streamed || len(v.items) == 0 {
		return v.stream
	}
	return sim.Literal(strings.Join(v.items, "\n") + "\n")
}
