package shell

import (
	"errors"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/syntax"
)

// bash reads source as commands of this shell, and gives what they print.
func (sc *scope) bash(source string, stdin content) content {
	defer sc.nest()()
	sc.spend(Size, len(source))
	stmts, err := parseBash(source)
	out := sc.stmts(stmts, stdin) // a shell runs the lines before a problem
	if err != nil {
		return sc.misread(source, err)
	}
	return out
}

func parseBash(source string) ([]*syntax.Stmt, error) {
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
		return stmts, &LimitError{Nesting}
	}
	if spaced, ok := parseWithSubshells(source); ok {
		return spaced, nil
	}
	// The tool runs the user's own shell, which on macOS is zsh.
	if zsh, err := parseAs(syntax.LangZsh, source); err == nil {
		return zsh, nil
	}
	if problem, ok := errors.AsType[syntax.ParseError](err); ok {
		return stmts, &SyntaxError{Line: int(problem.Pos.Line()), Problem: problem.Text}
	}
	return stmts, &SyntaxError{Line: 1, Problem: err.Error()}
}

// parseWithSubshells tries a (( as two brackets, as bash does when what follows is no arithmetic.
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

func (sc *scope) stmts(stmts []*syntax.Stmt, stdin content) content {
	out := make([]content, len(stmts))
	for i, stmt := range stmts {
		out[i] = sc.stmt(stmt, stdin)
	}
	return concat(out...)
}

func (sc *scope) stmt(stmt *syntax.Stmt, stdin content) content {
	if stmt == nil {
		return content{}
	}
	if stmt.Background {
		sc = sc.subshell()
	}
	streams := sc.redirect(stmt.Redirs, stdin)
	return sc.deliver(streams, sc.command(stmt.Cmd, streams.stdin))
}

func (sc *scope) command(command syntax.Command, stdin content) content {
	switch c := command.(type) {
	case nil:
		return content{}
	case *syntax.BinaryCmd: // a long chain is flat to its author, so it is no nesting
		return sc.binary(c, stdin)
	case *syntax.CallExpr:
		return sc.simple(c, stdin)
	}
	sc.spend(Commands, 1)
	defer sc.nest()()
	switch c := command.(type) {
	case *syntax.Block:
		return sc.stmts(c.Stmts, stdin)
	case *syntax.Subshell:
		return sc.subshell().stmts(c.Stmts, stdin)
	case *syntax.IfClause:
		return sc.branches(c, stdin)
	case *syntax.WhileClause:
		return sc.whileLoop(c, stdin)
	case *syntax.ForClause:
		return sc.forLoop(c, stdin)
	case *syntax.TimeClause:
		return sc.stmt(c.Stmt, stdin)
	case *syntax.FuncDecl:
		sc.define(c)
	case *syntax.DeclClause:
		sc.declare(c)
	default:
		return sc.inside(c, stdin)
	}
	return content{}
}

// inside reads the commands within a node that has no other meaning here, such as [[ ]] or a case.
func (sc *scope) inside(node syntax.Node, stdin content) content {
	var out []content
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			out = append(out, sc.stmt(n, stdin), unknownText())
		case *syntax.CmdSubst:
			sc.substitute(n)
		default:
			return true
		}
		return false
	})
	return concat(out...)
}

func (sc *scope) binary(c *syntax.BinaryCmd, stdin content) content {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		left := sc
		if _, chain := c.X.Cmd.(*syntax.BinaryCmd); !chain {
			left = sc.subshell()
		}
		return sc.subshell().stmt(c.Y, left.stmt(c.X, stdin))
	}
	first := sc.condition([]*syntax.Stmt{c.X}, stdin)
	if c.Op == syntax.AndStmt {
		return concat(first, sc.stmt(c.Y, stdin))
	}
	dir := sc.dir
	second := sc.stmt(c.Y, stdin)
	sc.dir = dir // of `cd a || cd b`, the first is the one that is meant
	return concat(first, second)
}

func (sc *scope) condition(stmts []*syntax.Stmt, stdin content) content {
	was := sc.checked
	sc.checked = true
	defer func() { sc.checked = was }()
	return sc.stmts(stmts, stdin)
}

// branches reads each branch from where the `if` began, and goes on from the end of the first.
func (sc *scope) branches(c *syntax.IfClause, stdin content) content {
	var out []content
	start, end := sc.dir, ""
	for branch := c; branch != nil; branch = branch.Else {
		sc.dir = start
		out = append(out, sc.condition(branch.Cond, stdin), sc.stmts(branch.Then, stdin))
		if branch == c {
			end = sc.dir
		}
	}
	sc.dir = end
	return concat(out...)
}

func (sc *scope) forLoop(c *syntax.ForClause, stdin content) content {
	loop, ok := c.Loop.(*syntax.WordIter)
	if !ok || loop.Name == nil {
		return sc.inside(c, stdin)
	}
	items := sc.positional("@")
	if loop.InPos.IsValid() || len(loop.Items) > 0 {
		items = sc.expandGlobs(sc.words(loop.Items))
	}
	return sc.unroll(items, func(item string) content {
		sc.set(loop.Name.Value, item)
		return sc.stmts(c.Do, stdin)
	})
}

// whileLoop reads the body once, or for `while read` once for each line that the command spells out.
func (sc *scope) whileLoop(c *syntax.WhileClause, stdin content) content {
	pass := func(line string) content {
		return concat(sc.condition(c.Cond, literal(line)), sc.stmts(c.Do, unknownText()))
	}
	if len(c.Cond) == 1 {
		if call, ok := c.Cond[0].Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "read" {
			return sc.unroll(strings.FieldsFunc(stdin.typed(), func(r rune) bool { return r == '\n' || r == 0 }), pass)
		}
	}
	return concat(pass(Unknown), unknownText())
}

type function struct {
	name            string
	body            *syntax.Stmt
	called, running bool
}

func (sc *scope) define(c *syntax.FuncDecl) {
	f := &function{body: c.Body}
	if c.Name != nil {
		f.name = c.Name.Value
	}
	if sc.named == nil {
		sc.named = map[string][]*function{}
	}
	sc.functions, sc.named[f.name] = append(sc.functions, f), append(sc.named[f.name], f)
}

// function finds the latest definition of a name. One that is running is
// not found, so that `rm() { rm "$@"; }` comes to an end.
func (r *reader) function(name string) *function {
	for _, f := range slices.Backward(r.named[name]) {
		if !f.running {
			return f
		}
	}
	return nil
}

func (sc *scope) invoke(f *function, params []string, stdin content) content {
	outer := sc.params
	sc.params, f.called, f.running = params, true, true
	defer func() { sc.params, f.running = outer, false }()
	return sc.stmt(f.body, stdin)
}

// uncalledFunctions reads the rest too: a name that is not known may call them.
func (sc *scope) uncalledFunctions() {
	for i := 0; i < len(sc.functions); i++ { //nolint:intrange // a body may define more
		if f := sc.functions[i]; !f.called {
			sc.subshell().invoke(f, nil, unknownText())
		}
	}
}
