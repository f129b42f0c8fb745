package dryrun

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
)

// Chat, word processors and Japanese keyboards change punctuation, and the result is a valid pattern that matches
// nothing. It is refused here and not by the parsers, so that a rule which is in force already still loads.

const (
	wrappingMarks = "“”‘’„«»「」『』`"
	dashes        = "‐‑‒–—―−ー－"
)

// A mistake is a sign that was not meant as part of a pattern. The zero value is none.
type mistake struct{ cause, hint lang.Message }

// refuse reports the first mistake in a pattern.
func (v *vetter) refuse(line int, pattern string, mistakes ...mistake) {
	if at := slices.IndexFunc(mistakes, func(m mistake) bool { return !m.cause.IsZero() }); at >= 0 {
		v.fail(line, lang.Msg("%q cannot match what was meant: %s", pattern, mistakes[at].cause), mistakes[at].hint)
	}
}

// punctuation refuses the patterns of a constraint that were damaged on their way into the file.
func (v *vetter) punctuation(c rule.Constraint) {
	patterns := c.Patterns()
	for _, source := range patterns.Commands {
		v.refuse(c.Line, source, commandMistakes(source)...)
	}
	// A text may hold these signs, as in a rule against curly quotes. An example that must be denied shows that they are meant.
	meant := slices.ContainsFunc(c.Examples, func(e rule.Example) bool { return e.Denied })
	for _, expr := range patterns.Regexps {
		if onCommands := expr == c.CommandRegex || c.Kind == rule.CommandLine; onCommands || !meant {
			v.refuse(c.Line, expr, regexpMistakes(expr, onCommands)...)
		}
	}
	for _, glob := range patterns.Tools {
		v.refuse(c.Line, glob, append(globMistakes(glob), oddSpace(glob), wideSign(glob))...)
	}
	for _, glob := range c.Branch {
		v.refuse(c.Line, glob, append(globMistakes(glob), oddSpace(glob))...)
	}
	for _, place := range patterns.Places {
		v.refuse(c.Line, string(place), globMistakes(string(place))...)
	}
	v.refuse(c.Line, c.Path, globMistakes(c.Path)...)
}

// scope refuses the globs of a scope that were damaged in the same way.
func (v *vetter) scope(it item.Item) {
	for _, glob := range it.Scope {
		at := strings.Index(it.Text, strings.TrimSuffix(glob, "**")) // parsing may have added those stars
		v.refuse(text.LineAt(it.Text, max(at, 0)), glob, globMistakes(strings.TrimPrefix(glob, "!"))...)
	}
}

func commandMistakes(source string) []mistake {
	words, _ := scan.SplitOutsideQuotes(strings.TrimSpace(source), " \t\r\n")
	if len(words) == 0 {
		return nil
	}
	program := scan.DropQuotes(words[0])
	mistakes := []mistake{wrapped(strings.TrimSpace(source)), wideSign(program)}
	switch {
	case program != "" && scan.InList("% # > ❯", program) || strings.HasPrefix(program, "$"):
		mistakes = append(mistakes, prompt(string([]rune(program)[0])))
	case program == "PS" || strings.HasSuffix(program, ">") || strings.HasSuffix(program, "$"):
		mistakes = append(mistakes, prompt(program))
	case strings.Contains(program, " ") && !strings.ContainsAny(program, `/\`):
		mistakes = append(mistakes, mistake{lang.Msg("its quotes make one word of the whole command"), lang.Msg("remove the inner quotes")})
	}
	for i, word := range words {
		if word == "" || word[0] == '\'' || word[0] == '"' { // what is quoted is meant
			continue
		}
		mistakes = append(mistakes, oddSpace(word))
		for choice := range strings.SplitSeq(word, "|") {
			mistakes = append(mistakes, edgeMark(choice), falseDash(choice))
		}
		if strings.HasSuffix(word, "。") {
			mistakes = append(mistakes, quoteMark('。'))
		}
		if strings.Contains(word, "｜") || word[0] == '-' {
			mistakes = append(mistakes, wideSign(word))
		}
		if i < len(words)-1 && (strings.HasSuffix(word, ",") || strings.HasSuffix(word, ";")) || strings.Contains(word, "、") {
			mistakes = append(mistakes, list())
		}
	}
	return mistakes
}

// regexpMistakes finds fewer mistakes in a pattern on text, which may hold any sign, than in one on commands.
func regexpMistakes(expr string, onCommands bool) []mistake {
	var mistakes []mistake
	if regexp.MustCompile(`[[:alnum:]]{2}`).MatchString(expr) {
		mistakes = append(mistakes, wrapped(expr))
	}
	if strings.HasPrefix(expr, "$ ") || onCommands && strings.HasPrefix(expr, `\$ `) {
		mistakes = append(mistakes, prompt("$"))
	}
	for _, between := range regexp.MustCompile(`[[:alnum:]][\pZ\p{Cf}]+[[:alnum:]-]`).FindAllString(expr, -1) {
		mistakes = append(mistakes, oddSpace(between))
	}
	for i, word := range strings.Split(strings.NewReplacer(`\s+`, " ", `\s*`, " ", ".*", " ").Replace(expr), " ") {
		if i > 0 || onCommands {
			mistakes = append(mistakes, falseDash(word))
		}
	}
	return mistakes
}

func globMistakes(glob string) []mistake {
	mistakes := []mistake{wrapped(glob)}
	if strings.ContainsAny(glob, "＊") || strings.Contains(glob, "／*") {
		mistakes = append(mistakes, wideSign(strings.TrimLeftFunc(glob, func(r rune) bool { return r != '＊' && r != '／' })))
	}
	if at := strings.IndexFunc(glob, func(r rune) bool { return r == '\u200B' || r == '\u2060' || r == '\uFEFF' }); at >= 0 {
		mistakes = append(mistakes, oddSpace(glob[at:]))
	}
	// A comma may be part of a name, but hardly after a wildcard or an extension.
	if regexp.MustCompile(`(\*|\.[[:alnum:]]+)(,|、)`).MatchString(regexp.MustCompile(`\{.*\}|\[.*\]`).ReplaceAllString(glob, "")) {
		mistakes = append(mistakes, list())
	}
	return mistakes
}

func wrapped(s string) mistake {
	first, size := utf8.DecodeRuneInString(s)
	last, _ := utf8.DecodeLastRuneInString(s[size:])
	if strings.ContainsRune(wrappingMarks, first) && strings.ContainsRune(wrappingMarks, last) {
		return quoteMark(first)
	}
	return mistake{}
}

func edgeMark(word string) mistake {
	first, _ := utf8.DecodeRuneInString(word)
	last, _ := utf8.DecodeLastRuneInString(word)
	for _, r := range []rune{first, last} {
		if strings.ContainsRune(wrappingMarks, r) {
			return quoteMark(r)
		}
	}
	return mistake{}
}

func quoteMark(r rune) mistake {
	return mistake{
		lang.Msg("the mark %s is read as part of the pattern", string(r)),
		lang.Msg("use 'straight quotes' or none; if the mark is meant, put it in brackets: [%s]", string(r)),
	}
}

func oddSpace(s string) mistake {
	for _, r := range s {
		if r > unicode.MaxASCII && (unicode.IsSpace(r) || unicode.Is(unicode.Cf, r)) {
			return mistake{lang.Msg("it has the invisible character %U", r), lang.Msg("type it again, with ordinary spaces")}
		}
	}
	return mistake{}
}

// falseDash finds a flag that starts with some other dash than the hyphen.
func falseDash(word string) mistake {
	name := strings.TrimLeft(word, dashes+"-")
	if lead := strings.Trim(word[:len(word)-len(name)], "-"); lead != "" && name != "" && scan.IsAlphanumeric(name[0]) {
		return mistake{lang.Msg("%s is not a hyphen", lead), lang.Msg("write -%s or --%s", name, name)}
	}
	return mistake{}
}

// wideSign finds the full-width form of an ASCII character.
func wideSign(s string) mistake {
	const offset = '！' - '!'
	for _, r := range s {
		if '！' <= r && r <= '～' {
			return mistake{lang.Msg("%s is a full-width character", string(r)), lang.Msg("write %s", string(r-offset))}
		}
	}
	return mistake{}
}

func prompt(sign string) mistake {
	return mistake{lang.Msg("it starts with %s, like a shell's prompt", sign), lang.Msg("start with the program's name")}
}

func list() mistake {
	return mistake{lang.Msg("it is a list, and is read as one pattern"), lang.Msg("give each its own entry, starting with -")}
}
