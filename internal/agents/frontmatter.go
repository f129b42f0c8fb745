package agents

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// fields are the top-level keys of a front matter. If a key is repeated, the last value counts.
type fields map[string]*yaml.Node

func (f fields) line(key string) int {
	if f[key] == nil {
		return 1
	}
	return f[key].Line
}

// readFrontMatter reads as Claude Code does: as YAML, and if that fails, once more with common mistakes repaired.
func readFrontMatter(data []byte) (fields, *lang.FileError) {
	// Claude Code wants the opening fence at the very top, and takes any three dashes as the closing one, even in mid-line.
	doc, err := frontmatter.SplitFunc(strings.TrimPrefix(string(data), text.BOM), func(line string) int {
		return strings.Index(line, frontmatter.Fence)
	})
	if err != nil || doc.Lead != "" {
		return nil, &lang.FileError{
			Line:    1,
			Problem: lang.Msg("the file does not start with a front matter"),
			Hint:    lang.Msg("put name and description between two lines of ---, at the very top"),
		}
	}
	parsed, err := parseYAML(doc.YAML())
	if err != nil {
		parsed, err = parseYAML(repair(doc.YAML()))
	}
	if err == nil {
		return parsed, nil
	}
	if invisible := doc.InvisibleProblem(); invisible != nil {
		return nil, invisible
	}
	problem := &lang.FileError{
		Line:    1,
		Problem: lang.Msg("the front matter is not YAML"),
		Hint:    lang.Msg("put each value on one line, in double quotes"),
	}
	_, _ = fmt.Sscanf(err.Error(), "yaml: line %d:", &problem.Line) // the library has no typed error; line 1 will do
	return nil, problem
}

// repair indents with spaces, and quotes each top-level value that YAML could take for syntax.
func repair(source string) string {
	lines := strings.Split(source, "\n")
	for i, line := range lines {
		content := strings.TrimLeft(line, "\t")
		lines[i] = strings.Repeat("  ", len(line)-len(content)) + content

		key, rest, _ := strings.Cut(line, ":")
		value := strings.TrimLeftFunc(rest, unicode.IsSpace)
		if key != "" && strings.TrimFunc(key, isNameLetter) == "" && value != rest && needsQuotes(value) {
			lines[i] = key + `: "` + strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(value) + `"`
		}
	}
	return strings.Join(lines, "\n")
}

func needsQuotes(value string) bool {
	// The host does not repair a line that ends in CR, so a file that loads with LF may fail with CRLF.
	if value == "" || strings.ContainsAny(value, "\r\u2028\u2029") {
		return false
	}
	first, last := value[0], value[len(value)-1]
	if first == last && (first == '"' || first == '\'') {
		return false
	}
	if first == '[' && last == ']' && yaml.Unmarshal([]byte(value), &yaml.Node{}) == nil {
		return false
	}
	return strings.ContainsAny(value, "{}[]*&#!|>%@`") || strings.Contains(value, ": ")
}

// parseYAML parses a front matter, and allows for the differences between our YAML library and the host's.
func parseYAML(source string) (fields, error) {
	// Only the host's library knows the escape \/, and lets a value start with a comma.
	plain := strings.Map(printable, source)
	if strings.Contains(plain, `\/`) || strings.Contains(plain, ": ,") {
		plain = strings.NewReplacer(`\\`, `\\`, `\/`, "/", ": ,", ": _").Replace(plain)
	}
	decoder := yaml.NewDecoder(strings.NewReader(plain))
	var document yaml.Node
	if err := decoder.Decode(&document); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := decoder.Decode(&yaml.Node{}); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	parsed := fields{}
	if len(document.Content) == 0 || document.Content[0].Kind != yaml.MappingNode {
		return parsed, nil
	}
	top, lines := document.Content[0], strings.Split(source, "\n")
	for i := 0; i+1 < len(top.Content); i += 2 {
		key, value, end := top.Content[i], top.Content[i+1], len(lines)
		if i+2 < len(top.Content) {
			end = min(top.Content[i+2].Line-1, end)
		}
		if top.Style != yaml.FlowStyle && value.Line <= end && hostRejects(value, lines[value.Line-1:end]) {
			return nil, fmt.Errorf("yaml: line %d: the host cannot read this value", value.Line)
		}
		if value.Alias != nil {
			value = value.Alias
		}
		parsed[key.Value] = value
	}
	return parsed, nil
}

// printable replaces the characters that are text to the host, but an error or a line break to our library.
func printable(r rune) rune {
	if (unicode.IsControl(r) || r == '\u2028' || r == '\u2029') && !strings.ContainsRune("\x00\t\r\n", r) {
		return unicode.ReplacementChar
	}
	return r
}

// hostRejects reports whether a quoted or bracketed value that our library accepts is an error to the host.
func hostRejects(value *yaml.Node, lines []string) bool {
	if value.Style&(yaml.DoubleQuotedStyle|yaml.SingleQuotedStyle|yaml.FlowStyle) == 0 {
		return false
	}
	for i, line := range lines {
		unindented := i > 0 && line != "" && !strings.ContainsAny(line[:1], " \t\r#]}")
		badEscape := value.Style == yaml.DoubleQuotedStyle && strings.Contains(strings.ReplaceAll(line, `\\`, ""), `\'`)
		if unindented || badEscape {
			return true
		}
	}
	return false
}
