package sim

import (
	"ringi/internal/base/lang"
)

// The limits, past which a command line is not judged.
const (
	MaxBytes    = 4 << 20 // of a command line
	MaxNesting  = 100     // of constructs, substitutions and wrappers inside one another
	MaxCommands = 20_000  // with loops unrolled
	MaxWords    = 200_000 // with braces and globs expanded
	MaxFolders  = 100_000 // that **/ enters
)

// A Limit names one of the things that are counted while a command line is read.
type Limit uint8

// What is limited.
const (
	Size Limit = iota
	Nesting
	Commands
	Words
	Folders
)

// A LimitError says that a command line is too large to judge quickly.
type LimitError struct{ Limit Limit }

// Unwrap is the error as a message, with its hint.
func (e *LimitError) Unwrap() error {
	problem := [...]lang.Message{
		Size:     lang.Msg("the command comes to more than the limit of %d MB", MaxBytes>>20),
		Nesting:  lang.Msg("the command nests deeper than the limit of %d levels", MaxNesting),
		Commands: lang.Msg("the command has more steps than the limit of %d", MaxCommands),
		Words:    lang.Msg("the command expands to more words than the limit of %d", MaxWords),
		Folders:  lang.Msg("the command's **/ goes through more folders than the limit of %d", MaxFolders),
	}[e.Limit]
	return lang.Errorf("%s", problem).WithHint("split it into smaller commands")
}

func (e *LimitError) Error() string { return e.Unwrap().Error() }

// A SyntaxError says that a command line cannot be read.
type SyntaxError struct {
	Line    int
	Problem string // in the parser's words
}

// Unwrap is the error as a message, with its hint.
func (e *SyntaxError) Unwrap() error {
	return lang.Errorf("cannot parse line %d of the command: %s", e.Line, e.Problem).
		WithHint("check its quotes and brackets, or split it into simpler commands")
}

func (e *SyntaxError) Error() string { return e.Unwrap().Error() }
