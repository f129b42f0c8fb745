// Package exact matches a command word for word, as `run` does. Package pattern looks for every
// command that might be meant; this one accepts only those that surely are, since a match earns something.
package exact

import (
	"path/filepath"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A Pattern is one command, such as `CI=1 go test ./...`. A last word of ... allows more words.
type Pattern struct {
	assigns []string
	path    string // the first word
	args    []string
	open    bool // it ends in ...
}

// Parse reads a pattern.
func Parse(source string) (Pattern, error) {
	words, err := wordsOf(source)
	if err != nil {
		return Pattern{}, err
	}
	var p Pattern
	for len(words) > 0 && isAssignment(words[0]) {
		p.assigns, words = append(p.assigns, words[0]), words[1:]
	}
	if p.open = len(words) > 0 && words[len(words)-1] == "..."; p.open {
		words = words[:len(words)-1]
	}
	if len(words) == 0 || words[0] == "" || words[0][0] == '-' || slices.Contains(words, "...") {
		return Pattern{}, lang.Errorf("%q is not a command", source).
			WithHint("write it as it is typed, like: make test; end it with ... to allow more words")
	}
	p.path, p.args = words[0], words[1:]
	return p, nil
}

func wordsOf(source string) ([]string, error) {
	if pieces, _ := scan.SplitOutsideQuotes(strings.TrimSpace(source), "|&;<>()$`\n"); len(pieces) > 1 {
		return nil, lang.Errorf("%q is more than one plain command", source).
			WithHint("give one program and its words; list the choices as [a, b], and name the folder with dir")
	}
	words, closed := scan.SplitOutsideQuotes(source, " \t\r\n")
	if !closed {
		return nil, lang.Errorf("a quote in the pattern %q is never closed", source).WithHint("close it, or leave it out")
	}
	words = slices.DeleteFunc(words, func(word string) bool { return word == "" })
	for i, word := range words {
		words[i] = scan.DropQuotes(word)
	}
	return words, nil
}

func isAssignment(word string) bool {
	name, _, assigns := strings.Cut(word, "=")
	return assigns && syntax.ValidName(name)
}

// Program is the [sim.Command.Key] of every command that the pattern matches.
func (p Pattern) Program() string { return strings.ToLower(scan.ProgramName(p.path)) }

// Match reports whether a command is the pattern's, run in dir, which is absolute and has no symlinks.
// A runner or `timeout` in front does not matter, since a script lists what they run as a command of its own.
func (p Pattern) Match(c sim.Command, dir string) bool {
	if c.Key() != p.Program() || c.Dir == "" || !sameSet(c.Assigns, p.assigns) || !p.isProgram(c, dir) {
		return false
	}
	want, got := spell(p.Program(), dir, p.args), spell(c.Key(), c.Dir, c.Args)
	if !samePath(want.dir, got.dir) || !containsAll(got.targets, want.targets) ||
		len(got.words) < len(want.words) || !slices.Equal(got.words[:len(want.words)], want.words) {
		return false
	}
	if len(want.targets) == 0 && len(got.targets) > 0 && !p.open {
		return false // plain `make` builds the default target, and `make lint` does not
	}
	more := got.words[len(want.words):]
	return len(more) == 0 || p.open && !slices.ContainsFunc(more, func(word string) bool { return skipsTheWork(c.Key(), word) })
}

// Ends reports whether a matching command does nothing after the pattern's work. `make test fmt` goes on after `make test`.
func (p Pattern) Ends(c sim.Command) bool {
	want, got := spell(p.Program(), "", p.args).targets, spell(c.Key(), "", c.Args).targets
	return len(want) == 0 || len(got) == 0 || slices.Contains(want, got[len(got)-1])
}

// toolFolders are where a program is installed, as opposed to a script that only has its name.
const toolFolders = "/bin /usr/bin /usr/local/bin /usr/local/go/bin /opt/homebrew/bin " +
	"node_modules/.bin .venv/bin venv/bin .venv/Scripts venv/Scripts vendor/bin"

func (p Pattern) isProgram(c sim.Command, dir string) bool {
	switch {
	case strings.Contains(p.path, "/"):
		return samePath(project.Absolute(dir, p.path), project.Absolute(c.Dir, c.Path))
	case strings.ContainsAny(c.Path, `/\`):
		return scan.InList(toolFolders, filepath.ToSlash(filepath.Dir(c.Path)))
	}
	return true
}

func samePath(a, b string) bool {
	return scan.IsKnown(a+b) && (a == b || project.Same(project.Resolve(a), project.Resolve(b)))
}

func containsAll(all, some []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool { return !slices.Contains(all, s) })
}

func sameSet(a, b []string) bool { return containsAll(a, b) && containsAll(b, a) }
