// Package markdown parses the Markdown of other tools' instruction files.
package markdown

import (
	"bytes"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// maxDepth limits how deeply lists and quotations nest, since the parser's time grows with the square of the depth.
const maxDepth = 64

// Parse reads the blocks of CommonMark, and of its inline syntax only code spans.
//
// The only HTML blocks are comments. Instructions are often wrapped in tags
// such as <rules>, and the headings and code blocks inside those must still count.
func Parse(source []byte) ast.Node {
	blocks := parser.DefaultBlockParsers()
	for i, block := range blocks {
		switch block.Value {
		case parser.NewHTMLBlockParser():
			blocks[i].Value = limited{parser.NewHTMLBlockParser(), isComment}
		case parser.NewBlockquoteParser():
			blocks[i].Value = limited{parser.NewBlockquoteParser(), isShallow}
		case parser.NewListParser():
			blocks[i].Value = limited{parser.NewListParser(), isShallow}
		}
	}
	codeSpans := util.Prioritized(parser.NewCodeSpanParser(), 0)
	return parser.NewParser(parser.WithBlockParsers(blocks...), parser.WithInlineParsers(codeSpans)).Parse(text.NewReader(source))
}

// A limited parser opens a block only where a condition holds.
type limited struct {
	parser.BlockParser
	opens func(parent ast.Node, line []byte) bool
}

func (p limited) Open(parent ast.Node, reader text.Reader, pc parser.Context) (ast.Node, parser.State) {
	if line, _ := reader.PeekLine(); !p.opens(parent, line) {
		return nil, parser.NoChildren
	}
	return p.BlockParser.Open(parent, reader, pc)
}

func isComment(_ ast.Node, line []byte) bool {
	return bytes.HasPrefix(bytes.TrimSpace(line), []byte("<!--"))
}

func isShallow(parent ast.Node, _ []byte) bool {
	depth := 0
	for ; parent != nil; parent = parent.Parent() {
		depth++
	}
	return depth < maxDepth
}
