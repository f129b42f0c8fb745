package bash

import (
	"path"
	"slices"
	"strconv"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// This file has the forms that zsh, with its default options, reads differently from bash.

// piped returns what a statement gives to a pipe. In zsh that is its output, even if a redirect takes it too.
func (ev evaluator) piped(stmt *syntax.Stmt, stdin sim.Content) sim.Content {
	streams := ev.redirect(stmt.Redirs, stdin)
	out := ev.command(stmt.Cmd, streams.Stdin)
	ev.WriteOutput(streams, out)
	return out
}

// addZshParameter adds an unquoted parameter. It is split only as ${=x}, and is a glob only as ${~x}.
func (f *fields) addZshParameter(p *syntax.ParamExp, values []string, separators string) {
	if p.Split != syntax.OptOn {
		separators = ""
	}
	for i, value := range values {
		if i > 0 && f.noSplit {
			f.add(" ", true)
		} else if i > 0 {
			f.end()
		}
		f.split(value, separators, p.GlobSubst != syntax.OptOn)
	}
}

// pickInZsh counts from 1, or back from -1. An array with no index stands for all its elements.
func pickInZsh(values []string, index string, known, whole bool) []string {
	n, err := strconv.Atoi(index)
	switch {
	case whole:
		index = "@"
	case err != nil:
	case len(values) == 1 && n != 1: // it may be a character of a string
		known = false
	case n < 0:
		index = strconv.Itoa(len(values) + n)
	default:
		index = strconv.Itoa(n - 1)
	}
	return pick(values, index, known)
}

// withShortModifiers rewrites $f:r as ${f:r}. The parser leaves the modifier in the text that follows.
func withShortModifiers(parts []syntax.WordPart) []syntax.WordPart {
	for i := 1; i < len(parts); i++ {
		p, isParam := parts[i-1].(*syntax.ParamExp)
		lit, isLit := parts[i].(*syntax.Lit)
		if !isParam || !isLit || !p.Short {
			continue
		}
		param, rest := *p, lit.Value // a loop reads the same parts again
		for len(rest) > 1 && rest[0] == ':' && strings.IndexByte("htrelu", rest[1]) >= 0 {
			param.Modifiers, rest = append(param.Modifiers, &syntax.Lit{Value: rest[1:2]}), rest[2:]
		}
		if rest != lit.Value {
			parts = slices.Concat(parts[:i-1], []syntax.WordPart{&param, &syntax.Lit{Value: rest}}, parts[i+1:])
		}
	}
	return parts
}

// modified applies modifiers such as :t to each value.
func modified(values []string, modifiers []*syntax.Lit) []string {
	values = slices.Clone(values)
	for i, value := range values {
		for _, modifier := range modifiers {
			value = modify(value, modifier.Value)
		}
		values[i] = value
	}
	return values
}

func modify(value, modifier string) string {
	if !scan.IsKnown(value) {
		return scan.Unknown
	}
	switch modifier {
	case "h":
		return path.Dir(strings.TrimSuffix(value, "/"))
	case "t":
		return path.Base(value)
	case "r":
		return strings.TrimSuffix(value, path.Ext(value))
	case "e":
		return strings.TrimPrefix(path.Ext(value), ".")
	case "l":
		return strings.ToLower(value)
	case "u":
		return strings.ToUpper(value)
	}
	return scan.Unknown
}

func (p piece) isZshGlob() bool { return !p.quoted && strings.ContainsAny(p.text, "(<") }

// zshGlob reads a word with (a|b), <1-9> or a qualifier such as (.). One that it cannot follow is unknown.
func zshGlob(pieces []piece) sim.Word {
	var w sim.Word
	last := pieces[len(pieces)-1]
	if qualifiers, ok := strings.CutPrefix(last.text, "("); ok && !last.quoted && len(pieces) > 1 && !strings.Contains(qualifiers, "|") {
		pieces = pieces[:len(pieces)-1]
		if !qualify(&w, strings.TrimSuffix(qualifiers, ")")) {
			return sim.Word{Text: scan.Unknown}
		}
	}
	for _, p := range pieces {
		if w.Text += p.text; p.quoted {
			w.Glob += text.EscapeGlob(p.text)
		} else {
			w.Glob += strings.NewReplacer("(", "{", "|", ",", ")", "}").Replace(withRanges(text.BackslashBefore(p.text, `{}\`)))
		}
	}
	if !scan.IsKnown(w.Glob) {
		return sim.Word{Text: scan.Unknown}
	}
	return w
}

func qualify(w *sim.Word, qualifiers string) (understood bool) {
	for _, q := range qualifiers {
		switch q {
		case '.':
			w.Only = sim.File
		case '/':
			w.Only = sim.Folder
		case '@':
			w.Only = sim.Symlink
		case 'D':
			w.Hidden = true
		case 'N':
		default:
			return false
		}
	}
	return true
}

// withRanges spells each <1-3> as the choice of its numbers, with and without leading zeros. An open or a long range is unknown.
func withRanges(glob string) string {
	const longest = 200
	before, rest, found := strings.Cut(glob, "<")
	if !found {
		return glob
	}
	bounds, after, _ := strings.Cut(rest, ">")
	first, last, _ := strings.Cut(bounds, "-")
	from, fromErr := strconv.ParseUint(first, 10, 31)
	to, toErr := strconv.ParseUint(last, 10, 31)
	if fromErr != nil || toErr != nil || to < from || to-from > longest || strings.Contains(after, "<") {
		return scan.Unknown
	}
	var numbers []string
	for n := from; n <= to; n++ {
		numbers = append(numbers, strconv.FormatUint(n, 10))
	}
	return before + "(|0|00|000|0000|00000)(" + strings.Join(numbers, "|") + ")" + after
}
