package hookify

import (
	"cmp"
	"strings"
	"unicode"

	"github.com/yuin/goldmark/ast"
	mdtext "github.com/yuin/goldmark/text"

	"ringi/internal/base/text"
	"ringi/internal/convert/markdown"
)

// titleOf is the first line of a message, without the marks of a heading or of bold text.
func titleOf(message string) string {
	const maxLength = 100
	first, _, _ := strings.Cut(message, "\n")
	title := plain(first)
	if heading, ok := markdown.Parse([]byte(title)).FirstChild().(*ast.Heading); ok {
		title = string(heading.Lines().Value([]byte(title)))
	}
	return text.Clip(strings.TrimSpace(title), maxLength)
}

// insteadOf is as much of a message as an objection has room for. The rule's body keeps it all.
func insteadOf(message string) string {
	const maxLength = 600
	return cmp.Or(text.Clip(text.OneLine(plain(message)), maxLength), "Ask the user how to go on.")
}

// plain drops bold marks, and the emoji that YAML would write as escapes.
func plain(message string) string {
	return strings.Map(func(r rune) rune {
		if r > 0xFFFF && unicode.IsSymbol(r) {
			return -1
		}
		return r
	}, withoutBold(message))
}

// withoutBold drops each ** that is a mark. One in code, or beside a slash as in src/**, is part of a glob.
// It does not ask which pairs CommonMark makes bold, since that misses many in Japanese.
func withoutBold(message string) string {
	inCode := make([]bool, len(message))
	mark := func(segment mdtext.Segment) {
		for i := segment.Start; i < segment.Stop; i++ {
			inCode[i] = true
		}
	}
	_ = ast.Walk(markdown.Parse([]byte(message)), func(node ast.Node, _ bool) (ast.WalkStatus, error) { // it returns no error
		if span, ok := node.(*ast.Text); ok && node.Parent().Kind() == ast.KindCodeSpan {
			mark(span.Segment)
		} else if node.Kind() == ast.KindFencedCodeBlock || node.Kind() == ast.KindCodeBlock {
			for i := range node.Lines().Len() {
				mark(node.Lines().At(i))
			}
		}
		return ast.WalkContinue, nil
	})
	var out strings.Builder
	for i := 0; i < len(message); i++ {
		rest, stars := strings.CutPrefix(message[i:], "**")
		if stars && !inCode[i] && !strings.HasSuffix(message[:i], "/") && !strings.HasPrefix(rest, "/") {
			i++
		} else {
			out.WriteByte(message[i])
		}
	}
	return out.String()
}
