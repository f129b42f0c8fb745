package rule

import "ringi/internal/base/lang"

// commandKind forbids the simple commands that match a command pattern or a regular expression.
var commandKind = definition{
	name:    "command",
	section: Forbid,
	keys: []key{
		{name: "command", subject: true, read: func(c *Constraint, v Value) { c.Command = v.Text() }},
		{name: "command_regex", subject: true, read: func(c *Constraint, v Value) { c.CommandRegex = readRegexp(v) }},
		{name: "unless", read: func(c *Constraint, v Value) { c.Unless = readTexts(v) }},
		argumentsKey, checkKey, minDistinctKey,
	},
	defaults: Constraint{Action: Deny},
	patterns: func(c Constraint) Patterns {
		return Patterns{Commands: append([]string{c.Command}, c.Unless...), Regexps: []string{c.Content, c.CommandRegex}}
	},

	on: OnCommands,
	index: func(c Constraint, _ Scope) Index {
		return Index{Command: c.Command, CommandRegex: c.CommandRegex, Content: c.Content}
	},
	match: Matcher.MatchCommand,

	describe: describeCommand,
	example: func(c Constraint, line string) ExampleCall {
		return ExampleCall{Constraint: c, Command: line, Hint: lang.Msg("an example here is a whole command line")}
	},
}

func describeCommand(c Constraint) []Clause {
	subject := Clause{Words: lang.Msg("running"), Values: []string{c.Command}}
	if c.CommandRegex != "" {
		subject = Clause{Words: lang.Msg("running a command that matches"), Values: []string{c.CommandRegex}, Secret: c.Secret}
	}
	clauses := append([]Clause{subject}, describeContent(lang.Msg("with"), c)...)
	if len(c.Unless) > 0 {
		clauses = append(clauses, Clause{Words: lang.Msg("except"), Values: c.Unless})
	}
	return clauses
}
