package hookio

import (
	"strings"

	"ringi/internal/base/session"
	"ringi/internal/host"
)

// postponedFile holds, for each hook and agent, the context that the client could not take before a tool.
var postponedFile = session.NewFile[string]("postponed")

// adapt rewrites a reply so that nothing in it is lost on a client that lacks a capability.
func (h Hook) adapt(call Invocation, reply host.Reply) host.Reply {
	can := call.Can()
	if reply.Decision == host.Ask && !can.Ask {
		reply.Decision = host.Deny // such a client would run the call without asking
	}
	if call.Name == host.Stop && reply.Block != "" && !can.BlockStop {
		reply.Notice, reply.Block = joinLines(reply.Notice, reply.Block), ""
	}
	if !can.ContextBeforeTool {
		reply = h.moveContext(call, reply)
	}
	return reply.Clipped()
}

// moveContext takes the context out of a reply before a tool. It goes into the reason
// of a refusal, or else into this hook's next reply to the same agent after a tool or a prompt.
func (h Hook) moveContext(call Invocation, reply host.Reply) host.Reply {
	postponed := postponedFile.For(h.Name + "-" + call.AgentID)
	switch {
	case call.Name == host.PostToolUse || call.Name == host.UserPromptSubmit:
		earlier, _ := postponed.Take(call.Session()) // after a failure it waits for the next event
		reply.Context = joinLines(earlier, reply.Context)
	case call.Name != host.PreToolUse || reply.Context == "":
	case reply.Decision == host.Deny:
		if reply.Context != reply.Reason {
			reply.Reason = joinLines(reply.Reason, reply.Context)
		}
		reply.Context = ""
	default:
		if postponed.Update(call.Session(), func(earlier string) string { return joinLines(earlier, reply.Context) }) != nil {
			reply.Notice = joinLines(reply.Notice, reply.Context) // at least the user sees it
		}
		reply.Context = ""
	}
	return reply
}

func joinLines(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return strings.TrimRight(first, "\n") + "\n" + second
}
