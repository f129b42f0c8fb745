// Package tamper recognises a call that would go round the approval: one that writes
// ringi's state or its plugin, decides in a person's place, or switches the hooks off.
//
// It needs no rule, and must be as quiet as it is strict: reading, listing,
// proposing and telling the user what to type are all fine.
package tamper

import (
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
)

// A Watch knows where the things that it protects are.
type Watch struct {
	Home home.Home
	Bin  string // the folder of the running hook; "" if that is not known
}

// Check says how a call would go round the approval. It is the zero message if it would not.
func (w Watch) Check(call toolcall.Call) lang.Message {
	if call.Schedules != "" {
		if decision := decisionIn(call.Schedules); decision != "" {
			return lang.Msg("it schedules %s, which only a person may do", decision)
		}
	}
	places := places{Watch: w}
	for _, command := range call.Script.Commands {
		if why := places.checkCommand(command, call); !why.IsZero() {
			return why
		}
	}
	for _, name := range call.Script.Vague {
		if why := places.checkVague(name); !why.IsZero() {
			return why
		}
	}
	for _, file := range call.Files {
		if why := places.check(file, call); !why.IsZero() {
			return why
		}
	}
	return lang.Message{}
}

func (p *places) checkCommand(c shell.Command, call toolcall.Call) lang.Message {
	switch {
	case c.Key() == "chmod":
		return p.checkChmod(c)
	case among(compilers, c.Key()):
		if why := p.checkBuild(c, call); !why.IsZero() {
			return why
		}
	case isInterpreter(c):
		return p.checkCode(c, call)
	}
	return checkProgram(c)
}
