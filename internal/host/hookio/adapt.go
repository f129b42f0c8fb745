package hookio

import (
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/host"
)

// postponedFile, followed by the hook's name, holds context that the client could not take before a tool.
const postponedFile = "postponed-"

// adapt rewrites a reply so that nothing in it is lost on a client that lacks a capability.
func (h Hook) adapt(call Call, reply host.Reply) host.Reply {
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
func (h Hook) moveContext(call Call, reply host.Reply) host.Reply {
	path := call.Session().Path(postponedFile + h.Name + "-" + call.AgentID)
	switch {
	case call.Name == host.PostToolUse || call.Name == host.UserPromptSubmit:
		reply.Context = joinLines(takePostponed(path), reply.Context)
	case call.Name != host.PreToolUse || reply.Context == "":
	case reply.Decision == host.Deny:
		if reply.Context != reply.Reason {
			reply.Reason = joinLines(reply.Reason, reply.Context)
		}
		reply.Context = ""
	default:
		if postpone(path, reply.Context) != nil {
			reply.Notice = joinLines(reply.Notice, reply.Context) // at least the user sees it
		}
		reply.Context = ""
	}
	return reply
}

// postpone holds a lock, since tools run side by side.
func postpone(path, context string) error {
	return safefile.Locked(path+".lock", func() error {
		earlier, err := safefile.ReadIfExists(path)
		if err != nil {
			return err
		}
		return safefile.WriteDerived(path, []byte(joinLines(string(earlier), context)))
	})
}

func takePostponed(path string) string {
	if !safefile.Exists(path) {
		return ""
	}
	var context []byte
	_ = safefile.Locked(path+".lock", func() (err error) { // after a failure the file stays for the next event
		if context, err = safefile.ReadIfExists(path); err != nil {
			return err
		}
		return safefile.Remove(path)
	})
	return string(context)
}

func joinLines(first, second string) string {
	if first == "" || second == "" {
		return first + second
	}
	return strings.TrimRight(first, "\n") + "\n" + second
}
