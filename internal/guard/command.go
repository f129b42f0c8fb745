package guard

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// MatchCommand objects to each forbidden command of a command line.
func (m *matcher) MatchCommand() {
	patterns, regexes := map[int]pattern.Pattern{}, m.commandRegexFinder()
	indirect, err := shell.Indirect(m.part.commands, m.Home)
	for n := 0; err != nil && n < m.table.Len(); n++ {
		if c, _ := m.load(n); c.Indirect {
			m.fail(err)
		}
	}
	for i, command := range slices.Concat(m.part.commands, indirect) {
		matched := append(m.byPattern(patterns, command), m.byRegex(regexes, command)...)
		if m.Trace != nil {
			m.traceCommand(command, matched)
		}
		if len(matched) > 0 && command.OnlyPrintsHelp() {
			m.step(lang.Msg("  it only prints its help"))
			continue
		}
		for _, n := range matched {
			m.objectToCommand(n, command, i >= len(m.part.commands))
		}
	}
}

// objectToCommand applies the other keys of the nth constraint to a command that its subject matches.
func (m *matcher) objectToCommand(n int, command shell.Command, indirect bool) {
	c, _ := m.load(n)
	if indirect && !c.Indirect {
		m.note(n, lang.Msg("matches, but another program runs it, and `indirect` is not set"))
		return
	}
	o := Objection{Program: command.Program, Match: command.String(), breach: commandBreach}
	if len(c.Places) > 0 {
		target, found := m.targetAmong(m.rootOf(n), c.Places, command)
		if !found {
			m.note(n, lang.Msg("matches, but no operand is a `target`"))
			return
		}
		o.doubtful = target.Guessed
	}
	if !m.unlessMatches(n, command) && m.commandOnBranch(c, command) {
		m.objectToUse([]int{n}, o, func() ([]string, error) { return toolcall.Texts(command) })
	}
}

// traceCommand adds a command to the trace, and once each constraint of which no pattern matches it.
func (m *matcher) traceCommand(command shell.Command, matched []int) {
	m.step(lang.Msg("runs: %s", text.VisibleLine(text.Clip(command.String(), maxQuoted))))
	for n := range m.table.Len() {
		c, _ := m.load(n)
		isFirst := len(c.Commands) == 0 || c.Commands[0] == m.table.Entry(n).Key
		if isFirst && !slices.ContainsFunc(matched, func(other int) bool { return m.table.SameConstraint(n, other) }) {
			m.note(n, lang.Msg("no match"))
		}
	}
}

func commandBreach(o Objection) lang.Message {
	if o.Match == "" { // the command line is secret
		return lang.Msg("uses %s", text.VisibleLine(o.Program))
	}
	return lang.Msg("runs %s", o.quoted())
}

// byPattern lists the constraints whose `command` matches. parsed keeps the patterns for the next command.
func (m *matcher) byPattern(parsed map[int]pattern.Pattern, command shell.Command) []int {
	var matched []int
	for _, n := range m.table.Candidates(command) {
		p, ok := parsed[n]
		if !ok {
			p = m.parsePattern(m.table.Entry(n).Key)
			parsed[n] = p
		}
		if p.Match(command) {
			matched = append(matched, n)
		}
	}
	return matched
}

func (m *matcher) parsePattern(source string) pattern.Pattern {
	p, err := pattern.Parse(source)
	m.fail(err)
	return p
}

func (m *matcher) commandRegexFinder() *regex.Finder {
	index, err := m.table.CommandRegexes()
	m.fail(err)
	return &regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) {
		if n >= m.table.Len() {
			return rule.Constraint{}, false
		}
		c, ok := m.load(n)
		return rule.Constraint{Content: c.CommandRegex}, ok
	}}
}

// byRegex lists the constraints whose `command_regex` matches.
func (m *matcher) byRegex(regexes *regex.Finder, command shell.Command) []int {
	if regexes.Index == "" {
		return nil
	}
	// The command is put on one line, so that ^ cannot match inside a commit message.
	results, err := regexes.Find(strings.ReplaceAll(text.Normalize(command.String()), "\n", " "))
	m.fail(err)
	matched := make([]int, len(results))
	for i, r := range results {
		matched[i] = r.N
	}
	return matched
}

// unlessMatches reports whether the `unless` of the nth constraint matches a command.
func (m *matcher) unlessMatches(n int, command shell.Command) bool {
	c, _ := m.load(n)
	at := slices.IndexFunc(c.Unless, func(unless string) bool { return m.parsePattern(unless).Match(command) })
	if at >= 0 {
		m.note(n, lang.Msg("matches, but so does `unless: %s`", text.VisibleLine(c.Unless[at])))
	}
	return at >= 0
}
