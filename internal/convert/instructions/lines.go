package instructions

import (
	"slices"
	"strings"

	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/text"

	"ringi/internal/convert/markdown"
)

// A role is what a line of Markdown is part of.
type role uint8

const (
	prose   role = iota
	code         // inside a code block
	comment      // an HTML comment that starts a line: a note for people, and no instruction
	heading
	underline // below a heading
)

// A line is one line of Markdown, with what the parser found in it.
type line struct {
	role  role
	text  string // of a heading, its title; of a comment, what follows its end
	words string // the text, less its code spans
	level int    // of a heading

	number int // in the file, from 1; set once it is in a section
}

// readLines parses Markdown and gives each line its role.
func readLines(document string) []line {
	// People who type in Japanese put a wide space after the #. Three spaces have its length, so offsets hold.
	source := []byte(strings.ReplaceAll(document, "#\u3000", "#   "))
	m := marker{document: document, words: []byte(document)}
	offset := 0
	for content := range strings.SplitSeq(document, "\n") {
		m.lines, m.starts = append(m.lines, line{text: content}), append(m.starts, offset)
		offset += len(content) + 1
	}
	_ = ast.Walk(markdown.Parse(source), m.visit) // visit returns no error
	for i, words := range strings.Split(string(m.words), "\n") {
		m.lines[i].words = words
	}
	return m.lines
}

// A marker copies what the syntax tree says onto the lines.
type marker struct {
	document string
	words    []byte // the Markdown, with spaces in place of code spans and comments
	lines    []line
	starts   []int // the offset of each line
}

func (m *marker) visit(node ast.Node, entering bool) (ast.WalkStatus, error) {
	if !entering {
		return ast.WalkContinue, nil
	}
	switch node := node.(type) {
	case *ast.Heading:
		m.markHeading(node)
	case *ast.HTMLBlock:
		m.markComment(node)
	case *ast.FencedCodeBlock, *ast.CodeBlock:
		for _, segment := range segments(node) {
			m.lines[m.indexAt(segment.Start)].role = code
		}
	case *ast.Text:
		if node.Parent().Kind() == ast.KindCodeSpan {
			m.blank(node.Segment.Start, node.Segment.Stop)
		}
	}
	return ast.WalkContinue, nil
}

// markHeading leaves as prose a heading inside a list or a quotation, and a paragraph of
// several lines above a row of dashes, which its author meant as a dividing line.
func (m *marker) markHeading(node *ast.Heading) {
	if node.Parent().Kind() != ast.KindDocument || node.Lines().Len() != 1 {
		return
	}
	segment := node.Lines().At(0)
	at, title := m.indexAt(segment.Start), strings.TrimSpace(m.document[segment.Start:segment.Stop])
	if underlined := strings.TrimSpace(m.document[m.starts[at]:segment.Start]) == ""; underlined {
		const shortestUnderline = 3 // a lone - is more likely an empty list item
		if at+1 == len(m.lines) || len(strings.TrimSpace(m.lines[at+1].text)) < shortestUnderline {
			return
		}
		m.lines[at+1].role = underline
	}
	m.lines[at] = line{role: heading, text: title, level: node.Level}
}

func (m *marker) markComment(node *ast.HTMLBlock) {
	all := segments(node)
	if node.HasClosure() {
		all = append(all, node.ClosureLine)
	}
	if len(all) == 0 || !strings.HasPrefix(strings.TrimSpace(m.lines[m.indexAt(all[0].Start)].text), "<!--") {
		return // it follows the mark of a list or a quotation
	}
	for _, segment := range all {
		at := m.indexAt(segment.Start)
		whole := m.lines[at].text
		_, rest, _ := strings.Cut(whole, "-->")
		m.blank(m.starts[at], m.starts[at]+len(whole)-len(rest))
		m.lines[at] = line{role: comment, text: strings.TrimSpace(rest)}
	}
}

func (m *marker) blank(from, to int) {
	for i := from; i < to; i++ {
		if m.words[i] != '\n' {
			m.words[i] = ' '
		}
	}
}

// indexAt is the index of the line that holds an offset.
func (m *marker) indexAt(offset int) int {
	after, _ := slices.BinarySearch(m.starts, offset+1)
	return after - 1
}

func segments(block ast.Node) []text.Segment {
	return slices.Clone(block.Lines().Sliced(0, block.Lines().Len()))
}
