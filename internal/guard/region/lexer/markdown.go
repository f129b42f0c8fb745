package lexer

import (
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"ringi/internal/rule"
)

// markdown takes what stands in backquotes or fences for code, and the prose for a comment.
// chroma's lexer will not do, since it misses code in headings, quotations and lists.
func (a *answer) markdown(s string) {
	code := func(segment text.Segment) {
		a.upTo(segment.Start, rule.Comment)
		a.upTo(segment.Stop, rule.Code)
	}
	document := goldmark.DefaultParser().Parse(text.NewReader([]byte(s)))
	_ = ast.Walk(document, func(n ast.Node, entering bool) (ast.WalkStatus, error) { // it fails only if this function does
		switch n := n.(type) {
		case *ast.FencedCodeBlock:
			for i := 0; entering && i < n.Lines().Len(); i++ {
				code(n.Lines().At(i))
			}
		case *ast.Text:
			if entering && n.Parent().Kind() == ast.KindCodeSpan {
				code(n.Segment)
			}
		}
		return ast.WalkContinue, nil
	})
	a.upTo(len(s), rule.Comment)
}
