// Package shell reads a command line and never runs it. It tells which simple
// commands would run, what they plainly do to files, and whether they might do
// more. It also holds the pattern language of `command` and `unless`.
//
// Every branch is taken to run, since a rule must hold whichever does.
package shell

import (
	"slices"
	"strings"

	"ringi/internal/rule"
)

// Dialect is the language of a command line.
type Dialect uint8

// The dialects.
const (
	Bash Dialect = iota + 1
	PowerShell
)

// DialectOf is the dialect of a tool's `command`. It is false for a tool that runs none.
func DialectOf(tool string) (Dialect, bool) {
	switch tool {
	case "Bash", "Monitor":
		return Bash, true
	case "PowerShell":
		return PowerShell, true
	}
	return 0, false
}

// Unknown stands in a word or a text for a part that only running the command would tell.
const Unknown = "\uFFFC"

func known(s string) bool { return !strings.Contains(s, Unknown) }

// A Script is what a command line would do.
type Script struct {
	Commands []Command // wrappers, such as sudo, as well as what they run
	Effects  []Effect  // in order

	// Vague lists what is written or deleted under a name that holds [Unknown] or lies in an unknown
	// folder. Each is absolute if its start is known, and is not cleaned.
	Vague []string

	// Unforeseen says that files may be written in ways that Effects do not tell in full.
	Unforeseen bool
}

// A Command is one simple command, with its quotes, escapes and plain variables resolved.
type Command struct {
	Program string   // the base name, without .exe
	Path    string   // the first word, as it stands
	Args    []string // the other words; globs are left as they were typed
	Assigns []string // NAME=value: those before it, and those that the line exported earlier
	Dir     string   // where it runs; "" if that cannot be known
	Wrapper bool     // it only runs other commands, and those are listed too

	stdin   content
	sends   []content // the files that it uploads, or is given the text of
	start   string    // the folder in which the line starts
	home    string    // what ~ stood for
	cmdlet  bool      // one of PowerShell's, whose flags are words in any case
	managed bool      // run inside a project's environment, as by `uv run`
}

// String is the program and its words, joined by single spaces: what `command_regex` sees.
func (c Command) String() string {
	return strings.Join(append([]string{c.Program}, c.Args...), " ")
}

// Stdin is what the command would read from a heredoc, a pipe or a redirect, as far as that is known.
func (c Command) Stdin() string {
	if text := c.stdin.text(); text != Unknown {
		return text
	}
	return ""
}

// Texts are the places where `content` beside `command` is sought: its words, its input, and the text files that it uploads.
func (c Command) Texts() []string {
	texts := slices.Clip(c.Args)
	if stdin := c.Stdin(); stdin != "" {
		texts = append(texts, stdin)
	}
	for _, file := range c.sends {
		if text := file.text(); text != Unknown && !strings.Contains(text, "\x00") {
			texts = append(texts, text)
		}
	}
	return texts
}

// An Effect is one thing that happens to one file or folder.
type Effect struct {
	Act rule.When // exactly one of Create, Change, Delete and Read

	// Path is absolute, with symlinks followed as the command would follow them:
	// all of them for a write or a read, all but the last for a delete or a move.
	Path string
	// Named is the absolute path as the command spelled it.
	Named string
	// Folder says that the act is on all that lies under Path, or would once From is put there.
	Folder bool

	// From is the file or folder, now on disk, that is copied or moved to Path, if any.
	From  string
	Moved bool

	// LinksTo is the resolved path that a new symlink leads to.
	LinksTo string

	// Picks narrow the read of a folder to some of its files. Each is a glob, and ! excludes.
	Picks []string
	// Reverts says that a file goes back to its text in git's index or last commit.
	Reverts bool

	after content
}

// Text is the whole text of a created or changed file afterwards. Parts of it may be [Unknown];
// it is false if all of it is. Files are read only now, so ask only when a rule cares.
func (e Effect) Text() (string, bool) {
	text := e.after.text()
	return text, text != Unknown
}
