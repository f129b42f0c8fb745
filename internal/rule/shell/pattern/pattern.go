// Package pattern is the language of a rule's `command` and `unless`, such as `git push --force|-f`.
package pattern

import (
	"path"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/lang"
	"ringi/internal/rule/shell/scan"
)

// A Pattern describes simple commands, as `command` and `unless` do.
type Pattern struct {
	programs []string // in lower case
	folders  []string // any program in one of these, as in node_modules/.bin/*
	terms    []term
}

// A term is one word of a pattern after the program. It matches if any of its flags or operands does.
type term struct {
	flags, operands []string
	skip            bool // ...
}

// Parse reads a pattern such as `git push --force|-f`.
func Parse(pattern string) (Pattern, error) {
	words, err := patternWords(pattern)
	if err != nil {
		return Pattern{}, err
	}
	if len(words) == 0 {
		return Pattern{}, lang.Errorf("the command pattern is empty").
			WithHint("name a program and its words, like: git push --force")
	}
	var p Pattern
	for _, program := range words[0] {
		if program == "..." || program[0] == '-' || strings.Contains(program, "=") {
			return Pattern{}, lang.Errorf("the pattern starts with %q, which is not a program", program).
				WithHint("put the program's name first, or * for any program")
		}
		if folder, anyProgram := strings.CutSuffix(program, "/*"); anyProgram {
			p.folders = append(p.folders, path.Join("/**", strings.TrimPrefix(folder, "~")))
		} else {
			p.programs = append(p.programs, strings.ToLower(scan.ProgramName(program)))
		}
	}
	flagsEnded := false
	for _, choices := range words[1:] {
		p.terms = append(p.terms, newTerm(choices, flagsEnded))
		flagsEnded = flagsEnded || choices[0] == "--"
	}
	return p, nil
}

func newTerm(choices []string, flagsEnded bool) term {
	var t term
	for _, choice := range choices {
		switch {
		case choice == "...":
			t.skip = true
		case !flagsEnded && len(choice) > 1 && choice[0] == '-':
			t.flags = append(t.flags, choice)
		default:
			t.operands = append(t.operands, choice)
		}
	}
	return t
}

// patternWords splits a pattern into words, and each word into its choices.
func patternWords(pattern string) ([][]string, error) {
	raw, closed := scan.SplitOutsideQuotes(pattern, " \t\r\n")
	if !closed {
		return nil, lang.Errorf("a quote in the pattern %q is never closed", pattern).WithHint("close it, or leave it out")
	}
	var words [][]string
	for _, word := range raw {
		if word == "" {
			continue
		}
		if scan.InList("| || && ; & > >> < 2>&1", word) {
			return nil, lang.Errorf("a pattern describes one simple command, so %q cannot stand in it", word).
				WithHint("write a|b without spaces for either word, a constraint for each command, and `path` for a file that is written")
		}
		choices, _ := scan.SplitOutsideQuotes(word, "|")
		for i, choice := range choices {
			choices[i] = scan.DropQuotes(choice)
			if err := checkChoice(word, choices[i]); err != nil {
				return nil, err
			}
		}
		words = append(words, choices)
	}
	return words, nil
}

func checkChoice(word, choice string) error {
	switch {
	case choice == "":
		return lang.Errorf("%q has an empty choice", word).WithHint("write a|b, with a word on each side and no spaces")
	case choice[0] == '^' || strings.Contains(choice, `\s`) || strings.Contains(choice, `\b`) || choice[0] == '(' && !strings.Contains(choice, ")"):
		return lang.Errorf("%q looks like a regular expression", word).
			WithHint("use `command_regex`, or plain words, globs and a|b")
	case !doublestar.ValidatePattern(choice):
		return lang.Errorf("%q is not a valid glob", word).WithHint("close each [ and {, or put a backslash before it")
	}
	return nil
}

// Programs returns the [sim.Command.Key] values that the pattern can match, or nil if it names them by a glob.
func (p Pattern) Programs() []string {
	if len(p.folders) > 0 || slices.ContainsFunc(p.programs, hasGlob) {
		return nil
	}
	return p.programs
}

func hasGlob(s string) bool { return strings.ContainsAny(s, `*?[{\`) }
