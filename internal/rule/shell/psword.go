package shell

import "strings"

const psNameCharacters = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_:" + digits

// value reads one word, string, variable, group or block. It always takes something.
func (p *psReader) value() psValue {
	p.spend(Words, 1)
	var value psValue
	switch {
	case p.take("@'"):
		return psText(p.hereString("'@"))
	case p.take(`@"`):
		inner := psReader{cursor: cursor{rest: p.hereString(`"@`)}, scope: p.scope}
		inner.source = inner.rest
		return psText(inner.expandable(""))
	case p.take("@{"):
		return p.group("}", true)
	case p.take("{"):
		return p.group("}", false)
	case p.take("@(") || p.take("$(") || p.take("("):
		value = p.group(")", false)
	case p.at("["):
		value = p.staticCall()
	case p.take("$") || len(p.rest) > 1 && isLetter(p.rest[1]) && p.take("@"):
		value = p.variableValue()
	case p.at(`'"`):
		value = psText(p.quoted())
	default:
		return p.bareWord()
	}
	if value = p.members(value); p.rest != "" && !p.at(psWordEnds+"=+") {
		return psText(value.text() + p.bareWord().text()) // as in $dir\name
	}
	return value
}

const psWordEnds = " \t\r\n;|&(){},>"

// group reads up to a closing bracket. The source of a table stands for it, so that `content` sees what it holds.
func (p *psReader) group(closer string, data bool) psValue {
	was, outer, start := p.data, p.entries, p.rest
	p.data, p.entries = data, nil
	value := p.statements(closer, psText(Unknown))
	if data {
		value = psValue{items: []string{"@{" + start[:len(start)-len(p.rest)]}, splat: p.entries}
	}
	p.data, p.entries = was, outer
	return value
}

func (p *psReader) bareWord() psValue {
	var word strings.Builder
	bare := true
	for first := true; p.rest != "" && (first || !p.at(psWordEnds)); first = false {
		switch {
		case p.at(`'"`):
			bare = bare && strings.HasSuffix(word.String(), ":")
			word.WriteString(p.quoted())
		case strings.HasPrefix(p.rest, "`\n") && !first:
			return psValue{items: []string{word.String()}, bare: bare}
		case p.take("`"):
			word.WriteString(p.next(1))
		case p.take("$"):
			word.WriteString(p.dollar())
		default:
			word.WriteString(p.next(1))
		}
	}
	return psValue{items: []string{word.String()}, bare: bare}
}

func (p *psReader) quoted() string {
	if p.take(`"`) {
		return p.expandable(`"`)
	}
	var text strings.Builder
	for p.take("'") {
		if text.WriteString(p.until("'")); !p.take("'") {
			p.fail("missing '")
		} else if p.at("'") {
			text.WriteByte('\'')
		}
	}
	return text.String()
}

// expandable reads the inside of double quotes.
func (p *psReader) expandable(closer string) string {
	var text strings.Builder
	for {
		switch text.WriteString(p.until("`$" + closer)); {
		case p.take("`"):
			char := p.next(1)
			if i := strings.Index("nrt", char); i >= 0 && char != "" {
				char = "\n\r\t"[i : i+1]
			}
			text.WriteString(char)
		case p.take("$"):
			text.WriteString(p.dollar())
		case closer != "" && p.take(closer+closer):
			text.WriteString(closer)
		case p.take(closer):
			return text.String()
		default:
			p.fail("missing " + closer)
			return text.String()
		}
	}
}

func (p *psReader) hereString(closer string) string {
	p.until("\n")
	body, rest, closed := strings.Cut(p.rest, "\n"+closer)
	if p.rest = rest; !closed {
		p.fail("missing " + closer)
	}
	return strings.TrimSuffix(strings.TrimPrefix(body, "\n"), "\r")
}

// dollar reads what follows a $ inside a word or a string.
func (p *psReader) dollar() string {
	if p.take("(") {
		return p.group(")", false).text()
	}
	return p.variableValue().text()
}

func (p *psReader) variableValue() psValue {
	name := p.span(psNameCharacters)
	if name == "" && p.take("{") {
		name = p.delimited("}")
	}
	var value psValue
	switch key := strings.Replace(strings.ToLower(name), "psitem", "_", 1); {
	case key == "":
		return psText("$")
	case key == "null":
	case key == "true" || key == "false":
		value = psText(key)
	case key == "home" || key == "pwd" || strings.HasPrefix(key, "env:"):
		value = psText(p.variable(strings.ToUpper(strings.TrimPrefix(key, "env:"))))
	default:
		var ok bool
		if value, ok = p.psVars[key]; !ok {
			value = psText(Unknown)
		}
	}
	for _, item := range value.items {
		p.spend(Size, len(item)+1)
	}
	return value
}

func (p *psReader) assignVariable(name string, value psValue) {
	key := strings.ToLower(name)
	if name, ok := strings.CutPrefix(key, "env:"); ok {
		p.set(strings.ToUpper(name), value.text())
		p.export(strings.ToUpper(name))
		return
	}
	if p.psVars == nil {
		p.psVars = map[string]psValue{}
	}
	value.bare = false
	p.psVars[key] = value
}

// members reads what follows a value, as in (Get-Content a).Replace('b', 'c').
func (p *psReader) members(value psValue) psValue {
	for len(p.rest) > 1 && p.rest[0] == '.' && isLetter(p.rest[1]) {
		p.next(1)
		name := strings.ToLower(p.span(psNameCharacters))
		if !p.take("(") {
			if name != "path" && name != "fullname" {
				value = psText(Unknown)
			}
			continue
		}
		switch args := p.group(")", false).texts(); {
		case name == "replace" && len(args) == 2 && known(args[0]):
			value = psStream(value.lines().through(func(text string) string { return replaced(text, word{text: args[0]}, args[1], true) }))
		case name == "delete":
			p.remove(p.windowsName(value.text()), len(args) > 0)
			value = psStream(p.unforeseen())
		case listed("trim trimend trimstart tostring", name):
		default:
			value = psStream(p.unforeseen())
		}
	}
	return value
}

// windowsName reads a path as PowerShell and cmd do on any system.
func (sc *scope) windowsName(name string) string {
	name = strings.ReplaceAll(name, `\`, "/")
	if name == "~" || strings.HasPrefix(name, "~/") {
		return sc.variable("HOME") + name[1:]
	}
	return name
}
