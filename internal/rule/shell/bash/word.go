package bash

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// fields gathers words from their pieces.
type fields struct {
	words   []sim.Word
	pieces  []piece
	noSplit bool // nothing splits, as in an assignment
	zsh     bool
}

type piece struct {
	text   string
	quoted bool
}

func (f *fields) add(text string, quoted bool) { f.pieces = append(f.pieces, piece{text, quoted}) }

func (f *fields) end() {
	if len(f.pieces) == 0 {
		return
	}
	if f.zsh && !f.noSplit && slices.ContainsFunc(f.pieces, piece.isZshGlob) {
		f.words, f.pieces = append(f.words, zshGlob(f.pieces)), f.pieces[:0]
		return
	}
	globbed := slices.ContainsFunc(f.pieces, func(p piece) bool { return !p.quoted && strings.ContainsAny(p.text, "*?[") })
	var plain, glob strings.Builder
	for _, p := range f.pieces {
		plain.WriteString(p.text)
		switch {
		case globbed && p.quoted:
			glob.WriteString(text.EscapeGlob(p.text))
		case globbed:
			glob.WriteString(text.BackslashBefore(p.text, `{}\`))
		}
	}
	f.words, f.pieces = append(f.words, sim.Word{Text: plain.String(), Glob: glob.String()}), f.pieces[:0]
}

// split adds the value of an unquoted expansion, which breaks at each separator.
func (f *fields) split(value, separators string, quoted bool) {
	for value != "" {
		end := strings.IndexAny(value, separators)
		if end < 0 || f.noSplit {
			f.add(value, quoted)
			return
		}
		if end > 0 {
			f.add(value[:end], quoted)
		}
		f.end()
		value = value[end+1:]
	}
}

func (ev evaluator) words(words []*syntax.Word) []sim.Word {
	f := fields{zsh: ev.Zsh}
	for _, w := range words {
		for _, parts := range ev.braces(w) {
			before := len(f.words)
			ev.expand(&f, parts)
			f.end()
			ev.Spend(sim.Words, len(f.words)-before)
		}
	}
	return f.words
}

// unsplit expands a word without splitting it into fields.
func (ev evaluator) unsplit(w *syntax.Word) sim.Word {
	f := fields{noSplit: true}
	if w != nil {
		ev.expand(&f, w.Parts)
	}
	if f.end(); len(f.words) == 0 {
		return sim.Word{}
	}
	return f.words[0]
}

func (ev evaluator) text(w *syntax.Word) string { return ev.unsplit(w).Text }

func (ev evaluator) expand(f *fields, parts []syntax.WordPart) {
	if ev.Zsh {
		parts = withShortModifiers(parts)
	}
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			rest := p.Value
			if i == 0 {
				rest = ev.tilde(f, rest, len(parts) == 1)
			}
			f.addUnquoted(rest)
		case *syntax.SglQuoted:
			if p.Dollar {
				f.add(scan.UnescapeC(p.Value), true)
			} else {
				f.add(p.Value, true)
			}
		case *syntax.DblQuoted:
			ev.expandQuoted(f, p.Parts)
		default:
			separators := " \t\n"
			if ifs, ok := ev.Lookup("IFS"); ok && len(ifs) == 1 {
				separators = ifs[0]
			}
			if param, ok := part.(*syntax.ParamExp); ok && ev.Zsh {
				f.addZshParameter(param, ev.values(part), separators)
			} else {
				f.split(strings.Join(ev.values(part), " "), separators, ev.Zsh)
			}
		}
	}
}

func (f *fields) addUnquoted(text string) {
	for text != "" {
		plain, rest, escaped := strings.Cut(text, `\`)
		if f.add(plain, false); !escaped || rest == "" {
			return
		}
		f.add(rest[:1], true)
		text = rest[1:]
	}
}

func (ev evaluator) expandQuoted(f *fields, parts []syntax.WordPart) {
	if len(parts) == 0 {
		f.add("", true)
	}
	if ev.Zsh {
		parts = withShortModifiers(parts)
	}
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			f.add(scan.Unescape(lit.Value, "$`\"\\"), true)
			continue
		}
		values := ev.values(part)
		if p, ok := part.(*syntax.ParamExp); ok && ev.Zsh && p.Index == nil && p.Param != nil && p.Param.Value != "@" {
			values = []string{strings.Join(values, " ")}
		}
		for i, value := range values {
			if i > 0 && f.noSplit {
				f.add(" ", true)
			} else if i > 0 {
				f.end()
			}
			f.add(value, true)
		}
	}
}

// tilde expands the start of ~/x or of=~/x, and gives the rest.
func (ev evaluator) tilde(f *fields, text string, alone bool) string {
	if name, _, ok := strings.Cut(text, "=~/"); ok && syntax.ValidName(name) {
		f.add(name+"=", true)
		text = text[len(name)+1:]
	}
	head, _, slash := strings.Cut(text, "/")
	if !strings.HasPrefix(head, "~") || !slash && !alone {
		return text
	}
	switch head[1:] {
	case "", ev.Variable("USER"):
		f.add(ev.Variable("HOME"), true)
	case "+":
		f.add(ev.Variable("PWD"), true)
	default:
		f.add(scan.Unknown, true)
	}
	return text[len(head):]
}

// values expands a part that starts with $, ` or <(. It returns several values for "$@" and arrays.
func (ev evaluator) values(part syntax.WordPart) []string {
	defer ev.Nest()()
	values := []string{scan.Unknown}
	switch p := part.(type) {
	case *syntax.ParamExp:
		values = ev.parameter(p)
	case *syntax.CmdSubst:
		values[0] = ev.substitute(p)
	case *syntax.ProcSubst:
		values[0] = ev.Disk.Pipe(ev.child().stmts(p.Stmts, sim.UnknownText()))
	default:
		ev.nestedCommands(part, sim.Content{})
	}
	for _, value := range values {
		ev.Spend(sim.Size, len(value)+1)
	}
	return values
}

func (ev evaluator) substitute(c *syntax.CmdSubst) string {
	defer ev.Nest()()
	out := ev.child().stmts(c.Stmts, sim.UnknownText())
	if len(c.Stmts) == 1 && c.Stmts[0].Cmd == nil { // $(<file)
		if all := c.Stmts[0].Redirs; len(all) == 1 && all[0].Op == syntax.RdrIn && all[0].Word.Lit() != "" {
			ev.keepFileText(c, ev.Read(all[0].Word.Lit(), sim.Content{}))
		}
		return scan.Unknown
	}
	ev.keepFileText(c, out)
	return strings.TrimRight(out.InlineText(), "\n")
}

func (ev evaluator) keepFileText(c *syntax.CmdSubst, out sim.Content) {
	if whole, filtered := out.OnDisk && !out.HasUnknown, out.Filtered && out.HasUnknown; !whole && !filtered {
		return
	}
	if ev.fileTexts == nil {
		ev.fileTexts = map[*syntax.CmdSubst]sim.Content{}
	}
	ev.fileTexts[c] = out
}

// fileWords returns the file texts of the words, just expanded, that have the form "$(cat FILE)" or NAME="$(cat FILE)".
// "Bearer $(cat FILE)" and "token=$(cat FILE)" refer to a secret as a variable does, and do not spell it out.
func (ev evaluator) fileWords(words []*syntax.Word) []sim.Content {
	var texts []sim.Content
	for _, w := range words {
		parts := afterName(w.Parts)
		if quoted, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 {
			parts = afterName(quoted.Parts)
		}
		if len(parts) != 1 {
			continue
		}
		c, _ := parts[0].(*syntax.CmdSubst)
		if text, ok := ev.fileTexts[c]; ok {
			texts = append(texts, text)
			delete(ev.fileTexts, c)
		}
	}
	return texts
}

// afterName drops a leading NAME=, unless that is the name of a secret.
func afterName(parts []syntax.WordPart) []syntax.WordPart {
	if len(parts) == 2 {
		if name, ok := parts[0].(*syntax.Lit); ok && strings.HasSuffix(name.Value, "=") && !secrets.NamesSecret(name.Value) {
			return parts[1:]
		}
	}
	return parts
}
