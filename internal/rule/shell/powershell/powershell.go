// Package powershell reads the ordinary forms of PowerShell and models its cmdlets. It hands every other command
// to package programs.
package powershell

import (
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/programs"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A reader parses and evaluates PowerShell in one pass. It reads each block where it is written, as if it ran
// there.
type reader struct {
	scan.Cursor
	*sim.Shell
	*Interpreter
	source string
	data   bool // inside @{ }, where a bare word is a key and not a command

	entries []object // of that table, so far
}

// An object is the value of an expression or a command: some strings, or a stream of lines.
type object struct {
	items    []string
	stream   sim.Content
	streamed bool
	splat    []object // of a table: its keys as parameters, each with its value
	bare     bool     // a word with no quotes, which may be a parameter or an operator
}

func objectOf(items ...string) object { return object{items: items} }

func streamOf(lines sim.Content) object { return object{stream: lines, streamed: true} }

func (v object) texts() []string {
	if v.streamed {
		return []string{strings.TrimRight(v.stream.InlineText(), "\r\n")}
	}
	return v.items
}

// elements are what a loop or a pipe takes one by one.
func (v object) elements() []string {
	if v.streamed {
		return strings.FieldsFunc(v.stream.InlineText(), func(r rune) bool { return r == '\n' || r == '\r' })
	}
	return v.items
}

func (v object) text() string { return strings.Join(v.texts(), " ") }

func (v object) lines() sim.Content {
	if v.streamed || len(v.items) == 0 {
		return v.stream
	}
	return sim.Literal(strings.Join(v.items, "\n") + "\n")
}

// An Interpreter reads PowerShell. It holds the variables that one command line has set. The zero value is ready to use.
type Interpreter struct {
	variables map[string]object
}

// Interpret reads source as commands of sh, and returns what they print.
func (in *Interpreter) Interpret(sh *sim.Shell, source string, stdin sim.Content) sim.Content {
	sh.Spend(sim.Size, len(source))
	source = straightenPunctuation(source)
	p := &reader{Cursor: scan.Cursor{Rest: source}, Shell: sh, Interpreter: in, source: source}
	return p.statements("", streamOf(stdin)).lines()
}

// straightenPunctuation replaces a word processor's quotes and dashes, which PowerShell accepts as plain ones. If
// the source also has straight quotes, they are probably text and are kept.
func straightenPunctuation(source string) string {
	if strings.ContainsAny(source, `'"`) || !strings.ContainsAny(source, "“”‘’–—") {
		return source
	}
	return strings.NewReplacer("“", `"`, "”", `"`, "‘", "'", "’", "'", " –", " -", " —", " -").Replace(source)
}

func (p *reader) fail(problem string) {
	if !p.Failed {
		p.NoteSyntaxError(p.source, &sim.SyntaxError{Line: text.LineAt(p.source, len(p.source)-len(p.Rest)), Problem: problem})
	}
	p.Failed, p.Rest = true, ""
}

// skip passes over blanks, comments, continued lines, and the characters of a set.
func (p *reader) skip(set string) {
	for {
		switch p.Span(" \t\r" + set); {
		case p.Take("`\n") || p.Take("`\r\n"):
		case p.Take("<#"):
			_, p.Rest, _ = strings.Cut(p.Rest, "#>")
		case p.Take("#"):
			p.Until("\n")
		default:
			return
		}
	}
}

func (p *reader) at(set string) bool { return p.Rest != "" && strings.IndexByte(set, p.Rest[0]) >= 0 }

// statements reads up to a closing bracket, or to the end if there is none.
func (p *reader) statements(closer string, input object) object {
	defer p.Nest()()
	var values []object
	for p.skip("\n;"); p.Rest != "" && !p.at(")}"); p.skip("\n;") {
		values = append(values, p.statement(input))
		_ = p.Take("&&") || p.Take("||") || p.Take("&")
	}
	if closer == "" && p.Rest != "" {
		p.fail("unexpected " + p.Rest[:1])
	} else if !p.Take(closer) {
		p.fail("missing " + closer)
	}
	if len(values) == 1 {
		return values[0]
	}
	var out []sim.Content
	for _, v := range values {
		out = append(out, v.lines())
	}
	return streamOf(sim.Concat(out...))
}

func (p *reader) statement(input object) object {
	p.Spend(sim.Commands, 1)
	if name, appends, ok := p.assignment(); ok {
		defer p.Nest()()
		value := p.statement(input)
		if appends { // to a string or to a list, so what stands between the two is not known
			value = streamOf(sim.Concat(p.variables[strings.ToLower(name)].lines(), sim.UnknownText(), value.lines()))
		}
		p.assignVariable(name, value)
		return object{}
	}
	value := p.element(input)
	for !strings.HasPrefix(p.Rest, "||") && p.Take("|") {
		p.skip("\n")
		value = p.element(value)
	}
	return value
}

// assignment takes the `[type]$name =` at the start of a statement, if there is one.
// Of `$a, $b =` and `$a.b =`, the name is one that no variable has.
func (p *reader) assignment() (name string, appends, ok bool) {
	ahead := p.Cursor
	if ahead.Take("[") {
		ahead.Span(scan.NameCharacters + ".[]")
		ahead.Span(" ")
	}
	if !ahead.Take("$") {
		return "", false, false
	}
	name = strings.TrimSpace(ahead.Span(scan.NameCharacters + "$.,[]' \t"))
	if appends = ahead.Take("+"); !ahead.Take("=") {
		return "", false, false
	}
	p.Cursor = ahead
	p.skip("\n")
	return name, appends, true
}

const keywords = "if elseif else for foreach while do until try catch finally function filter switch param begin process end trap"

// element reads one stage of a pipeline.
func (p *reader) element(input object) object {
	ahead := p.Cursor
	keyword := strings.ToLower(ahead.Until(" \t\r\n({;|"))
	switch ahead.Span(" \t\r\n"); {
	case p.data:
	case scan.InList("% foreach foreach-object", keyword) && strings.HasPrefix(ahead.Rest, "{"):
		p.Cursor = ahead
		return p.forEachObject(input)
	case scan.InList(keywords, keyword):
		p.Cursor = ahead
		return p.compound(keyword)
	}
	invoked := !strings.HasPrefix(p.Rest, "&&") && p.Take("&") || p.Take(". ") || keyword == "return" && p.Take(p.Rest[:len(keyword)])
	p.skip("")
	isCommand := !p.data && !p.at("{") && (invoked && keyword != "return" || !p.at(`$('"@[-+!,`) && strings.Trim(keyword, scan.Digits+".") != "")
	values, s := p.arguments()
	var value object
	switch {
	case len(values) == 0:
	case p.data && len(values) > 2 && values[1].text() == "=":
		p.entries = append(p.entries, parameterOf(values[0].text(), evalExpression(values[2:]))...)
	case isCommand:
		value = p.command(values, input)
	default:
		value = evalExpression(values)
	}
	if len(s.Files) == 0 {
		return value
	}
	return streamOf(p.WriteOutput(s, value.lines()))
}

// parameterOf spells an entry of a table as the words that it stands for when the table is splatted.
func parameterOf(key string, value object) []object {
	if truth := value.items; len(truth) == 1 && scan.InList("true false", truth[0]) {
		return []object{{items: []string{"-" + key + ":" + truth[0]}, bare: true}}
	}
	return []object{{items: []string{"-" + key}, bare: true}, value}
}

// compound reads what follows a keyword, up to the end of its block.
func (p *reader) compound(keyword string) object {
	if ahead := p.Cursor; keyword == "foreach" && ahead.Take("($") {
		name := ahead.Span(scan.NameCharacters)
		if ahead.Span(" "); strings.EqualFold(ahead.Next(3), "in ") {
			p.Cursor = ahead
			return p.foreach(name)
		}
	}
	for p.skip("\n"); p.Rest != "" && !p.at(";)}|&<>"); p.skip("") {
		block := p.at("{")
		if p.value(); block {
			break
		}
		if p.skip(""); p.at("\n") && !strings.HasPrefix(strings.TrimLeft(p.Rest, " \t\r\n"), "{") {
			break
		}
		p.skip("\n")
	}
	return objectOf(scan.Unknown)
}

func (p *reader) foreach(name string) object {
	items := p.statements(")", object{}).elements()
	p.skip("\n")
	return p.repeat(name, items)
}

// forEachObject reads the block of a ForEach-Object. The lines of a file go through it all at once.
func (p *reader) forEachObject(input object) object {
	outer, had := p.variables["_"]
	var value object
	if input.stream.OnDisk {
		p.assignVariable("_", input)
		value = p.value()
	} else {
		value = p.repeat("_", input.elements())
	}
	if p.variables["_"] = outer; !had {
		delete(p.variables, "_")
	}
	if more, s := p.arguments(); len(more) > 0 || len(s.Files) > 0 {
		return streamOf(p.WriteOutput(s, sim.UnknownIf(len(more) > 0, value.lines())))
	}
	return value
}

// repeat reads the block at hand once for each item.
func (p *reader) repeat(name string, items []string) object {
	body := p.Cursor
	return streamOf(p.Unroll(items, func(item string) sim.Content {
		p.Cursor = body
		p.assignVariable(name, objectOf(item))
		out := p.value().lines()
		p.Spend(sim.Size, len(body.Rest)-len(p.Rest))
		return out
	}))
}

// arguments reads the values and the redirects of one stage.
func (p *reader) arguments() ([]object, sim.Streams) {
	var values []object
	var s sim.Streams
	for p.skip(""); p.Rest != "" && !p.at("\n;|&)}"); p.skip("") {
		if p.redirection(&s) {
			continue
		}
		splats := p.at("@") && len(p.Rest) > 1 && scan.IsLetter(p.Rest[1])
		if value := p.list(); splats && value.splat != nil {
			p.Spend(sim.Words, len(value.splat))
			values = append(values, value.splat...)
		} else {
			values = append(values, value)
		}
	}
	return values, s
}

func (p *reader) redirection(s *sim.Streams) bool {
	ahead := p.Cursor
	number := ahead.Span("123456*")
	if !ahead.Take(">") {
		return false
	}
	appends := ahead.Take(">")
	if p.Cursor = ahead; p.Take("&") {
		p.Span(scan.Digits)
		return true
	}
	p.skip("")
	target := "/dev/null"
	if name := p.value().text(); name != "" && !strings.EqualFold(name, "nul") {
		target = p.AbsTarget(p.WindowsName(name))
	}
	s.Send(target, appends, scan.InList("1 *", number) || number == "")
	return true
}

// list reads values with commas between them.
func (p *reader) list() object {
	value := p.value()
	if p.skip(""); !p.at(",") {
		return value
	}
	items := slices.Clone(value.texts())
	for ; p.Take(","); p.skip("") {
		p.skip("\n")
		items = append(items, p.value().texts()...)
	}
	return objectOf(items...)
}

// evalExpression evaluates a single value, strings joined by +, and -replace. Anything else is unknown.
func evalExpression(values []object) object {
	value := values[0]
	for values = values[1:]; len(values) > 0; values = values[2:] {
		if len(values) < 2 {
			return objectOf(scan.Unknown)
		}
		switch operator, right := strings.ToLower(values[0].text()), values[1]; operator {
		case "+":
			pieces := []string{value.text(), right.text()}
			for ; len(values) >= 4 && values[2].text() == "+"; values = values[2:] {
				pieces = append(pieces, values[3].text())
			}
			value = objectOf(text.Clip(strings.Join(pieces, ""), sim.MaxText))
		case "-replace", "-ireplace", "-creplace":
			operands := append(right.texts(), "", "")
			value = streamOf(programs.ReplaceRegexp(value.lines(), operands[0], operands[1], operator == "-creplace"))
		default:
			return objectOf(scan.Unknown)
		}
	}
	return value
}
