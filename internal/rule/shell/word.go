package shell

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/base/text"
)

// A word is one argument, expanded in every way but against the disk.
type word struct {
	text string
	glob string // set if the shell would match it against the disk
}

func plainWords(texts ...string) []word {
	words := make([]word, len(texts))
	for i, text := range texts {
		words[i].text = text
	}
	return words
}

func textsOf(words []word) []string {
	texts := make([]string, len(words))
	for i, w := range words {
		texts[i] = w.text
	}
	return texts
}

// fields gathers words from their pieces.
type fields struct {
	words  []word
	pieces []piece
	whole  bool // nothing splits, as in an assignment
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
	f.words, f.pieces = append(f.words, word{plain.String(), glob.String()}), f.pieces[:0]
}

// split adds the value of an unquoted expansion, which breaks at each separator.
func (f *fields) split(value, separators string) {
	for value != "" {
		end := strings.IndexAny(value, separators)
		if end < 0 || f.whole {
			f.add(value, false)
			return
		}
		if end > 0 {
			f.add(value[:end], false)
		}
		f.end()
		value = value[end+1:]
	}
}

func (sc *scope) words(words []*syntax.Word) []word {
	var f fields
	for _, w := range words {
		for _, parts := range sc.braces(w) {
			before := len(f.words)
			sc.expand(&f, parts)
			f.end()
			sc.spend(Words, len(f.words)-before)
		}
	}
	return f.words
}

// whole expands a word that does not split.
func (sc *scope) whole(w *syntax.Word) word {
	f := fields{whole: true}
	if w != nil {
		sc.expand(&f, w.Parts)
	}
	if f.end(); len(f.words) == 0 {
		return word{}
	}
	return f.words[0]
}

func (sc *scope) text(w *syntax.Word) string { return sc.whole(w).text }

func (sc *scope) expand(f *fields, parts []syntax.WordPart) {
	for i, part := range parts {
		switch p := part.(type) {
		case *syntax.Lit:
			rest := p.Value
			if i == 0 {
				rest = sc.tilde(f, rest, len(parts) == 1)
			}
			f.addUnquoted(rest)
		case *syntax.SglQuoted:
			if p.Dollar {
				f.add(unescapeC(p.Value), true)
			} else {
				f.add(p.Value, true)
			}
		case *syntax.DblQuoted:
			sc.expandQuoted(f, p.Parts)
		default:
			separators := " \t\n"
			if ifs, ok := sc.lookup("IFS"); ok && len(ifs) == 1 {
				separators = ifs[0]
			}
			f.split(strings.Join(sc.values(part), " "), separators)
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

func (sc *scope) expandQuoted(f *fields, parts []syntax.WordPart) {
	if len(parts) == 0 {
		f.add("", true)
	}
	for _, part := range parts {
		if lit, ok := part.(*syntax.Lit); ok {
			f.add(unescape(lit.Value, "$`\"\\"), true)
			continue
		}
		for i, value := range sc.values(part) {
			if i > 0 && f.whole {
				f.add(" ", true)
			} else if i > 0 {
				f.end()
			}
			f.add(value, true)
		}
	}
}

// tilde expands the start of ~/x or of=~/x, and gives the rest.
func (sc *scope) tilde(f *fields, text string, alone bool) string {
	if name, _, ok := strings.Cut(text, "=~/"); ok && syntax.ValidName(name) {
		f.add(name+"=", true)
		text = text[len(name)+1:]
	}
	head, _, slash := strings.Cut(text, "/")
	if !strings.HasPrefix(head, "~") || !slash && !alone {
		return text
	}
	switch head[1:] {
	case "", sc.variable("USER"):
		f.add(sc.variable("HOME"), true)
	case "+":
		f.add(sc.variable("PWD"), true)
	default:
		f.add(Unknown, true)
	}
	return text[len(head):]
}

// values expands a part that starts with $, ` or <(. There are several for "$@" and its like.
func (sc *scope) values(part syntax.WordPart) []string {
	defer sc.nest()()
	values := []string{Unknown}
	switch p := part.(type) {
	case *syntax.ParamExp:
		values = sc.parameter(p)
	case *syntax.CmdSubst:
		values[0] = sc.substitute(p)
	case *syntax.ProcSubst:
		values[0] = sc.disk.pipe(sc.subshell().stmts(p.Stmts, unknownText()))
	default:
		sc.inside(part, content{})
	}
	for _, value := range values {
		sc.spend(Size, len(value)+1)
	}
	return values
}

func (sc *scope) substitute(c *syntax.CmdSubst) string {
	defer sc.nest()()
	out := sc.subshell().stmts(c.Stmts, unknownText())
	if len(c.Stmts) == 1 && c.Stmts[0].Cmd == nil { // $(<file)
		return Unknown
	}
	if out.onDisk && !out.vague {
		if sc.fileTexts == nil {
			sc.fileTexts = map[*syntax.CmdSubst]content{}
		}
		sc.fileTexts[c] = out
	}
	return strings.TrimRight(out.typed(), "\n")
}

// pastedIn lists the texts of the words, just expanded, that are like "$(cat FILE)". It must be the
// whole word: "Bearer $(cat FILE)" names a secret as a variable does, and does not spell it out.
func (sc *scope) pastedIn(words []*syntax.Word) []content {
	var texts []content
	for _, w := range words {
		parts := w.Parts
		if quoted, ok := parts[0].(*syntax.DblQuoted); ok && len(parts) == 1 {
			parts = quoted.Parts
		}
		if len(parts) != 1 {
			continue
		}
		c, _ := parts[0].(*syntax.CmdSubst)
		if text, ok := sc.fileTexts[c]; ok {
			texts = append(texts, text)
			delete(sc.fileTexts, c)
		}
	}
	return texts
}
