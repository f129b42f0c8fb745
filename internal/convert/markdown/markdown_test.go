package markdown_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/yuin/goldmark/ast"

	"ringi/internal/convert/markdown"
)

func TestNestingIsLimited(t *testing.T) {
	for _, mark := range []string{">", "- ", "1. "} {
		depth := 0
		for node := markdown.Parse([]byte(strings.Repeat(mark, 1000) + "text")); node != nil; node = node.FirstChild() {
			depth++
		}
		assert.InDelta(t, 64, depth, 4, mark)
	}
}

func TestOnlyACommentIsAnHTMLBlock(t *testing.T) {
	assert.Equal(t, ast.KindHeading, markdown.Parse([]byte("<rules>\n# Git\n")).LastChild().Kind())
	assert.Equal(t, ast.KindHTMLBlock, markdown.Parse([]byte("<!--\n# Git\n")).LastChild().Kind())
}
