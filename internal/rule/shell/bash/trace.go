package bash

import (
	"mvdan.cc/sh/v3/syntax"
)

// A node is one statement, or one whole script, as the evaluator went through it.
type node struct {
	stmt     *syntax.Stmt // nil for a script
	from, to position
	children []*node
}

// A position is how far the simulation had come.
type position struct {
	commands, effects, unforeseen int
	dir                           string
}

// Trace makes the interpreter keep what [Interpreter.Prove] needs. Call it before reading a line.
func (in *Interpreter) Trace() { in.current = &node{} }

// enter starts the node of a statement. Call the result when the statement ends.
func (ev evaluator) enter(stmt *syntax.Stmt) func() {
	parent, n := ev.current, &node{stmt: stmt, from: ev.position()}
	parent.children, ev.current = append(parent.children, n), n
	return func() { n.to, ev.current = ev.position(), parent }
}

func (ev evaluator) position() position {
	return position{len(ev.Script.Commands), len(ev.Script.Effects), ev.TimesUnforeseen, ev.Dir}
}

// of finds the nodes of some statements. It is false unless each was evaluated exactly once.
func (n *node) of(stmts ...*syntax.Stmt) ([]*node, bool) {
	found := make([]*node, 0, len(stmts))
	for i, stmt := range stmts {
		for _, child := range n.children {
			if child.stmt == stmt {
				found = append(found, child)
			}
		}
		if len(found) != i+1 {
			return nil, false
		}
	}
	return found, true
}

// own lists the commands of the node that are in none of its children: a command, and those that it wraps.
func (n *node) own() []int {
	var own []int
	next := n.from.commands
	for _, child := range n.children {
		for ; next < child.from.commands; next++ {
			own = append(own, next)
		}
		next = child.to.commands
	}
	for ; next < n.to.commands; next++ {
		own = append(own, next)
	}
	return own
}

// movesAway reports whether any statement in the node changes the folder.
func (n *node) movesAway() bool {
	for _, child := range n.children {
		if child.movesAway() {
			return true
		}
	}
	return n.from.dir != n.to.dir
}
