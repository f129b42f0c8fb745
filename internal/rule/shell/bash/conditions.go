package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"
)

// markConditions notes the effects in a node that may not happen. The steps before needed run only if the node succeeds.
func (p *prover) markConditions(n *node, needed int) {
	var command syntax.Command
	if n.stmt != nil {
		if command = n.stmt.Cmd; n.stmt.Negated {
			needed = 0
		}
		if n.stmt.Background {
			p.markUntil(n, n.to.commands)
		}
	}
	for i, child := range n.children {
		childNeeded := 0
		switch c := command.(type) {
		case *syntax.BinaryCmd:
			childNeeded = p.markSide(n, c, i, needed)
		case *syntax.IfClause:
			if !slices.Contains(c.Cond, child.stmt) {
				p.markUntil(child, endOfBranch(n, c, child))
			}
		case *syntax.WhileClause:
			p.markUntil(child, n.to.commands)
		case *syntax.ForClause:
			if loop, ok := c.Loop.(*syntax.WordIter); !ok || len(loop.Items) == 0 || loop.Items[0].Lit() == "" {
				p.markUntil(child, n.to.commands)
			}
		case *syntax.CaseClause:
			p.markUntil(child, child.to.commands)
		case *syntax.Block, *syntax.Subshell:
			if i == len(n.children)-1 {
				childNeeded = needed
			}
		}
		p.markConditions(child, childNeeded)
	}
}

// markSide marks the ith child of a node with && or ||. It returns the step before which all depend on that child's success.
func (p *prover) markSide(n *node, c *syntax.BinaryCmd, i, needed int) int {
	switch child := n.children[i]; {
	case c.Op == syntax.AndStmt && child.stmt == c.X:
		return max(needed, n.to.commands)
	case c.Op == syntax.AndStmt && child.stmt == c.Y:
		if !p.surelyEntersFolder(n.children[i-1]) {
			p.markUntil(child, max(needed, n.to.commands))
		}
		return needed
	case c.Op == syntax.OrStmt && child.stmt == c.Y:
		p.markUntil(child, n.to.commands)
	}
	return 0
}

func (p *prover) markUntil(n *node, step int) {
	for effect := n.from.effects; effect < n.to.effects; effect++ {
		if until, marked := p.sureUntil[effect]; !marked || step < until {
			p.sureUntil[effect] = step
		}
	}
}

// surelyEntersFolder reports whether a statement is only a cd to a folder that exists.
func (p *prover) surelyEntersFolder(n *node) bool {
	return p.entersFolder(n) && changeFolder(n, facts{dir: n.from.dir}).always.dir != ""
}

// endOfBranch is the first step after the branch of an `if` that holds a statement.
func endOfBranch(n *node, c *syntax.IfClause, inner *node) int {
	for ; c != nil; c = c.Else {
		if slices.Contains(c.Then, inner.stmt) {
			if last, ok := n.of(c.Then[len(c.Then)-1]); ok {
				return last[0].to.commands
			}
		}
	}
	return inner.to.commands
}
