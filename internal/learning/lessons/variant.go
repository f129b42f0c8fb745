package lessons

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// A change is how a variant differs from the command that failed. It is zero if the two are not variants.
type change struct {
	what    string // for the model
	subject string // the same whichever files the command is run on
}

func (f failure) changeTo(next attemptAt) change {
	old := f.Attempt
	options, _ := next.step.Options()
	of := func(what string, parts []word) change { return change{what, fmt.Sprint(old.Program, what, parts)} }
	variables, flags := differing(old.Variables, next.Variables), differing(old.Flags, next.Flags)
	switch {
	case hasOneOf(next.Flags, flags, evadingFlags), hasOneOf(next.Variables, variables, evadingVariables), hasOneOf(old.Flags, flags, checkingFlags):
		return change{}
	case old.Folder != next.Folder:
		return change{}
	case next.Later < old.Later: // what failed may be one of the commands that are now left out
		return change{}
	case old.Program != next.Program:
		if f.isRunBy(next, options) {
			return of("another runner", []word{next.Program})
		}
		return change{}
	case !sameOperands(old, next, options):
		return change{}
	case !slices.Equal(old.Runner, next.Runner):
		return of("another runner", next.Runner)
	case len(variables) > 0:
		return of("another variable", variables)
	case len(flags) > 0:
		return of("another flag", flags)
	}
	return change{}
}

// hasOneOf reports whether a command has one of the changed settings that is also in a list.
func hasOneOf(settings []setting, changed []word, list string) bool {
	return slices.ContainsFunc(strings.Fields(list), func(name string) bool {
		return slices.Contains(changed, wordOf(name)) && slices.ContainsFunc(settings, func(s setting) bool { return s.Name == wordOf(name) })
	})
}

// sameOperands lets a new flag bring a word that may be its value, unless that names a file: the command may then do less.
func sameOperands(old attempt, next attemptAt, options argv.Options) bool {
	operands := slices.Clone(next.Operands)
	for i, operand := range slices.Backward(options.Operands) {
		flag := next.step.Args[max(operand.Index-1, 0)]
		isNewFlag := !slices.ContainsFunc(old.Flags, func(s setting) bool { return s.Name == wordOf(flag) }) && !scan.InList(idleFlags, flag)
		isValue := operand.Optional && isNewFlag && (strings.HasPrefix(flag, "--") || !isPath(next, operand.Text))
		if isValue && !slices.Contains(old.Operands, operands[i]) {
			operands = slices.Delete(operands, i, i+1)
		}
	}
	return slices.Equal(old.Operands, operands)
}

// isRunBy reports whether another program does what the failed one was asked to do.
func (f failure) isRunBy(next attemptAt, options argv.Options) bool {
	old, args := f.Attempt, next.step.Args
	// python -m pytest, docker compose exec app pytest
	if at := slices.IndexFunc(args, func(arg string) bool { return wordOf(arg) == old.Program }); at >= 0 {
		inner := next.step.Command
		inner.Program, inner.Args = args[at], args[at+1:]
		runs := slices.ContainsFunc(args[:at], func(arg string) bool { return scan.InList("run exec -m --", arg) })
		return runs && slices.Equal(old.Operands, attemptOf(inner, nil).Operands)
	}
	// docker-compose and docker compose
	if len(args) > 0 && wordOf(next.step.Key()+"-"+args[0]) == old.Program {
		return len(next.Operands) > 0 && slices.Equal(old.Operands, next.Operands[1:])
	}
	withoutRun := func(operands []word) []word {
		return slices.DeleteFunc(slices.Clone(operands), func(w word) bool { return w == wordOf("run") })
	}
	if len(options.Operands) == 0 || !slices.Equal(withoutRun(old.Operands), withoutRun(next.Operands)) {
		return false
	}
	// Two programs that are given the same task are rivals, as in npm test and pnpm test. Two that are given the same file need not be.
	return f.NotFound || !isPath(next, options.First()) || wordOf(strings.TrimRight(next.step.Key(), "0123456789.")) == old.Program
}

// isPath does not take the task in `npm test` for the folder of that name.
func isPath(a attemptAt, operand string) bool {
	return strings.ContainsAny(operand, `/\.`) || !scan.InList("test build", operand) && safefile.Exists(filepath.Join(a.step.Dir, operand))
}
