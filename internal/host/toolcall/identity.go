package toolcall

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/host"
)

// Identity is equal for two calls that do the same. It ignores the order of the arguments
// and the description of a command, which a model may change when it repeats a call.
func (c Analysis) Identity() []string {
	if c.Runs() {
		return []string{c.Name, c.Cwd, c.Command.Line}
	}
	parts := []string{c.Name}
	for _, argument := range slices.SortedStableFunc(slices.Values(c.Input), func(a, b host.Argument) int { return cmp.Compare(a.Name, b.Name) }) {
		if value := argument.Value; value.Type == gjson.String {
			parts = append(parts, argument.Name, `"`+value.Str)
		} else {
			parts = append(parts, argument.Name, value.Raw)
		}
	}
	return parts
}

// Summary lets a person recognise a call: its command, its file, or else its arguments.
func (c Analysis) Summary() string {
	if c.Runs() {
		return c.Command.Line
	}
	if c.Target != "" {
		return c.Target
	}
	arguments := make([]string, len(c.Input))
	for i, argument := range c.Input {
		arguments[i] = argument.Name + ": " + argument.Value.String()
	}
	return strings.Join(arguments, ", ")
}
