package home

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"unicode"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

const (
	maxConfigSize = 64 << 10
	maxProblems   = 10 // a file with more is probably no config file at all

	quoted = yaml.SingleQuotedStyle | yaml.DoubleQuotedStyle
)

// A Pair is one key of a config file, with its value and the number of its line.
type Pair struct {
	Key, Value string
	Line       int
}

// ReadPairs reads a YAML file of top-level keys with simple values. A missing file has none.
// With an error, it still returns the pairs that it could read.
func ReadPairs(path string) ([]Pair, error) {
	pairs, _, err := readPairs(path)
	return pairs, err
}

// readPairs also returns the text of each entry that it could not read.
func readPairs(path string) (pairs []Pair, unread []string, err error) {
	data, err := safefile.ReadIfExistsUpTo(path, maxConfigSize)
	if err != nil {
		return nil, nil, err
	}
	var problems []error
	for _, e := range splitEntries(text.Lines(text.FromUTF16(data))) {
		pair, _, problem := e.parse()
		if problem == nil {
			pairs = append(pairs, pair)
			continue
		}
		if unread = append(unread, e.text); len(problems) < maxProblems {
			problem.File, problem.Line = path, e.first+max(problem.Line, 1)
			problems = append(problems, problem)
		}
	}
	return pairs, unread, errors.Join(problems...)
}

// An entry is one line or, if that line gives no value, also the lines indented under it. Each
// entry is parsed alone, so that a mistake in one setting leaves the others in force.
type entry struct {
	first, last int // indexes of its lines
	text        string
}

func splitEntries(lines []string) []entry {
	var entries []entry
	for i, line := range lines {
		if holdsNoData(line) {
			continue
		}
		if len(entries) == 0 || !continues(lines[entries[len(entries)-1].first], line) {
			entries = append(entries, entry{first: i})
		}
		entries[len(entries)-1].last = i
	}
	for i, e := range entries {
		entries[i].text = strings.TrimSpace(text.Normalize(strings.Join(lines[e.first:e.last+1], "")))
	}
	return entries
}

// continues reports whether a line belongs to the entry that starts with first. YAML would also join it to a
// value that has begun, and so read a setting that was indented by mistake as part of the one above.
func continues(first, line string) bool {
	if indentOf(line) <= indentOf(first) {
		return false
	}
	key, value := onlyPair(text.MaskInvalidUTF8(strings.TrimSpace(text.Normalize(first))))
	return key != nil && value.Kind == yaml.ScalarNode && value.Value == "" && value.Style&quoted == 0
}

func indentOf(line string) int {
	line = text.Normalize(line)
	return len(line) - len(strings.TrimLeft(line, " "))
}

func holdsNoData(line string) bool {
	line = strings.TrimSpace(text.Normalize(line))
	return line == "" || line == "---" || line == "..." || line[0] == '#'
}

// parse returns the entry's pair and the comment at its end. A problem's line counts from the entry's first.
func (e entry) parse() (pair Pair, comment string, problem *lang.FileError) {
	// A comment may be in any encoding, so only the text before it has to be UTF-8.
	source := text.MaskInvalidUTF8(e.text)
	key, value := onlyPair(source)
	data := e.text
	if key != nil {
		found := strings.TrimSpace(cmp.Or(value.LineComment, key.LineComment))
		if at := strings.LastIndex(source, found); found != "" && at >= 0 {
			data = strings.TrimRight(e.text[:at], " \t")
		}
	}
	comment, _, _ = strings.Cut(e.text[len(data):], "\n")
	if _, err := text.Decode("", []byte(data)); errors.As(err, &problem) {
		return Pair{}, comment, problem
	}
	switch {
	case key != nil && value.Kind == yaml.MappingNode && len(value.Content) > 0:
		return Pair{}, comment, &lang.FileError{
			Line:    value.Line,
			Problem: lang.Msg("%q is nested under %q", value.Content[0].Value, key.Value),
			Hint:    lang.Msg("keys are flat: start each at the margin"),
		}
	case key == nil || !readsAsWritten(value, data):
		return Pair{}, comment, &lang.FileError{
			Problem: lang.Msg("cannot read %q", text.Clip(strings.TrimSpace(e.text), 60)),
			Hint:    lang.Msg("write key: value, with an ASCII colon and a space, and put 'single quotes' round a value with a backslash or other signs"),
		}
	case value.Tag == "!!null" && value.Value != "~": // here ~ is the user's home directory
		value.Value = ""
	}
	return Pair{Key: strings.TrimSpace(key.Value), Value: strings.TrimSuffix(value.Value, "\n"), Line: e.first + 1}, comment, nil
}

// readsAsWritten is false where YAML gives a value that the writer of the source probably did not mean.
func readsAsWritten(value *yaml.Node, source string) bool {
	switch {
	case value.Kind != yaml.ScalarNode, value.Anchor != "", value.Style&yaml.TaggedStyle != 0:
		return false
	case strings.ContainsAny(strings.TrimSuffix(value.Value, "\n"), "\r\n\x00"):
		return false
	case value.Style == yaml.DoubleQuotedStyle: // in "C:\temp", \t is a tab
		return !strings.Contains(strings.NewReplacer(`\\`, "", `\"`, "", `\u`, "", `\U`, "").Replace(source), `\`)
	case value.Style == 0 && strings.Contains(source, "\n"): // an indented notes:false is a setting, and no value
		return !strings.ContainsAny(value.Value, ":：")
	}
	return true
}

// onlyPair parses `key: value`. It returns nil for any other text.
func onlyPair(source string) (key, value *yaml.Node) {
	var document yaml.Node
	if yaml.Unmarshal([]byte(source), &document) != nil || len(document.Content) != 1 {
		return nil, nil
	}
	if mapping := document.Content[0]; mapping.Kind == yaml.MappingNode && len(mapping.Content) == 2 {
		return mapping.Content[0], mapping.Content[1]
	}
	return nil, nil
}

// isOneLine is false for text with a line break or any other control character.
func isOneLine(value string) bool {
	return !strings.ContainsFunc(value, func(r rune) bool { return unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp) })
}

// setPair rewrites the last entry for key, or adds one. It keeps all other bytes,
// which encoding the whole document again would not: blank lines, line ends and quoting.
func setPair(content, key, value string) (string, error) {
	node := yaml.Node{Kind: yaml.ScalarNode, Value: value}
	if value == "" || node.ShortTag() == "!!null" {
		node.Style = yaml.DoubleQuotedStyle
	}
	encoded, err := yaml.Marshal(&node)
	if err != nil {
		return "", err
	}
	value = strings.TrimSuffix(string(encoded), "\n")

	lines := text.Lines(content)
	entries := splitEntries(lines)
	for _, e := range slices.Backward(entries) {
		spelled, _, _ := strings.Cut(lines[e.first], ":")
		if strings.EqualFold(strings.Trim(strings.TrimSpace(spelled), text.BOM+` "'`), key) {
			_, comment, _ := e.parse()
			rewritten := spelled + ": " + value + comment + text.LineEnd(lines[e.last])
			comments := slices.DeleteFunc(slices.Clone(lines[e.first:e.last]), func(line string) bool { return !holdsNoData(line) })
			return strings.Join(slices.Concat(lines[:e.first], comments, []string{rewritten}, lines[e.last+1:]), ""), nil
		}
	}
	if len(entries) > 0 {
		key = strings.Repeat(" ", indentOf(lines[entries[len(entries)-1].first])) + key
	}
	lineEnd := "\n"
	if len(lines) > 0 {
		lineEnd = cmp.Or(text.LineEnd(lines[0]), lineEnd)
	}
	if content != "" && text.LineEnd(content) == "" {
		content += lineEnd
	}
	return content + key + ": " + value + lineEnd, nil
}
