package toolcall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/rule/shell"
)

// Identity is all that decides what a call does. A model that repeats a call may
// reorder its arguments, spell out a default, or describe a command in other words.
func (c Call) Identity() []string {
	if _, runs := shell.DialectOf(c.Tool); runs {
		return []string{c.Tool, c.Cwd, c.Input.Text("command")}
	}
	parts := []string{c.Tool}
	for _, argument := range slices.SortedStableFunc(slices.Values(c.Input), func(a, b Argument) int { return cmp.Compare(a.Name, b.Name) }) {
		switch value := argument.Value; {
		case argument.Name == "replace_all" && !value.Bool():
		case value.Type == gjson.String:
			parts = append(parts, argument.Name, `"`+value.Str)
		default:
			parts = append(parts, argument.Name, value.Raw)
		}
	}
	return parts
}

// Target is the file that a call names, or "".
func (c Call) Target() string {
	return cmp.Or(c.Input.Text("file_path"), c.Input.Text("notebook_path"))
}

// Summary is what a person needs to know a call again: its command, its file, or else its arguments.
func (c Call) Summary() string {
	if _, runs := shell.DialectOf(c.Tool); runs {
		return c.Input.Text("command")
	}
	if target := c.Target(); target != "" {
		return target
	}
	arguments := make([]string, len(c.Input))
	for i, argument := range c.Input {
		arguments[i] = argument.Name + ": " + argument.Value.String()
	}
	return strings.Join(arguments, ", ")
}
