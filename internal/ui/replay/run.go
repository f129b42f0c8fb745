package replay

import (
	"errors"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/ui/scratch"
)

// A Player replays fixtures.
type Player struct {
	Bin    string   // the folder of ringi's programs, in a plugin folder
	Env    home.Env // the caller's, for its PATH
	Rules  []string // rule files that count as approved at the start of every fixture
	Update bool     // rewrite a file that fails, to expect the actual output
}

// A verb is the first word of a header.
type verb struct {
	name    string
	arg     string // the form of the rest of the header
	options []string
	body    bool
	do      func(*run, step) error
}

func verbs() []verb {
	saved := []string{"crlf", "bom", "no-newline"}
	return []verb{
		{name: "clock", arg: "2026-06-09T10:00:00+09:00", do: (*run).setClock},
		{name: "env", body: true, do: (*run).setEnv},
		{name: "file", arg: "PATH", options: saved, body: true, do: (*run).writeFile},
		{name: "append", arg: "PATH", options: saved, body: true, do: (*run).appendFile},
		{name: "remove", arg: "PATH", do: (*run).remove},
		{name: "link", arg: "PATH -> TARGET", do: (*run).link},
		{name: "commit", do: func(r *run, _ step) error { return r.Commit() }},
		{name: "proposed", arg: "KIND ID", options: []string{"personal"}, body: true, do: (*run).propose},
		{name: "approved", arg: "KIND ID", options: []string{"personal"}, body: true, do: (*run).propose},
		{name: "approve", arg: "ID", do: (*run).approve},
		{name: "retire", arg: "ID", do: (*run).retire},
		{name: "event", arg: "EVENT [HOOK]", options: []string{"raw"}, body: true, do: (*run).send},
		{name: "ringi", arg: "COMMAND", do: (*run).command},
		{name: "reply", body: true, do: (*run).wantReply},
		{name: "never", body: true, do: (*run).wantNever},
		{name: "want", arg: "PATH", options: saved, body: true, do: (*run).wantFile},
		{name: "absent", arg: "PATH", do: (*run).wantAbsent},
		{name: "#", body: true, do: func(*run, step) error { return nil }},
	}
}

func verbNamed(name string) (verb, bool) {
	for _, v := range verbs() {
		if v.name == name {
			return v, true
		}
	}
	return verb{}, false
}

func verbNames() string {
	var names []string
	for _, v := range verbs() {
		names = append(names, v.name)
	}
	return strings.Join(names, ", ")
}

// A run is the state of a fixture that is being played.
type run struct {
	*scratch.Machine
	fixture    *Fixture
	output     string // the output of the latest event or command
	mismatches []Mismatch
}

// Play runs a fixture's steps on a new scratch machine. An error means that a step could not be run.
func (p Player) Play(f *Fixture) (mismatches []Mismatch, err error) {
	machine, err := scratch.New(p.Bin, p.Env)
	if err != nil {
		return nil, err
	}
	defer func() { err = errors.Join(err, machine.Close()) }()
	r := &run{Machine: machine, fixture: f}
	for _, file := range p.Rules {
		if err := r.approveRuleFile(file); err != nil {
			return nil, err
		}
	}
	for _, s := range f.steps {
		v, _ := verbNamed(s.verb) // Parse has checked the verb
		if err := v.do(r, s); err != nil {
			return r.mismatches, &lang.FileError{File: f.File, Line: s.line, Problem: lang.Msg("%v", err)}
		}
	}
	return r.mismatches, nil
}

// replyFollows reports whether a reply section comes after a step, before the next event or command.
func (r *run) replyFollows(s step) bool {
	i := slices.IndexFunc(r.fixture.steps, func(next step) bool {
		return next.line > s.line && slices.Contains([]string{"reply", "event", "ringi"}, next.verb)
	})
	return i >= 0 && r.fixture.steps[i].verb == "reply"
}

// variables pairs each variable with its folder. Slashes need no escaping in JSON, and work on Windows too.
func (r *run) variables() [][2]string {
	return [][2]string{{"${PROJECT}", r.Project}, {"${HOME}", r.User}, {"${SCRATCH}", r.Top}, {"${PLUGIN}", filepath.Dir(r.Bin)}}
}

func (r *run) expand(s string) string {
	for _, variable := range r.variables() {
		s = strings.ReplaceAll(s, variable[0], filepath.ToSlash(variable[1]))
	}
	return s
}

// unexpand puts the variables back in place of their folders, so that output is the same on every machine.
func (r *run) unexpand(s string) string {
	for _, variable := range r.variables() {
		s = strings.NewReplacer(variable[1], variable[0], filepath.ToSlash(variable[1]), variable[0]).Replace(s)
	}
	return variablePath.ReplaceAllStringFunc(s, filepath.ToSlash)
}

var variablePath = regexp.MustCompile(`\$\{[A-Z]+\}[^\s"]*`)
