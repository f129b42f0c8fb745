package powershell

import (
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/programs"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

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

// parameterOf spells an entry of a table as the words that it stands for when the table is splatted.
func parameterOf(key string, value object) []object {
	if truth := value.items; len(truth) == 1 && scan.InList("true false", truth[0]) {
		return []object{{items: []string{"-" + key + ":" + truth[0]}, bare: true}}
	}
	return []object{{items: []string{"-" + key}, bare: true}, value}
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
