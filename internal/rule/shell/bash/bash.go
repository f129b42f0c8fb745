// Package bash reads bash and zsh. It expands words, follows control flow and redirects,
// and hands each simple command to package programs.
package bash

import (
	"strings"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// An Interpreter reads bash. It holds what one command line has defined so far. The zero value is ready to use.
type Interpreter struct {
	functionsByName map[string][]*function
	functions       []*function
	descriptors     map[string]string                // the file that each descriptor was opened on
	fileTexts       map[*syntax.CmdSubst]sim.Content // the text that each substitution read from files
	current         *node                            // the statement being read; nil unless the line is traced
}

// An evaluator walks a syntax tree in one shell.
type evaluator struct {
	*sim.Shell
	*Interpreter
}

// child returns an evaluator for a subshell of this shell.
func (ev evaluator) child() evaluator { return evaluator{ev.Subshell(), ev.Interpreter} }

// Interpret reads source as commands of sh, and returns what they print.
func (in *Interpreter) Interpret(sh *sim.Shell, source string, stdin sim.Content) sim.Content {
	ev := evaluator{sh, in}
	defer ev.Nest()()
	if ev.current != nil {
		defer ev.enter(nil)()
	}
	ev.Spend(sim.Size, len(source))
	stmts, err := parse(source, sh.Zsh)
	out := ev.stmts(stmts, stdin) // a shell runs the lines before a syntax error
	if err != nil {
		return ev.NoteSyntaxError(source, err)
	}
	return out
}

func (ev evaluator) stmts(stmts []*syntax.Stmt, stdin sim.Content) sim.Content {
	out := make([]sim.Content, len(stmts))
	for i, stmt := range stmts {
		out[i] = ev.stmt(stmt, stdin)
	}
	return sim.Concat(out...)
}

func (ev evaluator) stmt(stmt *syntax.Stmt, stdin sim.Content) sim.Content {
	if stmt == nil {
		return sim.Content{}
	}
	if ev.current != nil {
		defer ev.enter(stmt)()
	}
	if stmt.Background {
		ev = ev.child()
		defer ev.MarkSwitches(len(ev.Switches), sim.Possible)
	}
	streams := ev.redirect(stmt.Redirs, stdin)
	return ev.WriteOutput(streams, ev.command(stmt.Cmd, streams.Stdin))
}

func (ev evaluator) command(command syntax.Command, stdin sim.Content) sim.Content {
	switch c := command.(type) {
	case nil:
		return sim.Content{}
	case *syntax.BinaryCmd: // a long chain of && or | does not count as nesting
		return ev.binary(c, stdin)
	case *syntax.CallExpr:
		return ev.simple(c, stdin)
	}
	ev.Spend(sim.Commands, 1)
	defer ev.Nest()()
	switch c := command.(type) {
	case *syntax.Block:
		return ev.stmts(c.Stmts, stdin)
	case *syntax.Subshell:
		return ev.child().stmts(c.Stmts, stdin)
	case *syntax.IfClause:
		return ev.branches(c, stdin)
	case *syntax.WhileClause:
		return ev.whileLoop(c, stdin)
	case *syntax.ForClause:
		return ev.forLoop(c, stdin)
	case *syntax.TimeClause:
		return ev.stmt(c.Stmt, stdin)
	case *syntax.FuncDecl:
		if c.Name == nil && len(c.Names) == 0 { // zsh runs a function that has no name at once
			return ev.invoke(&function{body: c.Body}, append([]string{"(anon)"}, ev.ExpandGlobs(ev.words(c.Args))...), stdin)
		}
		ev.define(c)
	case *syntax.DeclClause:
		ev.declare(c)
	default:
		return ev.nestedCommands(c, stdin)
	}
	return sim.Content{}
}

// nestedCommands reads the commands inside a node that is not otherwise modelled, such as [[ ]] or case.
func (ev evaluator) nestedCommands(node syntax.Node, stdin sim.Content) sim.Content {
	var out []sim.Content
	syntax.Walk(node, func(n syntax.Node) bool {
		switch n := n.(type) {
		case *syntax.Stmt:
			out = append(out, ev.stmt(n, stdin), sim.UnknownText())
		case *syntax.CmdSubst:
			ev.substitute(n)
		default:
			return true
		}
		return false
	})
	return sim.Concat(out...)
}

func (ev evaluator) binary(c *syntax.BinaryCmd, stdin sim.Content) sim.Content {
	if c.Op == syntax.Pipe || c.Op == syntax.PipeAll {
		left := ev
		if _, chain := c.X.Cmd.(*syntax.BinaryCmd); !chain {
			left = ev.child()
		}
		if ev.Zsh {
			return ev.stmt(c.Y, left.piped(c.X, stdin)) // the last command runs in the shell itself
		}
		return ev.child().stmt(c.Y, left.stmt(c.X, stdin))
	}
	switches := len(ev.Switches)
	first := ev.condition([]*syntax.Stmt{c.X}, stdin)
	var second sim.Content
	if c.Op == syntax.AndStmt {
		ev.OnSuccess(switches, len(ev.Switches) > switches && failsWithAnyPart(c.X), func() { second = ev.stmt(c.Y, stdin) })
		return sim.Concat(first, second)
	}
	dir := ev.Dir
	ev.OnFailure(switches, func() { second = ev.stmt(c.Y, stdin) })
	ev.Dir = dir // of `cd a || cd b`, the first is the one that is meant
	return sim.Concat(first, second)
}

// failsWithAnyPart reports whether statements are one command, or several joined by && alone.
func failsWithAnyPart(stmts ...*syntax.Stmt) bool {
	if len(stmts) != 1 || stmts[0].Negated || stmts[0].Background {
		return false
	}
	switch c := stmts[0].Cmd.(type) {
	case *syntax.BinaryCmd:
		return c.Op == syntax.AndStmt && failsWithAnyPart(c.X) && failsWithAnyPart(c.Y)
	case *syntax.Subshell:
		return failsWithAnyPart(c.Stmts...)
	case *syntax.Block:
		return failsWithAnyPart(c.Stmts...)
	}
	return true
}

func (ev evaluator) condition(stmts []*syntax.Stmt, stdin sim.Content) sim.Content {
	was := ev.StopsOnFailure
	ev.StopsOnFailure = true
	defer func() { ev.StopsOnFailure = was }()
	return ev.stmts(stmts, stdin)
}

// branches reads each branch from where the `if` began, and goes on from the end of the first.
func (ev evaluator) branches(c *syntax.IfClause, stdin sim.Content) sim.Content {
	var out []sim.Content
	start, end := ev.Dir, ""
	for branch := c; branch != nil; branch = branch.Else {
		ev.Dir = start
		switches := len(ev.Switches)
		out = append(out, ev.condition(branch.Cond, stdin))
		ev.OnSuccess(switches, failsWithAnyPart(branch.Cond...), func() { out = append(out, ev.stmts(branch.Then, stdin)) })
		ev.MarkSwitches(switches, sim.Possible)
		if branch == c {
			end = ev.Dir
		}
	}
	ev.Dir = end
	return sim.Concat(out...)
}

func (ev evaluator) forLoop(c *syntax.ForClause, stdin sim.Content) sim.Content {
	loop, ok := c.Loop.(*syntax.WordIter)
	if !ok || loop.Name == nil {
		return ev.nestedCommands(c, stdin)
	}
	items := ev.positional("@")
	if loop.InPos.IsValid() || len(loop.Items) > 0 {
		items = ev.ExpandGlobs(ev.words(loop.Items))
	}
	return ev.Unroll(items, func(item string) sim.Content {
		ev.Set(loop.Name.Value, item)
		return ev.stmts(c.Do, stdin)
	})
}

// whileLoop reads the body once, or for `while read` once for each line that the command spells out.
func (ev evaluator) whileLoop(c *syntax.WhileClause, stdin sim.Content) sim.Content {
	pass := func(line string) sim.Content {
		return sim.Concat(ev.condition(c.Cond, sim.Literal(line)), ev.stmts(c.Do, sim.UnknownText()))
	}
	if len(c.Cond) == 1 {
		if call, ok := c.Cond[0].Cmd.(*syntax.CallExpr); ok && len(call.Args) > 0 && call.Args[0].Lit() == "read" {
			return ev.Unroll(strings.FieldsFunc(stdin.InlineText(), func(r rune) bool { return r == '\n' || r == 0 }), pass)
		}
	}
	return sim.Concat(pass(scan.Unknown), sim.UnknownText())
}
