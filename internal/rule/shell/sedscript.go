package shell

import (
	"regexp"
	"strconv"
	"strings"

	"ringi/internal/base/text"
)

type regexpSyntax uint8

const (
	basicSyntax regexpSyntax = iota
	extendedSyntax
	perlSyntax
)

type sedParser struct {
	cursor
	syntax regexpSyntax
	latest *regexp.Regexp // what an empty pattern stands for

	editor  editor
	inexact bool // the script is read to its end, but what it makes of a text is not known
}

// parseSed reads a script. It is false unless its commands are s, a, i, c, d, p, q, w and { },
// but it reads on past the others, for the files that the script names.
func parseSed(script string, extended bool) (editor, bool) {
	p := sedParser{cursor: cursor{rest: script}}
	if extended {
		p.syntax = extendedSyntax
	}
	e := &p.editor
	var open []int
	for p.span(" \t\n;"); p.rest != "" && !p.failed; p.span(" \t\n;") {
		if last := len(open) - 1; last >= 0 && p.take("}") {
			e.steps[open[last]].blockEnd, open = len(e.steps), open[:last]
			continue
		}
		step := p.step()
		if step.verb == '{' {
			open = append(open, len(e.steps))
		}
		e.steps = append(e.steps, step)
	}
	return *e, !p.failed && !p.inexact && len(open) == 0
}

func (p *sedParser) step() editStep {
	var step editStep
	if step.from = p.address(); step.from != nil && p.take(",") {
		step.to = p.address()
	}
	step.negated = strings.Contains(p.span(" !"), "!")
	switch verb := p.next(1); verb {
	case "s":
		if p.substitution(&step); p.take("w") {
			p.editor.writes = append(p.editor.writes, p.fileName())
		}
	case "w", "W":
		p.editor.writes = append(p.editor.writes, p.fileName())
	case "r", "R":
		p.editor.reads, p.inexact = append(p.editor.reads, p.fileName()), true
	case "#":
		p.until("\n")
	case "y":
		closer := p.next(1)
		p.delimited(closer)
		p.delimited(closer)
		p.inexact = true
	case "n", "N", "g", "G", "h", "H", "x", "D", "P", "Q", "l", "z", "=", "b", "t", "T", ":":
		p.until(";\n}")
		p.inexact = true
	case "a", "i", "c":
		step.verb, step.text = verb[0], p.insertedText()
	case "d", "p", "q", "{":
		step.verb = verb[0]
	default:
		p.failed = true
	}
	return step
}

// fileName takes the rest of the line, semicolons and all.
func (p *sedParser) fileName() string { return strings.TrimLeft(p.until("\n"), " \t") }

func (p *sedParser) address() *address {
	if number := p.span(digits); number != "" {
		line, _ := strconv.Atoi(number)
		p.failed = p.failed || line == 0
		return &address{line: line}
	}
	closer := "/"
	switch {
	case p.take("$"):
		return &address{}
	case p.take(`\`):
		closer = p.next(1)
	case !p.take("/"):
		return nil
	}
	pattern := p.delimited(closer)
	return &address{pattern: p.compile(pattern, closer, p.span("I"))}
}

func (p *sedParser) insertedText() string {
	if p.span(" \t"); !p.take("\\\n") {
		p.take(`\`)
	}
	p.rest += "\n"
	return rewriteEscapes(p.delimited("\n"), controlEscape)
}

func controlEscape(rest string) (string, int) {
	if i := strings.IndexByte("ntr", rest[0]); i >= 0 {
		return "\n\t\r"[i : i+1], 1
	}
	return rest[:1], 1
}

func (p *sedParser) substitution(step *editStep) {
	closer := p.next(1)
	brackets := p.syntax == perlSyntax && closer == "{"
	if brackets {
		closer = "}"
	}
	pattern := p.delimited(closer)
	if brackets && !p.take("{") {
		p.failed = true
	}
	replacement, flags := p.delimited(closer), p.span(digits+"gpiIms")
	step.verb, step.pattern, step.text = 's', p.compile(pattern, closer, flags), p.template(replacement)
	step.global, step.prints = strings.Contains(flags, "g"), strings.Contains(flags, "p")
	step.nth, _ = strconv.Atoi(strings.Trim(flags, "gpiIms"))
	step.nth = max(step.nth, 1)
}

// template turns a replacement into the form of [regexp.Regexp.Expand].
func (p *sedParser) template(replacement string) string {
	var out strings.Builder
	perl := p.syntax == perlSyntax
	for c := (cursor{rest: replacement}); c.rest != ""; {
		switch char := c.next(1); {
		case char == `\` && c.rest != "" && isDigit(c.rest[0]):
			out.WriteString("${" + c.next(1) + "}")
		case char == `\` && c.rest != "":
			p.inexact = p.inexact || strings.ContainsAny(c.rest[:1], "ULulEx")
			meaning, _ := controlEscape(c.next(1))
			out.WriteString(strings.ReplaceAll(meaning, "$", "$$"))
		case char == "&" && !perl, char == "$" && perl && c.take("&"):
			out.WriteString("${0}")
		case char == "$" && perl:
			braced, group := c.take("{"), c.span(digits)
			p.failed = p.failed || group == "" || braced && !c.take("}")
			out.WriteString("${" + group + "}")
		default:
			out.WriteString(strings.ReplaceAll(char, "$", "$$"))
		}
	}
	return out.String()
}

func (p *sedParser) compile(pattern, closer, flags string) *regexp.Regexp {
	if pattern == "" || p.failed {
		p.failed = p.failed || p.latest == nil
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
	if err != nil || !known(pattern) || p.syntax == perlSyntax && strings.HasSuffix(pattern, `\n`) {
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
	for c := (cursor{rest: pattern}); c.rest != ""; {
		atStart := out.Len() == 0 || strings.HasSuffix(out.String(), "(") && !strings.HasSuffix(out.String(), `\(`) || strings.HasSuffix(out.String(), "|")
		char := c.next(1)
		switch {
		case char == "[":
			out.WriteString("[" + c.span("^") + strings.ReplaceAll(c.span("]"), "]", `\]`) + bracketBody(&c))
		case char == `\`:
			out.WriteString(posixEscape(c.next(1), closer, extended))
		case !extended && (strings.Contains(swapped, char) || char == "*" && atStart || char == "^" && !atStart ||
			char == "$" && c.rest != "" && !strings.HasPrefix(c.rest, `\)`) && !strings.HasPrefix(c.rest, `\|`)):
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
func bracketBody(c *cursor) string {
	var body strings.Builder
	for c.rest != "" {
		switch {
		case c.take("]"):
			return body.String() + "]"
		case strings.HasPrefix(c.rest, "[:"):
			body.WriteString(c.until("]") + c.next(1))
		case c.take(`\n`):
			body.WriteByte('\n')
		case c.take(`\t`):
			body.WriteByte('\t')
		default:
			body.WriteString(text.BackslashBefore(c.next(1), `\[`))
		}
	}
	return body.String()
}

// parsePerl reads a one-liner that is nothing but substitutions.
func parsePerl(script string) (editor, bool) {
	p := sedParser{cursor: cursor{rest: script}, syntax: perlSyntax}
	var e editor
	for p.span(" \n;"); !p.failed && p.take("s"); p.span(" \n;") {
		var step editStep
		p.substitution(&step)
		e.steps = append(e.steps, step)
	}
	return e, !p.failed && !p.inexact && p.rest == ""
}
