package manual

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/text"
)

// A Place is the kind of Markdown element that holds some code.
type Place uint8

// The places.
const (
	Prose      Place = iota // a code span, which may have placeholders
	Shell                   // a line to type, in an sh or console block
	OtherBlock              // a line of output, of a synopsis or of a file
	Unlabelled              // the start of a code block with no language label
)

// A Snippet is some code on a page.
type Snippet struct {
	Line  int
	Place Place
	Text  string
}

// Snippets lists the code on a Markdown page.
func Snippets(page string) []Snippet {
	source := []byte(page)
	lineOf := func(node ast.Node) int { return 1 + strings.Count(page[:node.Pos()], "\n") }
	var found []Snippet
	document := goldmark.New(goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(source))
	_ = ast.Walk(document, func(node ast.Node, entering bool) (ast.WalkStatus, error) { // it returns no error
		if !entering {
			return ast.WalkContinue, nil
		}
		switch node := node.(type) {
		case *ast.CodeSpan:
			found = append(found, Snippet{lineOf(node), Prose, spanText(node, source)})
		case *ast.FencedCodeBlock:
			lines := strings.Split(strings.TrimSuffix(string(node.Lines().Value(source)), "\n"), "\n")
			found = append(found, block(lineOf(node), string(node.Language(source)), lines)...)
		case *ast.CodeBlock:
			found = append(found, Snippet{lineOf(node), Unlabelled, ""})
		}
		return ast.WalkContinue, nil
	})
	return found
}

// spanText is the code in a span, on one line.
func spanText(span *ast.CodeSpan, source []byte) string {
	var code strings.Builder
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		if part, ok := child.(*ast.Text); ok {
			code.Write(part.Segment.Value(source))
		}
	}
	return strings.ReplaceAll(code.String(), "\n", " ")
}

func block(fenceLine int, language string, lines []string) (found []Snippet) {
	if language == "" {
		return []Snippet{{fenceLine, Unlabelled, ""}}
	}
	script := slices.Contains([]string{"sh", "bash", "shell", "zsh", "fish", "powershell"}, language)
	for i, line := range lines {
		text, prompted := strings.CutPrefix(strings.TrimSpace(line), "$ ")
		switch last := len(found) - 1; {
		case last >= 0 && found[last].Place == Shell && unfinished(found[last].Text):
			found[last].Text += "\n" + line
		case text == "" || script && strings.HasPrefix(text, "#"):
		case script || prompted:
			found = append(found, Snippet{fenceLine + 1 + i, Shell, text})
		default:
			found = append(found, Snippet{fenceLine + 1 + i, OtherBlock, text})
		}
	}
	return found
}

// unfinished reports whether a shell would wait for another line.
func unfinished(text string) bool {
	_, err := Parse(text)
	return err != nil || strings.HasSuffix(text, `\`)
}
