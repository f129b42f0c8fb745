package toolcall

import (
	"slices"

	"ringi/internal/rule/shell"
)

// A CommandTest picks out some commands of a line.
type CommandTest func(shell.Command) bool

// OnlyWriterIs reports whether the line runs a command that passes the test, and no other that may write unseen.
// What other commands visibly write does not matter, since the guard judges each of those writes by itself.
func (c Analysis) OnlyWriterIs(is CommandTest) bool {
	if c.Command.Background || !slices.ContainsFunc(c.Script.Commands, is) {
		return false
	}
	own := 0 // the steps before this one are such a command, or are run by one
	for i, step := range c.Proof().Steps {
		if is(step.Command) {
			own = max(own, step.Span.CommandsTo, i+1)
		}
		if i < own && step.Background || i >= own && step.Unforeseen {
			return false
		}
	}
	return len(c.Script.Vague) == 0
}

// madeOnlyBy is [File.MadeOnlyBy] for the nth effect. The shell makes a redirect's, and not the command.
func (c Analysis) madeOnlyBy(n int) func(CommandTest) bool {
	return func(is CommandTest) bool {
		return slices.ContainsFunc(c.Script.Commands, func(command shell.Command) bool {
			return command.Span.EffectsFrom <= n && n < command.Span.EffectsTo && is(command)
		}) && c.OnlyWriterIs(is)
	}
}
