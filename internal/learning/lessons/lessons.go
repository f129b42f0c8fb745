// Package lessons notices two moments that often teach something, and asks the model in one line whether to keep it:
// the person refused a call and said why (refusal.go), or a command failed and a variant of it worked (failure.go).
//
// It runs inside a hook that each tool call starts anyway. While it waits for nothing, it costs one look for a file.
package lessons

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

var stateFile = session.NewFile[state]("lessons")

// state is what a session is waiting to see. It holds no words of a command or of the person, which could be secret.
type state struct {
	Failures []failure
	Dialog   dialog
	Due      []string // the lines that have not fitted into a reply yet
}

// A lesson is a line for the model. Its subject identifies it within the project.
type lesson struct{ subject, line string }

// AddTo returns a hook that answers as another does, and adds the lines to its context.
func AddTo(hook hookio.Hook) hookio.Hook {
	hook.PermissionRequest = after(hook.PermissionRequest)
	hook.UserPromptSubmit = after(hook.UserPromptSubmit)
	hook.PostToolUse = after(hook.PostToolUse)
	hook.PostToolUseFailure = after(hook.PostToolUseFailure)
	return hook
}

func after(first hookio.Handler) hookio.Handler {
	return func(call hookio.Invocation) (reply host.Reply, err error) {
		if first != nil {
			reply, err = first(call)
		}
		if _, waiting := stateFile.Modified(call.Session()); !waiting && !hasFailed(call) && call.Name != host.PermissionRequest {
			return reply, err
		}
		if !call.ClientSession().Attended {
			return reply, err
		}
		stateErr := stateFile.Update(call.Session(), func(s state) state {
			for _, found := range slices.Concat(s.followCommands(call), s.followDialog(call)) {
				if isNew(call, found) {
					s.Due = append(s.Due, found.line)
				}
			}
			s.sayDue(call, &reply)
			return s
		})
		return reply, errors.Join(err, stateErr)
	}
}

// isNew is true once for each subject in a project, whatever the model and the person then made of it.
func isNew(call hookio.Invocation, l lesson) bool {
	p, err := call.Project()
	return err == nil && call.Home.FirstTime("lesson-"+text.Digest(p.Folder() + "\n" + l.subject)[:16])
}

// sayDue adds the lines that are due to a reply to the main conversation, if it has room for them.
func (s *state) sayDue(call hookio.Invocation, reply *host.Reply) {
	if len(s.Due) == 0 || call.AgentID != "" || call.Name == host.PermissionRequest {
		return
	}
	if joined := strings.TrimSpace(reply.Context + "\n" + strings.Join(s.Due, "\n")); host.Length(joined) <= call.Can().ContextLimit() {
		reply.Context, s.Due = joined, nil
	}
}
