package bash

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// parameter expands $name and the plain forms of ${name…}.
func (ev evaluator) parameter(p *syntax.ParamExp) []string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Flags != nil || p.IsSet || p.Subscripts != nil {
		ev.nestedCommands(p, sim.Content{})
		return []string{scan.Unknown}
	}
	values := ev.elements(p)
	value := strings.Join(values, " ")
	switch {
	case p.Modifiers != nil:
		return modified(values, p.Modifiers)
	case p.Repl != nil:
		old, with := ev.unsplit(p.Repl.Orig), ev.text(p.Repl.With)
		if strings.IndexAny(old.Text, "#%") == 0 { // anchored
			return []string{scan.Unknown}
		}
		return []string{sim.ReplaceFixed(value, old, with, p.Repl.All)}
	case p.Exp != nil:
		return []string{ev.operate(p, value)}
	}
	return values
}

func (ev evaluator) elements(p *syntax.ParamExp) []string {
	name := p.Param.Value
	if !syntax.ValidName(name) {
		return ev.positional(name)
	}
	values, ok := ev.Lookup(name)
	index := "0"
	if w, isWord := p.Index.(*syntax.Word); isWord {
		index = ev.text(w)
	} else if p.Index != nil {
		ev.nestedCommands(p.Index, sim.Content{})
		index = scan.Unknown
	}
	if ev.Zsh {
		return pickInZsh(values, index, ok, p.Index == nil)
	}
	return pick(values, index, ok)
}

func (ev evaluator) positional(name string) []string {
	if ev.Zsh && name == "*" {
		name = "@" // only quotes join them
	}
	if ev.Params != nil && (name == "@" || name == "*") {
		return pick(ev.Params[1:], name, true)
	}
	return pick(ev.Params, name, ev.Params != nil)
}

func pick(values []string, index string, ok bool) []string {
	n, err := strconv.Atoi(index)
	switch {
	case ok && index == "@":
		return values
	case ok && index == "*":
		return []string{strings.Join(values, " ")}
	case !ok || err != nil || n < 0:
		return []string{scan.Unknown}
	case n >= len(values):
		return []string{""}
	}
	return values[n : n+1]
}

// operate applies an operator such as :- or % to a value.
func (ev evaluator) operate(p *syntax.ParamExp, value string) string {
	name, operand := p.Param.Value, ev.unsplit(p.Exp.Word)
	if _, ok := ev.Lookup(name); !ok && syntax.ValidName(name) && ev.Home.Env.Get(name) == "" && strings.ContainsAny(p.Exp.Op.String(), "-=") {
		value = "" // nothing sets it, so the default is what is meant
	}
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		return cmp.Or(value, operand.Text)
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		ev.Set(name, cmp.Or(value, operand.Text))
		return ev.Variable(name)
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if value == "" || value == scan.Unknown {
			return value
		}
		return operand.Text
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		return trimmed(value, operand, p.Exp.Op)
	}
	return scan.Unknown
}

func trimmed(value string, pattern sim.Word, op syntax.ParExpOperator) string {
	const longestPath = 1024
	if !scan.IsKnown(value+pattern.Text) || len(value) > longestPath {
		return scan.Unknown
	}
	glob := strings.ReplaceAll(cmp.Or(pattern.Glob, text.EscapeGlob(pattern.Text)), "/", "\x00")
	suffix := op == syntax.RemSmallSuffix || op == syntax.RemLargeSuffix
	for i := range len(value) + 1 {
		cut := i
		if op == syntax.RemLargePrefix || op == syntax.RemSmallSuffix {
			cut = len(value) - i
		}
		gone, kept := value[:cut], value[cut:]
		if suffix {
			gone, kept = kept, gone
		}
		if doublestar.MatchUnvalidated(glob, strings.ReplaceAll(gone, "/", "\x00")) {
			return kept
		}
	}
	return value
}
