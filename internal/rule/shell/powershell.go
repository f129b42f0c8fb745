package shell

import (
	"slices"
	"strings"

	"ringi/internal/base/text"
)

// A psReader goes through PowerShell's ordinary forms. It reads each block where it stands, as if it ran there.
type psReader struct {
	cursor
	*scope
	source string
	data   bool // inside @{ }, where a bare word is a key and not a command

	entries []psValue // of that table, so far
}

// A psValue is what an expression or a command gives: strings, or a stream of lines.
type psValue struct {
	items    []string
	stream   content
	streamed bool
	splat    []psValue // of a table: its keys as parameters, each with its value
	bare     bool      // a word with no quotes, which may be a parameter or an operator
}

func psText(items ...string) psValue { return psValue{items: items} }
func psStream(lines content) psValue { return psValue{stream: lines, streamed: true} }

func (v psValue) texts() []string {
	if v.streamed {
		return []string{strings.TrimRight(v.stream.typed(), "\r\n")}
	}
	return v.items
}

// elements are what a loop or a pipe takes one by one.
func (v psValue) elements() []string {
	if v.streamed {
		return strings.FieldsFunc(v.stream.typed(), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	return v.items
}

func (v psValue) text() string { return strings.Join(v.texts(), " ") }

func (v psValue) lines() content {
	if v.streamed || len(v.items) == 0 {
		return v.stream
	}
	return literal(strings.Join(v.items, "\n") + "\n")
}

func (sc *scope) powerShell(source string, stdin content) content {
	sc.spend(Size, len(source))
	source = psPunctuation(source)
	p := &psReader{cursor: cursor{rest: source}, scope: sc, source: source}
	return p.statements("", psStream(stdin)).lines()
}

// psPunctuation straightens the quotes and dashes of a word processor, which PowerShell takes for its own.
// Beside straight quotes they are likelier to be text.
func psPunctuation(source string) string {
	if strings.ContainsAny(source, `'"`) || !strings.ContainsAny(source, "“”‘’–—") {
		return source
	}
	return strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", " –", " -", " —", " -").Replace(source)
}

func (p *psReader) fail(problem string) {
	if !p.failed {
		p.misread(p.source, &SyntaxError{Line: text.LineAt(p.source, len(p.source)-len(p.rest)), Problem: problem})
	}
	p.failed, p.rest = true, ""
}

// skip passes over blanks, comments, continued lines, and the characters of a set.
func (p *psReader) skip(set string) {
	for {
		switch p.span(" \t\r" + set); {
		case p.take("`\n") || p.take("`\r\n"):
		case p.take("<#"):
			_, p.rest, _ = strings.Cut(p.rest, "#>")
		case p.take("#"):
			p.until("\n")
		default:
			return
		}
	}
}

func (p *psReader) at(set string) bool { return p.rest != "" && strings.IndexByte(set, p.rest[0]) >= 0 }

// statements reads up to a closing bracket, or to the end if there is none.
func (p *psReader) statements(closer string, input psValue) psValue {
	defer p.nest()()
	var values []psValue
	for p.skip("\n;"); p.rest != "" && !p.at(")}"); p.skip("\n;") {
		values = append(values, p.statement(input))
		_ = p.take("&&") || p.take("||") || p.take("&")
	}
	if closer == "" && p.rest != "" {
		p.fail("unexpected " + p.rest[:1])
	} else if !p.take(closer) {
		p.fail("missing " + closer)
	}
	if len(values) == 1 {
		return values[0]
	}
	var out []content
	for _, v := range values {
		out = append(out, v.lines())
	}
	return psStream(concat(out...))
}

func (p *psReader) statement(input psValue) psValue {
	p.spend(Commands, 1)
	if name, appends, ok := p.assignment(); ok {
		defer p.nest()()
		value := p.statement(input)
		if appends { // to a string or to a list, so what stands between the two is not known
			value = psStream(concat(p.psVars[strings.ToLower(name)].lines(), unknownText(), value.lines()))
		}
		p.assignVariable(name, value)
		return psValue{}
	}
	value := p.element(input)
	for !strings.HasPrefix(p.rest, "||") && p.take("|") {
		p.skip("\n")
		value = p.element(value)
	}
	return value
}

// assignment takes the `[type]$name =` at the start of a statement, if there is one.
// Of `$a, $b =` and `$a.b =`, the name is one that no variable has.
func (p *psReader) assignment() (name string, appends, ok bool) {
	ahead := p.cursor
	if ahead.take("[") {
		ahead.span(psNameCharacters + ".[]")
		ahead.span(" ")
	}
	if !ahead.take("$") {
		return "", false, false
	}
	name = strings.TrimSpace(ahead.span(psNameCharacters + "$.,[]' \t"))
	if appends = ahead.take("+"); !ahead.take("=") {
		return "", false, false
	}
	p.cursor = ahead
	p.skip("\n")
	return name, appends, true
}

const psKeywords = "if elseif else for foreach while do until try catch finally function filter switch param begin process end trap"

// element reads one stage of a pipeline.
func (p *psReader) element(input psValue) psValue {
	ahead := p.cursor
	keyword := strings.ToLower(ahead.until(" \t\r\n({;|"))
	switch ahead.span(" \t\r\n"); {
	case p.data:
	case listed("% foreach foreach-object", keyword) && strings.HasPrefix(ahead.rest, "{"):
		p.cursor = ahead
		return p.forEachObject(input)
	case listed(psKeywords, keyword):
		p.cursor = ahead
		return p.compound(keyword)
	}
	invoked := !strings.HasPrefix(p.rest, "&&") && p.take("&") || p.take(". ") || keyword == "return" && p.take(p.rest[:len(keyword)])
	p.skip("")
	isCommand := !p.data && !p.at("{") && (invoked && keyword != "return" || !p.at(`$('"@[-+!,`) && strings.Trim(keyword, digits+".") != "")
	values, s := p.arguments()
	var value psValue
	switch {
	case len(values) == 0:
	case p.data && len(values) > 2 && values[1].text() == "=":
		p.entries = append(p.entries, parameterOf(values[0].text(), psExpression(values[2:]))...)
	case isCommand:
		value = p.command(values, input)
	default:
		value = psExpression(values)
	}
	if len(s.files) == 0 {
		return value
	}
	return psStream(p.deliver(s, value.lines()))
}

// parameterOf spells an entry of a table as the words that it stands for when the table is splatted.
func parameterOf(key string, value psValue) []psValue {
	if truth := value.items; len(truth) == 1 && listed("true false", truth[0]) {
		return []psValue{{items: []string{"-" + key + ":" + truth[0]}, bare: true}}
	}
	return []psValue{{items: []string{"-" + key}, bare: true}, value}
}

// compound reads what follows a keyword, up to the end of its block.
func (p *psReader) compound(keyword string) psValue {
	if ahead := p.cursor; keyword == "foreach" && ahead.take("($") {
		name := ahead.span(psNameCharacters)
		if ahead.span(" "); strings.EqualFold(ahead.next(3), "in ") {
			p.cursor = ahead
			return p.foreach(name)
		}
	}
	for p.skip("\n"); p.rest != "" && !p.at(";)}|&<>"); p.skip("") {
		block := p.at("{")
		if p.value(); block {
			break
		}
		if p.skip(""); p.at("\n") && !strings.HasPrefix(strings.TrimLeft(p.rest, " \t\r\n"), "{") {
			break
		}
		p.skip("\n")
	}
	return psText(Unknown)
}

func (p *psReader) foreach(name string) psValue {
	items := p.statements(")", psValue{}).elements()
	p.skip("\n")
	return p.repeat(name, items)
}

// forEachObject reads the block of a ForEach-Object. The lines of a file go through it all at once.
func (p *psReader) forEachObject(input psValue) psValue {
	outer, had := p.psVars["_"]
	var value psValue
	if input.stream.onDisk {
		p.assignVariable("_", input)
		value = p.value()
	} else {
		value = p.repeat("_", input.elements())
	}
	if p.psVars["_"] = outer; !had {
		delete(p.psVars, "_")
	}
	if more, s := p.arguments(); len(more) > 0 || len(s.files) > 0 {
		return psStream(p.deliver(s, unless(len(more) > 0, value.lines())))
	}
	return value
}

// repeat reads the block at hand once for each item.
func (p *psReader) repeat(name string, items []string) psValue {
	body := p.cursor
	return psStream(p.unroll(items, func(item string) content {
		p.cursor = body
		p.assignVariable(name, psText(item))
		out := p.value().lines()
		p.spend(Size, len(body.rest)-len(p.rest))
		return out
	}))
}

// arguments reads the values and the redirects of one stage.
func (p *psReader) arguments() ([]psValue, streams) {
	var values []psValue
	var s streams
	for p.skip(""); p.rest != "" && !p.at("\n;|&)}"); p.skip("") {
		if p.redirection(&s) {
			continue
		}
		splats := p.at("@") && len(p.rest) > 1 && isLetter(p.rest[1])
		if value := p.list(); splats && value.splat != nil {
			p.spend(Words, len(value.splat))
			values = append(values, value.splat...)
		} else {
			values = append(values, value)
		}
	}
	return values, s
}

func (p *psReader) redirection(s *streams) bool {
	ahead := p.cursor
	number := ahead.span("123456*")
	if !ahead.take(">") {
		return false
	}
	appends := ahead.take(">")
	if p.cursor = ahead; p.take("&") {
		p.span(digits)
		return true
	}
	p.skip("")
	target := "/dev/null"
	if name := p.value().text(); name != "" && !strings.EqualFold(name, "nul") {
		target = p.aim(p.windowsName(name))
	}
	s.send(target, appends, listed("1 *", number) || number == "")
	return true
}

// list reads values with commas between them.
func (p *psReader) list() psValue {
	value := p.value()
	if p.skip(""); !p.at(",") {
		return value
	}
	items := slices.Clone(value.texts())
	for ; p.take(","); p.skip("") {
		p.skip("\n")
		items = append(items, p.value().texts()...)
	}
	return psText(items...)
}

// psExpression knows a lone value, strings joined by +, and -replace.
func psExpression(values []psValue) psValue {
	value := values[0]
	for values = values[1:]; len(values) > 0; values = values[2:] {
		if len(values) < 2 {
			return psText(Unknown)
		}
		switch operator, right := strings.ToLower(values[0].text()), values[1]; operator {
		case "+":
			pieces := []string{value.text(), right.text()}
			for ; len(values) >= 4 && values[2].text() == "+"; values = values[2:] {
				pieces = append(pieces, values[3].text())
			}
			value = psText(text.Clip(strings.Join(pieces, ""), maxText))
		case "-replace", "-ireplace", "-creplace":
			value = psReplace(value, append(right.texts(), "", ""), operator == "-creplace")
		default:
			return psText(Unknown)
		}
	}
	return value
}

func psReplace(value psValue, operands []string, exactCase bool) psValue {
	p := sedParser{syntax: perlSyntax}
	flags := "i"
	if exactCase {
		flags = ""
	}
	step := editStep{verb: 's', nth: 1, global: true, pattern: p.compile(operands[0], "", flags), text: p.template(text.BackslashBefore(operands[1], `\`))}
	return psStream(unless(p.failed, value.lines().through(editor{steps: []editStep{step}}.apply)))
}
