// Package replay runs a fixture through ringi's real programs on a scratch machine.
//
// A fixture is a txtar archive whose sections are steps, run from top to bottom.
// docs/reference/fixtures.md describes them.
package replay

import (
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// A Fixture is a list of steps: files to write, events to send, and the outcomes expected.
type Fixture struct {
	File  string
	intro string
	steps []step
}

// A step is one section: `-- verb argument (option, option) --`, and the text under it.
type step struct {
	line    int
	header  string
	verb    string
	arg     string
	options []string
	body    string
}

func (s step) has(option string) bool { return slices.Contains(s.options, option) }

// Parse reads a fixture. One with no event and no command is an error, since it could never fail.
func Parse(file string, data []byte) (*Fixture, error) {
	source, err := text.Decode(file, data)
	if err != nil {
		return nil, err
	}
	if line := emptyHeader(source); line > 0 {
		return nil, &lang.FileError{
			File: file, Line: line, Problem: lang.Msg("this header names no step"),
			Hint: lang.Msg("name one, or delete the line"),
		}
	}
	archive := txtar.Parse([]byte(tidyHeaders(source)))
	f := &Fixture{File: file, intro: string(archive.Comment)}
	line, checks := 1+strings.Count(f.intro, "\n"), false
	for _, section := range archive.Files {
		s := parseHeader(section.Name)
		s.line, s.body = line, string(section.Data)
		if problem, hint := s.check(checks); !problem.IsZero() {
			return nil, &lang.FileError{File: file, Line: line, Problem: problem, Hint: hint}
		}
		checks = checks || s.verb == "event" || s.verb == "ringi"
		line += 1 + strings.Count(s.body, "\n")
		f.steps = append(f.steps, s)
	}
	if !checks {
		return nil, &lang.FileError{
			File: file, Problem: lang.Msg("there is no event to replay"),
			Hint: lang.Msg("add a section such as -- event PreToolUse --"),
		}
	}
	return f, nil
}

// emptyHeader is the number of the first line on which txtar would panic, or 0.
func emptyHeader(source string) int {
	return 1 + slices.IndexFunc(strings.Split(source, "\n"), func(line string) bool { return strings.TrimSuffix(line, "\r") == "-- --" })
}

// tidyHeaders corrects the spaces in headers. txtar would take a badly spaced header
// for text of the previous step, and its own step would never run.
func tidyHeaders(source string) string {
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		inner, opens := strings.CutPrefix(strings.TrimSpace(line), "--")
		inner, closes := strings.CutSuffix(inner, "--")
		if !opens || !closes {
			continue
		}
		inner = strings.TrimSpace(inner)
		if _, known := verbNamed(parseHeader(inner).verb); known {
			lines[i] = "-- " + inner + " --"
		}
	}
	return strings.Join(lines, "\n")
}

func parseHeader(header string) step {
	s, rest := step{header: header}, header
	if strings.HasPrefix(header, "#") {
		s.verb = "#"
		return s
	}
	if i := strings.LastIndex(rest, " ("); i >= 0 && strings.HasSuffix(rest, ")") {
		s.options = strings.Fields(strings.ReplaceAll(strings.ToLower(rest[i+2:len(rest)-1]), ",", " "))
		rest = rest[:i]
	}
	verb, arg, _ := strings.Cut(rest, " ")
	s.verb, s.arg = strings.ToLower(verb), strings.TrimSpace(arg)
	return s
}

// check says what is wrong with the form of a step, or returns zero messages.
func (s step) check(afterEvent bool) (problem, hint lang.Message) {
	v, known := verbNamed(s.verb)
	if !known {
		return lang.Msg("%q is not a step", s.verb),
			lang.Msg("start the header with one of: %s", verbNames())
	}
	hint = lang.Msg("write it as -- %s --", strings.TrimSpace(v.name+" "+v.arg))
	for _, option := range s.options {
		if !slices.Contains(v.options, option) {
			return lang.Msg("%s has no option %q", v.name, option), hint
		}
	}
	switch {
	case (s.arg == "") != (v.arg == ""):
		return lang.Msg("this header is not in the form that %s takes", v.name), hint
	case !v.body && strings.TrimSpace(s.body) != "":
		return lang.Msg("%s takes no text under it", v.name),
			lang.Msg("put a remark in a header of its own: -- # remark --")
	case (v.name == "reply" || v.name == "never") && !afterEvent:
		return lang.Msg("no event comes before this %s", v.name),
			lang.Msg("move it under its event")
	}
	return lang.Message{}, lang.Message{}
}
