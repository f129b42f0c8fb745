package bash

import (
	"os"
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/sim"
)

// maxProven is the most commands of a line that are followed. The work grows with its square.
const maxProven = 500

// Prove works out which commands of a traced script have surely succeeded, and when. What it does not
// model proves nothing. That includes `set -e`, which has no effect where a client runs the line inside an && list.
func (in *Interpreter) Prove(script sim.Script) sim.Proof {
	p := prover{steps: make([]sim.Step, len(script.Commands))}
	for i, c := range script.Commands {
		p.steps[i] = sim.Step{Command: c, To: len(script.Effects)}
	}
	root := in.current.children[0]
	p.place(root, false)
	exportsUnseen := p.assigns && slices.ContainsFunc(script.Commands, exportsAll)
	if len(p.steps) <= maxProven && len(in.functions) == 0 && !p.setsPath && !exportsUnseen && !slices.ContainsFunc(script.Commands, changesTheRules) {
		if end := p.sequence(root.children, facts{dir: root.from.dir}, true).ok; !end.never {
			for _, e := range end.history {
				step := &p.steps[e.command]
				step.Succeeded, step.Shown = step.Succeeded || e.succeeded, step.Shown || !e.succeeded
			}
		}
	}
	p.sureUntil = map[int]int{}
	p.markConditions(root, 0)
	return sim.Proof{Steps: p.steps, Effects: script.Effects, SureUntil: p.sureUntil}
}

type prover struct {
	steps             []sim.Step
	sureUntil         map[int]int
	assigns, setsPath bool // the line sets a variable, or the one that says which program a name means
}

// place gives each step its effects, and notes the line's assignments.
func (p *prover) place(n *node, background bool) {
	unforeseen := n.to.unforeseen - n.from.unforeseen
	if n.stmt != nil {
		background = background || n.stmt.Background || n.stmt.Coprocess
		if call, ok := n.stmt.Cmd.(*syntax.CallExpr); ok && len(call.Args) == 0 {
			p.assigns = true
			p.setsPath = p.setsPath || slices.ContainsFunc(call.Assigns, func(a *syntax.Assign) bool { return a.Name.Value == "PATH" })
		}
	}
	for _, child := range n.children {
		p.place(child, background)
		unforeseen -= child.to.unforeseen - child.from.unforeseen
	}
	for _, i := range n.own() {
		step := &p.steps[i]
		step.From, step.To, step.Unforeseen, step.Background = n.from.effects, n.to.effects, unforeseen > 0 && !step.Wrapper, background
	}
}

// sequence follows statements that run one after another. shown says that their output is the line's.
func (p *prover) sequence(nodes []*node, before facts, shown bool) ending {
	end := ending{before, before}
	for _, n := range nodes {
		end = p.statement(n, end.always, shown)
	}
	return end
}

func (p *prover) statement(n *node, before facts, shown bool) ending {
	if before.never {
		return ending{unreachable, unreachable}
	}
	after := before.succeeded()
	for i := n.from.commands; i < n.to.commands; i++ {
		p.steps[i].After = after
	}
	if n.stmt == nil || n.stmt.Background || n.stmt.Coprocess {
		return ending{before, before}
	}
	end := p.command(n, before, shown && !slices.ContainsFunc(n.stmt.Redirs, divertsOutput))
	if n.stmt.Negated {
		end.ok = end.always
	}
	return end
}

func divertsOutput(r *syntax.Redirect) bool {
	return (r.N == nil || r.N.Value == "1") && !slices.Contains([]syntax.RedirOperator{syntax.RdrIn, syntax.Hdoc, syntax.DashHdoc, syntax.WordHdoc}, r.Op)
}

func (p *prover) command(n *node, before facts, shown bool) ending {
	switch c := n.stmt.Cmd.(type) {
	case *syntax.CallExpr:
		return p.simple(n, c, before, shown)
	case *syntax.BinaryCmd:
		if sides, ok := n.of(c.X, c.Y); ok {
			return p.binary(c.Op, sides[0], sides[1], before, shown)
		}
	case *syntax.Block:
		if inner, ok := n.of(c.Stmts...); ok {
			return p.sequence(inner, before, shown)
		}
	case *syntax.Subshell:
		if inner, ok := n.of(c.Stmts...); ok {
			return ending{before.joined(before, p.sequence(inner, before, shown).ok), before}
		}
	case *syntax.TimeClause:
		if inner, ok := n.of(c.Stmt); ok {
			return p.statement(inner[0], before, shown)
		}
	case *syntax.IfClause:
		return p.branches(n, c, before, shown)
	}
	return p.opaque(n, before)
}

// opaque is the ending of a statement whose control flow is not followed.
func (p *prover) opaque(n *node, before facts) ending {
	if n.movesAway() {
		before.dir = ""
	}
	if slices.ContainsFunc(p.steps[n.from.commands:n.to.commands], func(s sim.Step) bool { return s.Key() == "set" }) {
		before.pipefail = false
	}
	return ending{before, before}
}

func (p *prover) binary(op syntax.BinCmdOperator, left, right *node, before facts, shown bool) ending {
	if op == syntax.Pipe || op == syntax.PipeAll {
		first, second := p.statement(left, before, false), p.statement(right, before, shown)
		ok := before
		if before.pipefail {
			ok = ok.joined(before, first.ok)
		}
		return ending{ok.joined(before, second.ok), before}
	}
	first := p.statement(left, before, shown)
	if op == syntax.AndStmt {
		second := p.statement(right, first.ok, shown)
		if p.entersFolder(left) && first.always.dir != "" {
			return second
		}
		return ending{second.ok, first.always.or(second.always)}
	}
	second := p.statement(right, first.always, shown)
	return ending{first.ok.or(second.ok), first.ok.or(second.always)}
}

func (p *prover) branches(n *node, c *syntax.IfClause, before facts, shown bool) ending {
	if c == nil {
		return ending{before, before}
	}
	cond, hasCond := n.of(c.Cond...)
	body, hasBody := n.of(c.Then...)
	if !hasCond || !hasBody {
		return p.opaque(n, before)
	}
	tested := p.sequence(cond, before, shown)
	taken := p.sequence(body, tested.ok, shown)
	if len(cond) == 0 { // else
		return taken
	}
	other := p.branches(n, c.Else, tested.always, shown)
	return ending{taken.ok.or(other.ok), taken.always.or(other.always)}
}

func (p *prover) simple(n *node, call *syntax.CallExpr, before facts, shown bool) ending {
	own := n.own()
	if len(own) == 0 {
		return ending{before, before}
	}
	switch first := p.steps[own[0]].Command; first.Key() {
	case "exit":
		return ending{unreachable, unreachable}
	case "false":
		return ending{unreachable, before}
	case "set":
		before.pipefail = pipefailAfter(first.Args, before.pipefail)
		return ending{before, before}
	case "cd", "pushd", "popd":
		return changeFolder(n, before)
	}
	// The simulation takes a variable's last value, and a folder's, though the statement that set it may not have run.
	if n.from.dir != n.to.dir || before.dir != n.from.dir || p.assigns && usesVariable(call) {
		return p.opaque(n, before)
	}
	end := ending{before, before}
	if p.steps[own[0]].Key() == "eval" {
		end = p.opaque(n, before)
	}
	for k, i := range own {
		if k > 0 && !passesStatusOn(p.steps[own[k-1]].Command, p.steps[i].Command) {
			return end
		}
		if shown {
			end.always = end.always.with(event{command: i})
		}
	}
	end.ok = end.always
	for _, i := range own {
		end.ok = end.ok.with(event{i, true})
	}
	if last := p.steps[own[len(own)-1]].Command; runsInlineScript(last) && len(n.children) > 0 {
		start := end.always
		start.pipefail, start.dir = pipefailAfter(last.Args[:len(last.Args)-1], false), last.Dir
		if script := n.children[len(n.children)-1]; script.stmt == nil {
			end.ok = end.ok.joined(start, p.sequence(script.children, start, shown).ok)
		}
	}
	return end
}

// entersFolder reports whether a statement is only a cd that the simulation could follow.
func (p *prover) entersFolder(n *node) bool {
	_, simple := n.stmt.Cmd.(*syntax.CallExpr)
	return simple && !n.stmt.Negated && len(n.stmt.Redirs) == 0 && n.from.dir != n.to.dir && p.steps[n.to.commands-1].Key() == "cd"
}

func changeFolder(n *node, before facts) ending {
	if before.dir != n.from.dir {
		before.dir = ""
		return ending{before, before}
	}
	before.dir = n.to.dir
	end := ending{before, before}
	if info, err := os.Stat(n.to.dir); err != nil || !info.IsDir() {
		end.always.dir = ""
	}
	return end
}

func usesVariable(call *syntax.CallExpr) (uses bool) {
	syntax.Walk(call, func(n syntax.Node) bool {
		_, isVariable := n.(*syntax.ParamExp)
		uses = uses || isVariable
		return !uses
	})
	return uses
}
