// Package manual reads which commands the manual shows and which the tests run, so that a test can compare them.
package manual

import (
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// A Command is one line for a shell.
type Command struct {
	// Calls are the words of each simple command in it, without their quotes.
	Calls [][]string
	// source is the line, reformatted and without its comment. It is set only if the words alone do not describe the
	// line.
	source string
}

// Parse reads a line as bash does.
func Parse(line string) (Command, error) {
	file, err := syntax.NewParser().Parse(strings.NewReader(line), "")
	if err != nil {
		return Command{}, err
	}
	var c Command
	plain := len(file.Stmts) == 1
	for node := range syntax.Preorder(file) {
		switch node := node.(type) {
		case *syntax.CallExpr:
			c.Calls = append(c.Calls, wordsOf(node))
		case *syntax.File, *syntax.Stmt, *syntax.Word, *syntax.Lit, *syntax.SglQuoted, *syntax.DblQuoted:
		default:
			plain = false
		}
	}
	if !plain {
		var source strings.Builder
		err = syntax.NewPrinter(syntax.SingleLine(true)).Print(&source, file)
		c.source = source.String()
	}
	return c, err
}

func wordsOf(call *syntax.CallExpr) []string {
	words := make([]string, len(call.Args))
	for i, word := range call.Args {
		words[i], _ = expand.Literal(nil, word) // a word that needs expansion is compared as source
	}
	return words
}

// Equal reports whether two lines differ only in quoting, layout and comments.
func (c Command) Equal(other Command) bool {
	return c.source == other.source && slices.EqualFunc(c.Calls, other.Calls, slices.Equal)
}
