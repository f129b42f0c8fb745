package hookify

import (
	"cmp"
	"strings"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// A source is a hookify file, with hookify's defaults filled in.
type source struct {
	name, event, action, tools string
	enabled                    bool
	conditions                 []condition
	message                    string
	unknownKeys                []string
	unescaped                  bool // a value in double quotes was read as YAML reads it
}

// A condition tests one field of a tool call. A rule fires when all of its conditions hold.
type condition struct{ field, operator, pattern string }

// parse reads the front matter line by line, as hookify does. A YAML library would refuse or
// misread the unquoted patterns that hookify's manual recommends, such as `[a-z]+: any`.
func parse(path string, data []byte) (source, error) {
	content, err := text.Decode(path, data)
	if err != nil {
		return source{}, err
	}
	// In hookify an indented fence closes the front matter too, since no value there spans lines.
	doc, err := frontmatter.SplitFunc(content, func(line string) int {
		if frontmatter.IsFence(line) {
			return 0
		}
		return -1
	})
	if err != nil {
		return source{}, &lang.FileError{
			File: path, Line: doc.FenceLine,
			Problem: lang.Msg("there is no front matter"),
			Hint:    lang.Msg("put the keys at the top, between two lines of ---"),
		}
	}
	p := parser{source: source{event: "all", action: "warn", enabled: true}}
	for i, line := range strings.Split(doc.Front, "\n") {
		if trimmed := strings.TrimSpace(line); trimmed != "" && trimmed[0] != '#' && !p.line(line) {
			return source{}, &lang.FileError{
				File: path, Line: doc.FenceLine + 1 + i,
				Problem: lang.Msg("cannot read %q", trimmed),
				Hint:    lang.Msg("write `key: value` on one line; a condition has field, operator and pattern"),
			}
		}
	}
	return p.finish(doc.Body), nil
}

type parser struct {
	source
	pattern      string // the short form of one condition
	inConditions bool
}

func (p *parser) line(line string) bool {
	entry, starts := strings.CutPrefix(strings.TrimSpace(line), "-")
	if !starts && strings.HasPrefix(line, entry) {
		return p.topLevel(entry)
	}
	if !p.inConditions {
		return len(p.unknownKeys) > 0
	}
	if starts {
		p.conditions = append(p.conditions, condition{operator: "regex_match"})
	}
	return len(p.conditions) > 0 && p.conditionKeys(strings.TrimSpace(entry))
}

func (p *parser) topLevel(entry string) bool {
	key, value, ok := p.pair(entry)
	p.inConditions = key == "conditions"
	switch key {
	case "name":
		p.name = value
	case "enabled":
		p.enabled = keyword(value) != "false"
	case "event":
		p.event = keyword(value)
	case "action":
		p.action = keyword(value)
	case "tool_matcher":
		p.tools = value
	case "pattern":
		p.pattern = value
	case "conditions":
	default:
		p.unknownKeys = append(p.unknownKeys, key)
	}
	return ok
}

// conditionKeys reads one key, or several as in `field: command, operator: contains, pattern: x`.
func (p *parser) conditionKeys(entry string) bool {
	c := &p.conditions[len(p.conditions)-1]
	for entry != "" {
		first, rest, _ := strings.Cut(entry, ",")
		key, value, _ := p.pair(first)
		switch key {
		case "field":
			c.field = keyword(value)
		case "operator":
			c.operator = keyword(value)
		case "pattern":
			_, c.pattern, _ = p.pair(entry)
			return true
		default:
			return false
		}
		entry = rest
	}
	return true
}

func (p *parser) pair(entry string) (key, value string, ok bool) {
	key, value, ok = strings.Cut(entry, ":")
	return strings.ToLower(strings.TrimSpace(key)), p.unquote(strings.TrimSpace(value)), ok
}

// unquote undoes YAML's escapes only where all the backslashes of a value are such escapes:
// "\\s" was written for YAML, and "\s" for hookify's own reader, and both mean white space.
func (p *parser) unquote(value string) string {
	if len(value) < 2 || value[0] != value[len(value)-1] {
		return value
	}
	switch inner := value[1 : len(value)-1]; {
	case value[0] == '\'':
		return strings.ReplaceAll(inner, "''", "'")
	case value[0] != '"':
		return value
	case strings.Contains(strings.NewReplacer(`\\`, "", `\"`, "").Replace(inner), `\`):
		return inner
	default:
		p.unescaped = p.unescaped || strings.Contains(inner, `\\`)
		return strings.NewReplacer(`\\`, `\`, `\"`, `"`).Replace(inner)
	}
}

// keyword lowers the case of a value, and drops a comment after it.
func keyword(value string) string {
	value, _, _ = strings.Cut(value, " #")
	return strings.ToLower(strings.TrimSpace(value))
}

func (p *parser) finish(message string) source {
	p.message = strings.TrimSpace(message)
	if len(p.conditions) == 0 && p.pattern != "" {
		field := cmp.Or(map[string]string{"bash": "command", "file": "new_text"}[p.event], "content")
		p.conditions = []condition{{field, "regex_match", p.pattern}}
	}
	return p.source
}
