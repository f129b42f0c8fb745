package powershell

import (
	"strings"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// value reads one word, string, variable, group or block. It always consumes something.
func (p *reader) value() object {
	p.Spend(sim.Words, 1)
	var value object
	switch {
	case p.Take("@'"):
		return objectOf(p.hereString("'@"))
	case p.Take(`@"`):
		inner := reader{Cursor: scan.Cursor{Rest: p.hereString(`"@`)}, Shell: p.Shell, Interpreter: p.Interpreter}
		inner.source = inner.Rest
		return objectOf(inner.expandable(""))
	case p.Take("@{"):
		return p.group("}", true)
	case p.Take("{"):
		return p.group("}", false)
	case p.Take("@(") || p.Take("$(") || p.Take("("):
		value = p.group(")", false)
	case p.at("["):
		value = p.staticCall()
	case p.Take("$") || len(p.Rest) > 1 && scan.IsLetter(p.Rest[1]) && p.Take("@"):
		value = p.variableValue()
	case p.at(`'"`):
		value = objectOf(p.quoted())
	default:
		return p.bareWord()
	}
	if value = p.members(value); p.Rest != "" && !p.at(wordEnds+"=+") {
		return objectOf(value.text() + p.bareWord().text()) // as in $dir\name
	}
	return value
}

const wordEnds = " \t\r\n;|&(){},>"

// group reads up to a closing bracket. The value of a table is its source, so that `content` patterns see what it
// holds.
func (p *reader) group(closer string, data bool) object {
	was, outer, start := p.data, p.entries, p.Rest
	p.data, p.entries = data, nil
	value := p.statements(closer, objectOf(scan.Unknown))
	if data {
		value = object{items: []string{"@{" + start[:len(start)-len(p.Rest)]}, splat: p.entries}
	}
	p.data, p.entries = was, outer
	return value
}

func (p *reader) bareWord() object {
	var word strings.Builder
	bare := true
	for first := true; p.Rest != "" && (first || !p.at(wordEnds)); first = false {
		switch {
		case p.at(`'"`):
			bare = bare && strings.HasSuffix(word.String(), ":")
			word.WriteString(p.quoted())
		case strings.HasPrefix(p.Rest, "`\n") && !first:
			return object{items: []string{word.String()}, bare: bare}
		case p.Take("`"):
			word.WriteString(p.Next(1))
		case p.Take("$"):
			word.WriteString(p.dollar())
		default:
			word.WriteString(p.Next(1))
		}
	}
	return object{items: []string{word.String()}, bare: bare}
}

func (p *reader) quoted() string {
	if p.Take(`"`) {
		return p.expandable(`"`)
	}
	var text strings.Builder
	for p.Take("'") {
		if text.WriteString(p.Until("'")); !p.Take("'") {
			p.fail("missing '")
		} else if p.at("'") {
			text.WriteByte('\'')
		}
	}
	return text.String()
}

// expandable reads the inside of double quotes.
func (p *reader) expandable(closer string) string {
	var text strings.Builder
	for {
		switch text.WriteString(p.Until("`$" + closer)); {
		case p.Take("`"):
			char := p.Next(1)
			if i := strings.Index("nrt", char); i >= 0 && char != "" {
				char = "\n\r\t"[i : i+1]
			}
			text.WriteString(char)
		case p.Take("$"):
			text.WriteString(p.dollar())
		case closer != "" && p.Take(closer+closer):
			text.WriteString(closer)
		case p.Take(closer):
			return text.String()
		default:
			p.fail("missing " + closer)
			return text.String()
		}
	}
}

func (p *reader) hereString(closer string) string {
	p.Until("\n")
	body, rest, closed := strings.Cut(p.Rest, "\n"+closer)
	if p.Rest = rest; !closed {
		p.fail("missing " + closer)
	}
	return strings.TrimSuffix(strings.TrimPrefix(body, "\n"), "\r")
}

// dollar reads what follows a $ inside a word or a string.
func (p *reader) dollar() string {
	if p.Take("(") {
		return p.group(")", false).text()
	}
	return p.variableValue().text()
}

func (p *reader) variableValue() object {
	name := p.Span(scan.NameCharacters)
	if name == "" && p.Take("{") {
		name = p.Delimited("}")
	}
	var value object
	switch key := strings.Replace(strings.ToLower(name), "psitem", "_", 1); {
	case key == "":
		return objectOf("$")
	case key == "null":
	case key == "true" || key == "false":
		value = objectOf(key)
	case key == "home" || key == "pwd" || strings.HasPrefix(key, "env:"):
		value = objectOf(p.Variable(strings.ToUpper(strings.TrimPrefix(key, "env:"))))
	default:
		var ok bool
		if value, ok = p.variables[key]; !ok {
			value = objectOf(scan.Unknown)
		}
	}
	for _, item := range value.items {
		p.Spend(sim.Size, len(item)+1)
	}
	return value
}

func (p *reader) assignVariable(name string, value object) {
	key := strings.ToLower(name)
	if name, ok := strings.CutPrefix(key, "env:"); ok {
		p.Set(strings.ToUpper(name), value.text())
		p.Export(strings.ToUpper(name))
		return
	}
	if p.variables == nil {
		p.variables = map[string]object{}
	}
	value.bare = false
	p.variables[key] = value
}

// members reads what follows a value, as in (Get-Content a).Replace('b', 'c').
func (p *reader) members(value object) object {
	for len(p.Rest) > 1 && p.Rest[0] == '.' && scan.IsLetter(p.Rest[1]) {
		p.Next(1)
		name := strings.ToLower(p.Span(scan.NameCharacters))
		if !p.Take("(") {
			if name != "path" && name != "fullname" {
				value = objectOf(scan.Unknown)
			}
			continue
		}
		switch args := p.group(")", false).texts(); {
		case name == "replace" && len(args) == 2 && scan.IsKnown(args[0]):
			value = streamOf(value.lines().Filter(func(text string) string { return sim.ReplaceFixed(text, sim.Word{Text: args[0]}, args[1], true) }))
		case name == "delete":
			p.Remove(p.WindowsName(value.text()), len(args) > 0)
			value = streamOf(p.MarkUnforeseen())
		case scan.InList("trim trimend trimstart tostring", name):
		default:
			value = streamOf(p.MarkUnforeseen())
		}
	}
	return value
}
