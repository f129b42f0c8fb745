// Package sim simulates a shell without running anything. It keeps the variables, the current folder and a view
// of the disk, and records each command and each effect on a file. It knows no dialect and no program.
package sim

import (
	"cmp"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/rule/shell/scan"
)

// An Interpreter reads the source of one dialect. Programs such as `bash -c` reach the dialects
// through this interface, so the models of programs need not import them.
type Interpreter interface {
	// Interpret reads source as commands of sh, and returns what they print.
	Interpret(sh *Shell, source string, stdin Content) Content
}

// A Config says where a command line starts, and what reads the scripts inside it.
type Config struct {
	Dir              string // "" if it is not known
	Home             home.Home
	Bash, PowerShell Interpreter
	BackslashPaths   bool // a backslash separates folders, on any system
}

// Simulate calls read with a new shell, and returns all that was recorded.
// The error is a [*SyntaxError] or a [*LimitError], and comes with what was recorded before it.
func Simulate(config Config, line string, read func(*Shell)) (script Script, err error) {
	s := &Simulation{config: config, Home: config.Home}
	defer func() {
		switch cause := recover().(type) {
		case nil:
		case *LimitError:
			s.Err = cause
		default:
			panic(cause)
		}
		script, err = s.Script, s.Err
		script.Unforeseen = script.Unforeseen || err != nil
	}()
	sh := &Shell{Simulation: s}
	if dir := config.Dir; filepath.IsAbs(dir) {
		sh.Dir, s.StartDir = filepath.Clean(dir), filepath.Clean(dir)
	}
	if len(line) > MaxBytes {
		panic(&LimitError{Size})
	}
	read(sh)
	return s.Script, s.Err
}

// A Simulation is the state that all the shells of one command line share. Passing a limit ends it with a panic,
// which [Simulate] recovers.
type Simulation struct {
	config   Config
	StartDir string
	Script   Script
	Err      error
	Home     home.Home
	Disk     Disk
	Switches []Switch // the changes of branch so far

	Aliases         map[string]string
	written         map[string][]int // the effects that wrote each path
	TempNames       int              // names that mktemp has given
	TimesUnforeseen int              // calls of MarkUnforeseen
	FilesVisited    int              // files that find has looked at
	used            [Folders + 1]int
}

// Spend counts an amount against a limit, and ends the simulation if the limit is passed.
func (s *Simulation) Spend(what Limit, amount int) {
	// Text is counted again wherever a variable or a wrapper repeats it.
	limits := [...]int{Size: 8 * MaxBytes, Nesting: MaxNesting, Commands: MaxCommands, Words: MaxWords, Folders: MaxFolders}
	if s.used[what] += amount; s.used[what] > limits[what] {
		panic(&LimitError{what})
	}
}

// Nest counts one more level of nesting. Call the result to leave that level.
func (s *Simulation) Nest() func() {
	s.Spend(Nesting, 1)
	return func() { s.used[Nesting]-- }
}

// Unroll runs body once for each item. A long loop is not an error: after a quarter of [MaxCommands], one run with
// an unknown item stands for the rest.
func (s *Simulation) Unroll(items []string, body func(item string) Content) Content {
	if len(items) == 0 { // a rule against the body applies even if the list is empty today
		return body(scan.Unknown)
	}
	var out []Content
	for _, item := range items {
		if s.used[Commands] > MaxCommands/4 {
			return Concat(append(out, body(scan.Unknown))...)
		}
		out = append(out, body(item))
	}
	return Concat(out...)
}

// MarkUnforeseen records that a command may have written any file, and returns its output, which is unknown.
func (s *Simulation) MarkUnforeseen() Content {
	s.Script.Unforeseen = true
	s.TimesUnforeseen++
	return UnknownText()
}

// NoteSyntaxError records a syntax error, unless an unknown part of a nested script may have caused it.
func (s *Simulation) NoteSyntaxError(source string, err error) Content {
	if scan.IsKnown(source) || s.used[Nesting] <= 1 {
		s.Err = cmp.Or(s.Err, err)
	}
	return s.MarkUnforeseen()
}
