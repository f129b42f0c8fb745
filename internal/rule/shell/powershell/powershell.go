// Package powershell reads the ordinary forms of PowerShell and models its cmdlets. It hands every other command
// to package programs.
package powershell

import (
	"strings"

	"ringi/internal/base/text"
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
