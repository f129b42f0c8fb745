package bash

import (
	"slices"

	"mvdan.cc/sh/v3/syntax"

	"ringi/internal/rule/shell/sim"
)

type function struct {
	name            string
	body            *syntax.Stmt
	called, running bool
}

func (ev evaluator) define(c *syntax.FuncDecl) {
	f := &function{body: c.Body}
	if c.Name != nil {
		f.name = c.Name.Value
	}
	if ev.functionsByName == nil {
		ev.functionsByName = map[string][]*function{}
	}
	ev.functions, ev.functionsByName[f.name] = append(ev.functions, f), append(ev.functionsByName[f.name], f)
}

// function finds the latest definition of a name. One that is running is
// not found, so that `rm() { rm "$@"; }` comes to an end.
func (ev evaluator) function(name string) *function {
	for _, f := range slices.Backward(ev.functionsByName[name]) {
		if !f.running {
			return f
		}
	}
	return nil
}

func (ev evaluator) invoke(f *function, params []string, stdin sim.Content) sim.Content {
	outer := ev.Params
	ev.Params, f.called, f.running = params, true, true
	defer func() { ev.Params, f.running = outer, false }()
	return ev.stmt(f.body, stdin)
}

// ReadUncalledFunctions reads the functions that were defined and never called, since a command with an unknown
// name may call them.
func (in *Interpreter) ReadUncalledFunctions(sh *sim.Shell) {
	ev := evaluator{sh, in}
	for i := 0; i < len(ev.functions); i++ { //nolint:intrange // a body may define more
		if f := ev.functions[i]; !f.called {
			ev.child().invoke(f, nil, sim.UnknownText())
		}
	}
}
