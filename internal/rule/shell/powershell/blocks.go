package powershell

import (
	"strings"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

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
