package programs

import (
	"regexp"
	"strconv"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/scan"
)

type regexpSyntax uint8

const (
	basicSyntax regexpSyntax = iota
	extendedSyntax
	perlSyntax
)

type sedParser struct {
	scan.Cursor
	syntax regexpSyntax
	latest *regexp.Regexp // what an empty pattern stands for

	editor  editor
	inexact bool // the script is read to its end, but what it makes of a text is not known
}

// parseSed parses a script. It reports false unless every command is one of s, a, i, c, d, p, q, w and { }. It
// still reads past the others, to find the files that the script names.
func parseSed(script string, extended bool) (editor, bool) {
	p := sedParser{Cursor: scan.Cursor{Rest: script}}
	if extended {
		p.syntax = extendedSyntax
	}
	e := &p.editor
	var open []int
	for p.Span(" \t\n;"); p.Rest != "" && !p.Failed; p.Span(" \t\n;") {
		if last := len(open) - 1; last >= 0 && p.Take("}") {
			e.steps[open[last]].blockEnd, open = len(e.steps), open[:last]
			continue
		}
		step := p.step()
		if step.verb == '{' {
			open = append(open, len(e.steps))
		}
		e.steps = append(e.steps, step)
	}
	return *e, !p.Failed && !p.inexact && len(open) == 0
}

func (p *sedParser) step() editStep {
	var step editStep
	if step.from = p.address(); step.from != nil && p.Take(",") {
		step.to = p.address()
	}
	step.negated = strings.Contains(p.Span(" !"), "!")
	switch verb := p.Next(1); verb {
	case "s":
		if p.substitution(&step); p.Take("w") {
			p.editor.writes = append(p.editor.writes, p.fileName())
		}
	case "w", "W":
		p.editor.writes = append(p.editor.writes, p.fileName())
	case "r", "R":
		p.editor.reads, p.inexact = append(p.editor.reads, p.fileName()), true
	case "#":
		p.Until("\n")
	case "y":
		closer := p.Next(1)
		p.Delimited(closer)
		p.Delimited(closer)
		p.inexact = true
	case "n", "N", "g", "G", "h", "H", "x", "D", "P", "Q", "l", "z", "=", "b", "t", "T", ":":
		p.Until(";\n}")
		p.inexact = true
	case "a", "i", "c":
		step.verb, step.text = verb[0], p.insertedText()
	case "d", "p", "q", "{":
		step.verb = verb[0]
	default:
		p.Failed = true
	}
	return step
}

// fileName takes the rest of the line, semicolons and all.
func (p *sedParser) fileName() string { return strings.TrimLeft(p.Until("\n"), " \t") }

func (p *sedParser) address() *address {
	if number := p.Span(scan.Digits); number != "" {
		line, _ := strconv.Atoi(number)
		p.Failed = p.Failed || line == 0
		return &address{line: line}
	}
	closer := "/"
	switch {
	case p.Take("$"):
		return &address{}
	case p.Take(`\`):
		closer = p.Next(1)
	case !p.Take("/"):
		return nil
	}
	pattern := p.Delimited(closer)
	return &address{pattern: p.compile(pattern, closer, p.Span("I"))}
}

func (p *sedParser) insertedText() string {
	if p.Span(" \t"); !p.Take("\\\n") {
		p.Take(`\`)
	}
	p.Rest += "\n"
	return scan.RewriteEscapes(p.Delimited("\n"), controlEscape)
}

func controlEscape(rest string) (string, int) {
	if i := strings.IndexByte("ntr", rest[0]); i >= 0 {
		return "\n\t\r"[i : i+1], 1
	}
	return rest[:1], 1
}

func (p *sedParser) substitution(step *editStep) {
	closer := p.Next(1)
	brackets := p.syntax == perlSyntax && closer == "{"
	if brackets {
		closer = "}"
	}
	pattern := p.Delimited(closer)
	if brackets && !p.Take("{") {
		p.Failed = true
	}
	replacement, flags := p.Delimited(closer), p.Span(scan.Digits+"gpiIms")
	step.verb, step.pattern, step.text = 's', p.compile(pattern, closer, flags), p.template(replacement)
	step.global, step.prints = strings.Contains(flags, "g"), strings.Contains(flags, "p")
	step.nth, _ = strconv.Atoi(strings.Trim(flags, "gpiIms"))
	step.nth = max(step.nth, 1)
}

// template turns a replacement into the form of [regexp.Regexp.Expand].
func (p *sedParser) template(replacement string) string {
	var out strings.Builder
	perl := p.syntax == perlSyntax
	for c := (scan.Cursor{Rest: replacement}); c.Rest != ""; {
		switch char := c.Next(1); {
		case char == `\` && c.Rest != "" && scan.IsDigit(c.Rest[0]):
			out.WriteString("${" + c.Next(1) + "}")
		case char == `\` && c.Rest != "":
			p.inexact = p.inexact || strings.ContainsAny(c.Rest[:1], "ULulEx")
			meaning, _ := controlEscape(c.Next(1))
			out.WriteString(strings.ReplaceAll(meaning, "$", "$$"))
		case char == "&" && !perl, char == "$" && perl && c.Take("&"):
			out.WriteString("${0}")
		case char == "$" && perl:
			braced, group := c.Take("{"), c.Span(scan.Digits)
			p.Failed = p.Failed || group == "" || braced && !c.Take("}")
			out.WriteString("${" + group + "}")
		default:
			out.WriteString(strings.ReplaceAll(char, "$", "$$"))
		}
	}
	return out.String()
}

func (p *sedParser) compile(pattern, closer, flags string) *regexp.Regexp {
	if pattern == "" || p.Failed {
		p.Failed = p.Failed || p.latest == nil
		return p.latest
	}
	var modes strings.Builder
	for _, mode := range "ims" {
		if strings.ContainsRune(strings.ToLower(flags), mode) {
			modes.WriteString("(?" + string(mode) + ")")
		}
	}
	source := pattern
	if p.syntax != perlSyntax {
		source = fromPOSIX(pattern, closer, p.syntax == extendedSyntax)
	}
	compiled, err := regexp.Compile(modes.String() + source)
	// Perl's lines keep their line breaks, and these do not.
	if err != nil || !scan.IsKnown(pattern) || p.syntax == perlSyntax && strings.HasSuffix(pattern, `\n`) {
		p.inexact = true
		return nil
	}
	if p.latest = compiled; p.syntax != perlSyntax {
		compiled.Longest()
	}
	return compiled
}

// fromPOSIX turns one of sed's regular expressions into RE2.
func fromPOSIX(pattern, closer string, extended bool) string {
	const swapped = "(){}+?|" // in a basic one, these are special only behind a backslash
	var out strings.Builder
	for c := (scan.Cursor{Rest: pattern}); c.Rest != ""; {
		atStart := out.Len() == 0 || strings.HasSuffix(out.String(), "(") && !strings.HasSuffix(out.String(), `\(`) || strings.HasSuffix(out.String(), "|")
		char := c.Next(1)
		switch {
		case char == "[":
			out.WriteString("[" + c.Span("^") + strings.ReplaceAll(c.Span("]"), "]", `\]`) + bracketBody(&c))
		case char == `\`:
			out.WriteString(posixEscape(c.Next(1), closer, extended))
		case !extended && (strings.Contains(swapped, char) || char == "*" && atStart || char == "^" && !atStart ||
			char == "$" && c.Rest != "" && !strings.HasPrefix(c.Rest, `\)`) && !strings.HasPrefix(c.Rest, `\|`)):
			out.WriteString(`\` + char)
		default:
			out.WriteString(char)
		}
	}
	return out.String()
}

func posixEscape(char, closer string, extended bool) string {
	switch {
	case char == closer:
		return regexp.QuoteMeta(char)
	case char == "<" || char == ">":
		return `\b`
	case !extended && strings.ContainsAny(char, "(){}+?|"):
		return char
	}
	return `\` + char
}

// bracketBody takes the rest of a [set], with its closing bracket.
func bracketBody(c *scan.Cursor) string {
	var body strings.Builder
	for c.Rest != "" {
		switch {
		case c.Take("]"):
			return body.String() + "]"
		case strings.HasPrefix(c.Rest, "[:"):
			body.WriteString(c.Until("]") + c.Next(1))
		case c.Take(`\n`):
			body.WriteByte('\n')
		case c.Take(`\t`):
			body.WriteByte('\t')
		default:
			body.WriteString(text.BackslashBefore(c.Next(1), `\[`))
		}
	}
	return body.String()
}

// parsePerl reads a one-liner that is nothing but substitutions.
func parsePerl(script string) (editor, bool) {
	p := sedParser{Cursor: scan.Cursor{Rest: script}, syntax: perlSyntax}
	var e editor
	for p.Span(" \n;"); !p.Failed && p.Take("s"); p.Span(" \n;") {
		var step editStep
		p.substitution(&step)
		e.steps = append(e.steps, step)
	}
	return e, !p.Failed && !p.inexact && p.Rest == ""
}
