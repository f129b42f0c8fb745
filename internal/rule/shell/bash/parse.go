package bash

import (
	"errors"
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/sim"
)

func parse(source string, zsh bool) ([]*syntax.Stmt, error) {
	if zsh {
		if stmts, err := parseAs(syntax.LangZsh, source); err == nil {
			return stmts, nil
		}
	}
	stmts, err := parseAs(syntax.LangBash, source)
	if err == nil {
		return stmts, nil
	}
	// Bash lets the end of the input close a heredoc.
	if _, stop, ok := strings.Cut(err.Error(), "unclosed here-document "); ok {
		if closed, err := parseAs(syntax.LangBash, source+"\n"+strings.Trim(stop, "`\"'")+"\n"); err == nil {
			return closed, nil
		}
	}
	if strings.Contains(err.Error(), "nesting is deeper") {
		return stmts, &sim.LimitError{Limit: sim.Nesting}
	}
	if spaced, ok := parseWithSubshells(source); ok {
		return spaced, nil
	}
	// The shell may be zsh although nothing says so.
	if zsh, err := parseAs(syntax.LangZsh, source); err == nil {
		return zsh, nil
	}
	if problem, ok := errors.AsType[syntax.ParseError](err); ok {
		return stmts, &sim.SyntaxError{Line: int(problem.Pos.Line()), Problem: problem.Text}
	}
	return stmts, &sim.SyntaxError{Line: 1, Problem: err.Error()}
}

// parseWithSubshells retries each (( as two opening brackets, as bash does when what follows is not arithmetic.
func parseWithSubshells(source string) ([]*syntax.Stmt, bool) {
	const mostTries, longest = 8, 64 << 10
	pieces := strings.SplitN(source, "((", mostTries+1)
	for i := 1; i < len(pieces) && len(source) <= longest; i++ {
		if stmts, err := parseAs(syntax.LangBash, strings.Join(pieces[:i], "((")+"( ("+strings.Join(pieces[i:], "((")); err == nil {
			return stmts, true
		}
	}
	return nil, false
}

func parseAs(variant syntax.LangVariant, source string) ([]*syntax.Stmt, error) {
	file, err := syntax.NewParser(syntax.Variant(variant)).Parse(strings.NewReader(source), "")
	if err == nil {
		return file.Stmts, nil
	}
	var whole []*syntax.Stmt
	for stmt, err := range syntax.NewParser(syntax.Variant(variant)).StmtsSeq(strings.NewReader(source)) {
		if err != nil {
			break
		}
		whole = append(whole, stmt)
	}
	return whole, err
}
