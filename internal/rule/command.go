package rule

import (
	"slices"

	"ringi/internal/base/lang"
)

// commandKind forbids the simple commands that match a command pattern or a regular expression.
var commandKind = definition{
	name:    "command",
	section: Forbid,
	keys: []key{
		{name: "command", subject: true, read: func(c *Constraint, v Value) { c.Commands = readTexts(v) }},
		{name: "command_regex", subject: true, read: func(c *Constraint, v Value) { c.CommandRegex = readRegexp(v) }},
		{name: "unless", read: func(c *Constraint, v Value) { c.Unless = readTexts(v) }},
		{name: "target", read: func(c *Constraint, v Value) { c.Places = readPlaces(v) }},
		{name: "indirect", read: func(c *Constraint, v Value) { c.Indirect = oneOf(v, true, false) }},
		argumentsKey, checkKey, minDistinctKey,
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns {
		return Patterns{Commands: slices.Concat(c.Commands, c.Unless), Places: c.Places, Regexps: []string{c.Content, c.CommandRegex}}
	},

	on: OnCommands,
	index: func(c Constraint, _ Scope) Index {
		return Index{Commands: c.Commands, CommandRegex: c.CommandRegex, Content: c.Content}
	},
	match: Matcher.MatchCommand,

	describe: describeCommand,
	example: func(c Constraint, line string) ExampleCall {
		return ExampleCall{Constraint: c, Command: line, Hint: lang.Msg("an example here is a whole command line")}
	},
}

func describeCommand(c Constraint) []Clause {
	subject := Clause{Words: lang.Msg("running"), Values: c.Commands}
	if c.CommandRegex != "" {
		subject = Clause{Words: lang.Msg("running a command that matches"), Values: []string{c.CommandRegex}, Secret: c.Secret}
	}
	clauses := append([]Clause{subject}, describeContent(lang.Msg("with"), c)...)
	if len(c.Places) > 0 {
		clauses = append(clauses, Clause{Words: lang.Msg("on what is or holds"), Values: textsOf(c.Places)})
	}
	if c.Indirect {
		clauses = append(clauses, Clause{Words: lang.Msg("(also in a container, over ssh or through a launcher)")})
	}
	if len(c.Unless) > 0 {
		clauses = append(clauses, Clause{Words: lang.Msg("except"), Values: c.Unless})
	}
	return clauses
}
