package sim

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// A Script is what a command line would do.
type Script struct {
	Commands []Command // wrappers, such as sudo, as well as what they run
	Effects  []Effect  // in order

	// Vague lists what is written or deleted under a name that holds [scan.Unknown] or lies in an unknown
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

	Input    Content
	Uploads  []Content // the files that it uploads, or is given the text of
	Folders  []Effect  // the reads of the folders that it copies to another machine
	StartDir string    // the folder in which the line starts
	Home     string    // what ~ stood for
	IsCmdlet bool      // one of PowerShell's, whose flags are words in any case
	Managed  bool      // run inside a project's environment, as by `uv run`
	Switches []Switch  // the changes of branch before it in the line

	Span Span
}

// A Span is what a command does by itself and through those that it runs, as positions in its script's lists.
type Span struct {
	EffectsFrom, EffectsTo int
	CommandsTo             int
}

// String is the program and its words, joined by single spaces: what `command_regex` sees.
func (c Command) String() string {
	return strings.Join(append([]string{c.Program}, c.Args...), " ")
}

// Stdin is what the command would read from a heredoc, a pipe or a redirect, as far as that is known.
func (c Command) Stdin() string {
	if text := c.Input.Text(); text != scan.Unknown {
		return text
	}
	return ""
}

// Texts returns the texts that a `content` pattern beside `command` is tried on: the arguments, the input, and the
// text files that the command uploads.
func (c Command) Texts() []string {
	texts := slices.Clip(c.Args)
	if stdin := c.Stdin(); stdin != "" {
		texts = append(texts, stdin)
	}
	for _, file := range c.Uploads {
		if text := file.Text(); text != scan.Unknown && !strings.Contains(text, "\x00") {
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
	// Whole says that the read of a folder takes all of each file, where a search shows a few lines.
	Whole bool
	// Unshown says that a read gives only a count, a checksum or the name of the file, and none of its text.
	Unshown bool
	// Reverts says that a file goes back to its text in git's index or last commit.
	Reverts bool
	// Switches are the changes of branch before it in the line.
	Switches []Switch

	After Content
}

// Text returns the whole text of a created or changed file afterwards. Parts of it may be unknown; it reports
// false if all of it is. It reads files, so call it only when a rule needs the text.
func (e Effect) Text() (string, bool) {
	text := e.After.Text()
	return text, text != scan.Unknown
}

// Key is the program's name in lower case, by which patterns are looked up.
func (c Command) Key() string { return strings.ToLower(c.Program) }

// Operands are the words that are neither flags nor known to be a flag's value.
func (c Command) Operands() []string {
	o, _ := c.Options()
	return o.Words()
}

// HasFlag reports whether the command has one of some flags, in any of its spellings.
func (c Command) HasFlag(names ...string) bool {
	o, _ := c.Options()
	return o.Has(strings.Join(names, " "))
}

// FlagValue is the last value of a flag, or "".
func (c Command) FlagValue(name string) string {
	o, _ := c.Options()
	return o.Value(name)
}

// Options returns the command's flags and operands, and the grammar that it was read by. An absolute path also
// gets its relative spelling, so that `rm -r "$PWD"` matches `rm -r .`. That spelling starts where the line
// starts, since removing /tmp/a after `cd /tmp/a` only tidies up.
func (c Command) Options() (argv.Options, argv.Grammar) {
	o, g := argv.Parse(c.Key(), c.Args, c.IsCmdlet)
	for i, operand := range o.Operands {
		if c.StartDir == "" || !filepath.IsAbs(operand.Text) {
			continue
		}
		rel, err := filepath.Rel(c.StartDir, operand.Text)
		if rel = filepath.ToSlash(rel); err == nil && (!strings.HasPrefix(rel, "../") || strings.HasSuffix(rel, "..")) {
			o.Operands[i].Spellings = append(o.Operands[i].Spellings, rel)
		}
	}
	return o, g
}
