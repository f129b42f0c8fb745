package item

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/lang"
)

// split parses the front matter into nodes that have the file's line numbers. After a problem, front is nil.
func (r *reader) split(content string) (front *yaml.Node, body string) {
	doc, err := frontmatter.Split(content)
	switch {
	case errors.Is(err, frontmatter.ErrMissing):
		r.fail(doc.FenceLine, lang.Msg("there is no front matter"),
			lang.Msg("start the file with a line of ---, then title: …, then another ---"))
		return nil, ""
	case err != nil:
		r.fail(doc.FenceLine, lang.Msg("the front matter never ends"), lang.Msg("close it with a line of ---"))
		return nil, ""
	case r.hostReads && doc.Lead != "":
		r.fail(1, lang.Msg("Claude Code does not load a file that starts with a blank line or a space"),
			lang.Msg("make --- the first line"))
	}
	return r.decode(doc), doc.Body
}

func (r *reader) decode(file frontmatter.Document) *yaml.Node {
	lines := strings.Split(strings.TrimSuffix(file.YAML(), "\n"), "\n")
	if at := slices.IndexFunc(lines, func(line string) bool { return strings.HasPrefix(line, "<<<<<<< ") }); at >= 0 {
		r.fail(at+1, lang.Msg("this line marks a merge conflict"), lang.Msg("keep the text that you want, and delete the markers"))
		return nil
	}
	doc, err := decodeOne(lines)
	unreadable := err != nil || len(doc.Content) > 0 && doc.Content[0].Kind != yaml.MappingNode
	if invisible := file.InvisibleProblem(); unreadable && invisible != nil {
		r.fail(invisible.Line, invisible.Problem, invisible.Hint)
		return nil
	}
	if err != nil {
		line, problem := locate(lines, err)
		r.fail(line, lang.Msg("not valid YAML: %s", problem), hintFor(lines[line-1]))
		return nil
	}
	if len(doc.Content) == 0 {
		return &yaml.Node{Kind: yaml.MappingNode, Line: 1}
	}
	return doc.Content[0]
}

// decodeOne refuses a second document, which a plain Unmarshal would drop in silence.
func decodeOne(lines []string) (*yaml.Node, error) {
	decoder := yaml.NewDecoder(strings.NewReader(strings.Join(lines, "\n") + "\n"))
	var doc, second yaml.Node
	if err := decoder.Decode(&doc); err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	if err := decoder.Decode(&second); !errors.Is(err, io.EOF) {
		return nil, errors.New("text follows the end of the document")
	}
	return &doc, nil
}

// locate finds the line of a YAML error: the line after the longest start of the text that parses.
// The library's own number is often that of the enclosing block, and sometimes absent.
func locate(lines []string, err error) (line int, problem string) {
	problem = strings.TrimPrefix(err.Error(), "yaml: ")
	if rest, ok := strings.CutPrefix(problem, "line "); ok {
		var number string
		number, problem, _ = strings.Cut(rest, ": ")
		line, _ = strconv.Atoi(number)
	}
	const longestSearched = 300
	if len(lines) > longestSearched {
		return min(max(line, 1), len(lines)), problem
	}
	for line = len(lines); line > 1; line-- {
		if _, err := decodeOne(lines[:line-1]); err == nil {
			break
		}
	}
	return line, problem
}

func hintFor(line string) lang.Message {
	switch indent := line[:len(line)-len(strings.TrimLeft(line, " \t\u3000"))]; {
	case strings.Trim(indent, " ") != "":
		return lang.Msg("indent with ordinary spaces")
	case strings.Contains(line, "：") && !strings.Contains(line, ":"):
		return lang.Msg("write an ASCII colon and a space after the key")
	}
	return lang.Msg("put the value in 'single quotes', and check the line's indentation")
}
