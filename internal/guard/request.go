package guard

import (
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/pattern"
)

// between keeps two arguments apart, so that a match is hardly ever formed of both.
const between = "\n\x1e\n"

// request judges a call by its tool and its commands. unread is why they may not be all.
func (ev *evaluation) request(call toolcall.Call, unread error) {
	if ev.constrains(rule.Command, rule.FilePath, rule.FileContent) {
		ev.fail(unread)
	}
	for _, s := range ev.Rules {
		if s.Has(rule.Tool) {
			ev.tool(s, call)
		}
		if s.Has(rule.Command) && len(call.Script.Commands) > 0 {
			ev.commands(s, call.Script.Commands)
		}
	}
}

func (ev *evaluation) tool(s *snapshot.Snapshot, call toolcall.Call) {
	table, name := ev.table(s, rule.Tool), strings.ToLower(call.Name)
	ev.step(lang.Msg("uses the tool %s", text.VisibleLine(call.Name)))
	var matched []int
	for n := range table.Len() {
		if doublestar.MatchUnvalidated(table.Entry(n).Key, name) {
			matched = append(matched, n)
		} else if ev.Trace != nil {
			ev.note(table, n, lang.Msg("it is about another tool"))
		}
	}
	if call.IsOwn() {
		// They send nothing away, and a proposal must be able to quote what it forbids.
		matched = slices.DeleteFunc(matched, func(n int) bool {
			_, c, _ := table.Load(n) // narrow reports the problem
			return c.Content != "" && !strings.Contains(table.Entry(n).Key, "ringi")
		})
	}
	ev.narrow(s, rule.Tool, matched, Objection{Tool: call.Name, Match: call.Name}, call.Texts)
}

func (ev *evaluation) commands(s *snapshot.Snapshot, commands []shell.Command) {
	table, regexes := ev.table(s, rule.Command), ev.regexFinder(s)
	patterns := map[int]pattern.Pattern{}
	for _, command := range commands {
		if ev.Trace != nil {
			ev.step(lang.Msg("runs: %s", text.VisibleLine(text.Clip(command.String(), maxQuoted))))
		}
		matched := append(ev.byPattern(table, patterns, command), ev.byRegex(regexes, command)...)
		for n := 0; ev.Trace != nil && n < table.Len(); n++ {
			if !slices.Contains(matched, n) {
				ev.note(table, n, lang.Msg("no match"))
			}
		}
		matched = slices.DeleteFunc(matched, func(n int) bool { return ev.excused(table, n, command) })
		if len(matched) > 0 {
			ev.narrow(s, rule.Command, matched, Objection{Program: command.Program, Match: command.String()}, func() ([]string, error) {
				return toolcall.Texts(command)
			})
		}
	}
}

// byPattern lists the constraints whose `command` matches. parsed keeps the patterns for the next command.
func (ev *evaluation) byPattern(table snapshot.Table, parsed map[int]pattern.Pattern, command shell.Command) []int {
	var matched []int
	for _, n := range table.Suspects(command) {
		p, ok := parsed[n]
		if !ok {
			p = ev.parse(table.Entry(n).Key)
			parsed[n] = p
		}
		if p.Match(command) {
			matched = append(matched, n)
		}
	}
	return matched
}

func (ev *evaluation) parse(source string) pattern.Pattern {
	p, err := pattern.Parse(source)
	ev.fail(err)
	return p
}

func (ev *evaluation) regexFinder(s *snapshot.Snapshot) *regex.Finder {
	table := ev.table(s, rule.Command)
	index, err := s.CommandRegexes()
	ev.fail(err)
	return &regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) {
		if n >= table.Len() {
			return rule.Constraint{}, false
		}
		_, c, err := table.Load(n)
		ev.fail(err)
		return rule.Constraint{Content: c.CommandRegex}, err == nil
	}}
}

func (ev *evaluation) byRegex(regexes *regex.Finder, command shell.Command) []int {
	if regexes.Index == "" {
		return nil
	}
	// On one line, so that ^ is the start of the command and never that of a line of a commit message.
	results, err := regexes.Find(strings.ReplaceAll(text.Normalize(command.String()), "\n", " "))
	ev.fail(err)
	matched := make([]int, len(results))
	for i, r := range results {
		matched[i] = r.N
	}
	return matched
}

// excused reports whether the `unless` of a table's nth constraint matches a command.
func (ev *evaluation) excused(table snapshot.Table, n int, command shell.Command) bool {
	_, c, err := table.Load(n)
	ev.fail(err)
	at := slices.IndexFunc(c.Unless, func(unless string) bool { return ev.parse(unless).Match(command) })
	if at >= 0 {
		ev.note(table, n, lang.Msg("matches, but so does `unless: %s`", text.VisibleLine(c.Unless[at])))
	}
	return at >= 0
}

// narrow objects for each matched constraint that has no `content`, or whose `content` is in the arguments.
func (ev *evaluation) narrow(s *snapshot.Snapshot, subject rule.Subject, matched []int, o Objection, arguments func() ([]string, error)) {
	table := ev.table(s, subject)
	matched = slices.DeleteFunc(matched, func(n int) bool {
		_, c, err := table.Load(n)
		ev.fail(err)
		if err == nil && c.Content == "" {
			ev.object(table, n, o)
		}
		return c.Content == ""
	})
	if len(matched) == 0 {
		return
	}
	texts, err := arguments()
	ev.fail(err)
	results, err := ev.finder(s, subject, func(n int) bool { return slices.Contains(matched, n) }).Find(strings.Join(texts, between))
	ev.fail(err)
	for _, n := range matched {
		if at := slices.IndexFunc(results, func(r regex.Result) bool { return r.N == n }); at >= 0 {
			ev.object(table, n, matching(o, results[at]))
		} else {
			ev.note(table, n, lang.Msg("matches, but its `content` is not in the arguments"))
		}
	}
}
