package rule

import (
	"path"
	"slices"
	"strings"

	"ringi/internal/base/lang"
)

// This file has what the kinds under `require` share.

// Require lists what must have happened first, or must be there.
const Require Section = "require"

// Stop stands under `before` for the end of the turn.
const Stop = "stop"

// IsRequirement reports whether the kind stands under `require`.
func (k Kind) IsRequirement() bool { return k.definition().section == Require }

// Gates are the command patterns before which the requirement must be met.
func (c Constraint) Gates() []string {
	return slices.DeleteFunc(slices.Clone(c.Before), func(before string) bool { return before == Stop })
}

// BeforeStop reports whether the requirement must be met before the turn ends.
func (c Constraint) BeforeStop() bool { return slices.Contains(c.Before, Stop) }

// required is a requirement's part of its [Constraint.Identity].
func (c Constraint) required() string {
	if c.Kind.Validate() != nil || !c.Kind.IsRequirement() {
		return ""
	}
	return strings.Join(slices.Concat([]string{c.Kind.String(), c.Dir, c.Skill, c.Message, c.If}, c.Run, c.Before), "\x00")
}

var (
	beforeKey = key{name: "before", read: readBefore}
	actsKey   = key{name: "when", read: readWrites}
	ifKey     = key{name: "if", read: func(c *Constraint, v Value) { c.If = readRegexp(v) }}
)

func readBefore(c *Constraint, v Value) {
	for _, before := range readTexts(v) {
		if before = strings.TrimSpace(before); strings.EqualFold(before, Stop) {
			before = Stop
		}
		c.Before = append(c.Before, before)
	}
}

func readWrites(c *Constraint, v Value) {
	if c.When = readWhen(v); c.When&Read != 0 {
		v.Fail(lang.Msg("reading a file calls for no requirement"), lang.Msg("write one of %s", "create, change, delete"))
	}
}

func readDir(c *Constraint, v Value) {
	dir := strings.TrimSuffix(v.PathGlob(), "/**")
	if strings.ContainsAny(dir, "*?") {
		v.Fail(lang.Msg("dir names one folder, and is not a glob"), lang.Msg("give each its own entry, starting with -"))
	}
	if dir = path.Clean(dir); dir != "." {
		c.Dir = dir
	}
}

// checkRequirement reports the keys that are missing, and those that would have no effect.
func checkRequirement(c Constraint, entry Value) {
	aboutContext := c.Kind == RequiredRead || c.Kind == RequiredSkill || c.Kind == RequiredTool
	switch {
	case (c.Kind == RequiredRun || c.Kind == RequiredChange) && !entry.Has("before"):
		entry.Fail(lang.Msg("%s is missing", "before"), lang.Msg("say when it is needed, like before: git commit, or before: stop"))
	case c.Kind == RequiredMessage && !entry.Has("command"):
		entry.Fail(lang.Msg("%s is missing", "command"), lang.Msg("say whose message it is, like command: git commit"))
	case aboutContext && entry.Has("when") && len(c.Before) > 0 && !c.BeforeStop():
		entry.Fail(lang.Msg("before a command this is always needed, so when has no effect"), lang.Msg("remove when, or remove before"))
	case (aboutContext || c.Kind == RequiredChange) && entry.Has("examples"):
		entry.Fail(lang.Msg("%s works only beside %s", "examples", "run, content, message"), lang.Msg("remove it, and try the rule with ringi test"))
	}
}

func requirementPatterns(c Constraint) Patterns {
	return Patterns{Commands: c.Gates(), Runs: c.Run, Regexps: []string{c.If}, Tools: []string{c.Tool}}
}

func requirementIndex(c Constraint, scope Scope) Index {
	return Index{Scope: scope, When: c.When, Gates: c.Gates(), Runs: c.Run, AtStop: c.BeforeStop()}
}

func gateExample(c Constraint, line string) ExampleCall {
	return ExampleCall{Constraint: c, Command: line, Hint: lang.Msg("an example here is a whole command line, tried as if nothing had been run before it")}
}

// describeRequirement says what is held back, what it lacks, and which changes call for it.
func describeRequirement(c Constraint, lacking ...Clause) []Clause {
	var clauses []Clause
	switch gates := c.Gates(); {
	case len(c.Before) == 0:
		return append([]Clause{{Words: lang.Msg("%s a file in scope", describeWhen(c.When))}}, lacking...)
	case len(gates) == 0:
		clauses = []Clause{{Words: lang.Msg("ending the turn")}}
	case c.BeforeStop():
		clauses = []Clause{{Words: lang.Msg("ending the turn or running"), Values: gates}}
	default:
		clauses = []Clause{{Words: lang.Msg("running"), Values: gates}}
	}
	clauses = append(clauses, lacking...)
	if c.When != Write {
		clauses = append(clauses, Clause{Words: lang.Msg("(needed only after %s a file in scope)", describeWhen(c.When))})
	}
	if c.If != "" {
		clauses = append(clauses, Clause{Words: lang.Msg("if a file in scope gains a line that matches"), Values: []string{c.If}, Secret: c.Secret})
	}
	return clauses
}

// Required is to `require` what [Written] is to `forbid`.
type Required struct {
	Run      []string `json:"run,omitempty" jsonschema:"one of these exact commands must have succeeded on the files as they are; a last ... allows more words"`
	Change   string   `json:"change,omitempty" jsonschema:"glob of a file that must change too"`
	Read     string   `json:"read,omitempty" jsonschema:"file to read first"`
	Skill    string   `json:"skill,omitempty" jsonschema:"skill to use first"`
	Tool     string   `json:"tool,omitempty" jsonschema:"glob of a tool to use first"`
	Content  string   `json:"content,omitempty" jsonschema:"RE2 that each new file in scope must have"`
	Command  string   `json:"command,omitempty" jsonschema:"with message: git commit or gh pr create"`
	Message  string   `json:"message,omitempty" jsonschema:"RE2 that the message must match"`
	Before   []string `json:"before,omitempty" jsonschema:"command patterns, or stop (the turn's end); for read, skill, tool the default is a write in scope"`
	Dir      string   `json:"dir,omitempty" jsonschema:"with run: its folder"`
	When     []string `json:"when,omitempty" jsonschema:"of create, change, delete; default all"`
	If       string   `json:"if,omitempty" jsonschema:"RE2: only if an added line in scope matches"`
	Branch   []string `json:"branch,omitempty"`
	Secret   bool     `json:"secret,omitempty"`
	Action   string   `json:"action,omitempty" jsonschema:"deny (default), ask or warn"`
	Instead  string   `json:"instead,omitempty"`
	Examples Examples `json:"examples,omitzero" jsonschema:"with run, content, message"`
}
