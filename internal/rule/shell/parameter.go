package shell

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"
	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/text"
)

// parameter expands $name and the plain forms of ${name…}.
func (sc *scope) parameter(p *syntax.ParamExp) []string {
	if p.Param == nil || p.Excl || p.Length || p.Slice != nil || p.Flags != nil || p.Modifiers != nil {
		sc.inside(p, content{})
		return []string{Unknown}
	}
	values := sc.elements(p)
	value := strings.Join(values, " ")
	switch {
	case p.Repl != nil:
		old, with := sc.whole(p.Repl.Orig), sc.text(p.Repl.With)
		if strings.IndexAny(old.text, "#%") == 0 { // anchored
			return []string{Unknown}
		}
		return []string{replaced(value, old, with, p.Repl.All)}
	case p.Exp != nil:
		return []string{sc.operate(p, value)}
	}
	return values
}

func (sc *scope) elements(p *syntax.ParamExp) []string {
	name := p.Param.Value
	if !syntax.ValidName(name) {
		return sc.positional(name)
	}
	values, ok := sc.lookup(name)
	index := "0"
	if w, isWord := p.Index.(*syntax.Word); isWord {
		index = sc.text(w)
	} else if p.Index != nil {
		sc.inside(p.Index, content{})
		index = Unknown
	}
	return pick(values, index, ok)
}

func (sc *scope) positional(name string) []string {
	if sc.params != nil && (name == "@" || name == "*") {
		return pick(sc.params[1:], name, true)
	}
	return pick(sc.params, name, sc.params != nil)
}

func pick(values []string, index string, ok bool) []string {
	n, err := strconv.Atoi(index)
	switch {
	case ok && index == "@":
		return values
	case ok && index == "*":
		return []string{strings.Join(values, " ")}
	case !ok || err != nil || n < 0:
		return []string{Unknown}
	case n >= len(values):
		return []string{""}
	}
	return values[n : n+1]
}

// operate applies an operator such as :- or % to a value.
func (sc *scope) operate(p *syntax.ParamExp, value string) string {
	name, operand := p.Param.Value, sc.whole(p.Exp.Word)
	if _, ok := sc.lookup(name); !ok && syntax.ValidName(name) && sc.home.Env.Get(name) == "" && strings.ContainsAny(p.Exp.Op.String(), "-=") {
		value = "" // nothing sets it, so the default is what is meant
	}
	switch p.Exp.Op {
	case syntax.DefaultUnset, syntax.DefaultUnsetOrNull:
		return cmp.Or(value, operand.text)
	case syntax.AssignUnset, syntax.AssignUnsetOrNull:
		sc.set(name, cmp.Or(value, operand.text))
		return sc.variable(name)
	case syntax.ErrorUnset, syntax.ErrorUnsetOrNull:
		return value
	case syntax.AlternateUnset, syntax.AlternateUnsetOrNull:
		if value == "" || value == Unknown {
			return value
		}
		return operand.text
	case syntax.RemSmallPrefix, syntax.RemLargePrefix, syntax.RemSmallSuffix, syntax.RemLargeSuffix:
		return trimmed(value, operand, p.Exp.Op)
	}
	return Unknown
}

func trimmed(value string, pattern word, op syntax.ParExpOperator) string {
	const longestPath = 1024
	if !known(value+pattern.text) || len(value) > longestPath {
		return Unknown
	}
	glob := strings.ReplaceAll(cmp.Or(pattern.glob, text.EscapeGlob(pattern.text)), "/", "\x00")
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

func replaced(value string, old word, with string, all bool) string {
	switch {
	case !known(old.text) || old.glob != "" || old.text == "" || strings.Count(value, old.text)*len(with) > MaxBytes:
		return Unknown
	case all:
		return strings.ReplaceAll(value, old.text, with)
	}
	return strings.Replace(value, old.text, with, 1)
}
