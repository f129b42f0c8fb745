package hookio

import (
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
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
	if !can.SlashCommands {
		if reply.Context == reply.Reason { // any other context may be an approved text, which stays as it is
			reply.Context = InTerminal(call.Home, reply.Context)
		}
		reply.Reason, reply.Notice, reply.Block = InTerminal(call.Home, reply.Reason), InTerminal(call.Home, reply.Notice), InTerminal(call.Home, reply.Block)
	}
	if !can.ContextBeforeTool {
		reply = h.moveContext(call, reply, can.DropsContext || call.Name == host.PreToolUse)
	}
	if can.KeepsLast {
		reply.Context = h.withOthersContext(call, reply.Context)
	}
	return reply.Clipped(can.ContextLimit())
}

// InTerminal rewords a message for a client in whose conversation a person cannot decide: /ringi:approve becomes ringi approve.
func InTerminal(h home.Home, message string) string {
	const slash = "/ringi:"
	if !strings.Contains(message, slash) {
		return message
	}
	return strings.ReplaceAll(message, slash, h.Command()+" ") + "\n" +
		h.Language().Translate("That command works only when the user types it in a terminal of their own, in the project's folder.")
}

// moveContext takes the context out of a reply if it would be dropped. It goes into the reason
// of a refusal, or else into this hook's next reply to the same agent after a tool or a prompt.
func (h Hook) moveContext(call Invocation, reply host.Reply, dropped bool) host.Reply {
	postponed := postponedFile.For(h.Name + "-" + call.AgentID)
	switch {
	case !dropped && (call.Name == host.PostToolUse || call.Name == host.PostToolUseFailure || call.Name == host.UserPromptSubmit):
		earlier, _ := postponed.Take(call.Session()) // after a failure it waits for the next event
		reply.Context = joinLines(earlier, reply.Context)
	case !dropped || reply.Context == "":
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

// A sharedContext is what the hooks that have run so far have given for one prompt.
type sharedContext struct {
	Prompt string // its digest
	Hooks  []string
	Text   string
}

var sharedFile = session.NewFile[sharedContext]("shared-context")

// withOthersContext puts the context of the hooks that have already answered this prompt before this hook's.
// The same words may be sent twice, so a hook that has answered them before starts afresh.
func (h Hook) withOthersContext(call Invocation, context string) string {
	prompt, name := text.Digest(call.Prompt), h.Name+h.Role
	_ = sharedFile.For(call.AgentID).Update(call.Session(), func(shared sharedContext) sharedContext { // without it, this hook's still arrives
		if shared.Prompt != prompt || slices.Contains(shared.Hooks, name) {
			shared = sharedContext{Prompt: prompt}
		}
		context = joinLines(shared.Text, context)
		return sharedContext{prompt, append(shared.Hooks, name), context}
	})
	return context
}

func joinLines(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return strings.TrimRight(first, "\n") + "\n" + second
}
