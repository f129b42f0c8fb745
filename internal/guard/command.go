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
	for _, command := range m.part.commands {
		if m.Trace != nil {
			m.step(lang.Msg("runs: %s", text.VisibleLine(text.Clip(command.String(), maxQuoted))))
		}
		matched := append(m.byPattern(patterns, command), m.byRegex(regexes, command)...)
		for n := 0; m.Trace != nil && n < m.table.Len(); n++ {
			if !slices.Contains(matched, n) {
				m.note(n, lang.Msg("no match"))
			}
		}
		if len(matched) > 0 && command.OnlyPrintsHelp() {
			m.step(lang.Msg("  it only prints its help"))
			continue
		}
		matched = slices.DeleteFunc(matched, func(n int) bool {
			c, _ := m.load(n)
			return m.unlessMatches(n, command) || !m.commandOnBranch(c, command)
		})
		if len(matched) > 0 {
			o := Objection{Program: command.Program, Match: command.String(), breach: commandBreach}
			m.objectToUse(matched, o, func() ([]string, error) { return toolcall.Texts(command) })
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
