package item

import (
	"errors"
	"regexp/syntax"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/rule"
)

func (r *reader) constraint(n *yaml.Node) rule.Constraint {
	c := rule.Constraint{Line: n.Line, Action: rule.Deny}
	if n.Tag == "!!null" {
		r.empty(n)
		return c
	}
	found := r.mapping(n, []field{
		{"content", func(n *yaml.Node) { c.Content = r.regexp(n) }},
		{"path", func(n *yaml.Node) { c.Path = r.pathGlob(n) }},
		{"command", func(n *yaml.Node) { c.Command = r.text(n) }},
		{"command_regex", func(n *yaml.Node) { c.CommandRegex = r.regexp(n) }},
		{"tool", func(n *yaml.Node) { c.Tool = r.glob(n, r.text(n)) }},
		{"instead", func(n *yaml.Node) { c.Instead = r.text(n) }},
		{"action", func(n *yaml.Node) { c.Action = oneOf(r, n, rule.Deny, rule.Ask, rule.Warn) }},
		{"when", func(n *yaml.Node) { c.When = r.when(n) }},
		{"unless", func(n *yaml.Node) { c.Unless = each(r, n, r.text) }},
		{"check", func(n *yaml.Node) { c.Check = oneOf(r, n, rule.Luhn, rule.MyNumber) }},
		{"min_distinct", func(n *yaml.Node) { c.MinDistinct = r.count(n) }},
		{"secret", func(n *yaml.Node) { c.Secret = oneOf(r, n, true, false) }},
		{"examples", func(n *yaml.Node) { c.Examples = r.examples(n) }},
	})
	if found != nil {
		r.checkCombination(n, found)
	}
	if c.Path != "" && c.When == 0 {
		c.When = rule.Write
	}
	return c
}

// checkCombination refuses keys that would have no effect beside the others: such a rule seems to hold, and does not.
func (r *reader) checkCombination(n *yaml.Node, found map[string]*yaml.Node) {
	among := func(keys ...string) (present []string) {
		for _, key := range keys {
			if found[key] != nil {
				present = append(present, key)
			}
		}
		return present
	}
	switch subjects := among("path", "command", "command_regex", "tool"); {
	case len(subjects) > 1:
		r.fail(n.Line, lang.Msg("one constraint cannot have both %s", strings.Join(subjects, " + ")),
			lang.Msg("give each its own entry, starting with -"))
	case len(among("path", "content")) == 2:
		r.fail(n.Line, lang.Msg("path and content do not go together"),
			lang.Msg("limit content to some files with the rule's scope"))
	case len(subjects) == 0 && found["content"] == nil:
		r.fail(n.Line, lang.Msg("this constraint forbids nothing"),
			lang.Msg("add content, path, command, command_regex or tool"))
	}
	for _, needs := range [][]string{
		{"when", "path"}, {"unless", "command", "command_regex"},
		{"check", "content"}, {"min_distinct", "content"},
	} {
		if value := found[needs[0]]; value != nil && len(among(needs[1:]...)) == 0 {
			r.fail(value.Line, lang.Msg("%s works only beside %s", needs[0], needs[1]),
				lang.Msg("add %s, or remove %s", needs[1], needs[0]))
		}
	}
	if found["instead"] == nil {
		r.missing(n, "instead")
	}
}

func (r *reader) regexp(n *yaml.Node) string {
	pattern := r.text(n)
	if strings.Contains(pattern, "\b") {
		r.fail(n.Line, lang.Msg(`in "double quotes", \b is a backspace and not a word boundary`),
			lang.Msg("put the pattern in 'single quotes'"))
	}
	_, err := syntax.Parse(pattern, syntax.Perl)
	if bad, ok := errors.AsType[*syntax.Error](err); ok {
		hint := lang.Msg(`put \ before a bracket or another sign that stands for itself`)
		if bad.Code == syntax.ErrInvalidPerlOp || bad.Code == syntax.ErrInvalidNamedCapture || bad.Code == syntax.ErrInvalidEscape {
			hint = lang.Msg(`patterns are RE2, with no look-around, back-reference or \u; leave files out with scope, commands with unless`)
		}
		r.fail(n.Line, lang.Msg("bad pattern: %s: %q", bad.Code, bad.Expr), hint)
	}
	return pattern
}

func (r *reader) when(n *yaml.Node) (when rule.When) {
	acts := map[string]rule.When{"create": rule.Create, "change": rule.Change, "delete": rule.Delete, "read": rule.Read}
	for _, name := range each(r, n, func(n *yaml.Node) string { return oneOf(r, n, "create", "change", "delete", "read") }) {
		when |= acts[name]
	}
	return when
}

func (r *reader) count(n *yaml.Node) int {
	given := r.text(n)
	count, err := strconv.Atoi(given)
	if given != "" && (err != nil || count < 1) {
		r.fail(n.Line, lang.Msg("%q is not a count", given), lang.Msg("write a whole number, 1 or more"))
	}
	return count
}

func (r *reader) examples(n *yaml.Node) (examples []rule.Example) {
	list := func(denied bool) func(*yaml.Node) {
		return func(n *yaml.Node) {
			examples = append(examples, each(r, n, func(n *yaml.Node) rule.Example {
				return rule.Example{Text: r.text(n), Line: n.Line, Denied: denied}
			})...)
		}
	}
	if found := r.mapping(n, []field{{"deny", list(true)}, {"allow", list(false)}}); found != nil && len(n.Content) == 0 {
		r.empty(n)
	}
	return examples
}
