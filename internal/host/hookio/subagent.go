package hookio

import (
	"ringi/internal/base/session"
	"ringi/internal/host"
)

// subagentFile holds the id of the call that started the running subagent.
var subagentFile = session.NewFile[string]("subagent")

// runningSubagent names the agent of an event where a subagent's calls look like the main agent's. Otherwise what is
// delivered to a subagent, or read by it, would count for the main agent too. It is "" for the main agent.
// If the file is lost, the calls are the main agent's, as the client says.
func runningSubagent(call Invocation) string {
	id, _ := subagentFile.Read(call.Session())
	switch starts := call.Tool.StartsSubagent(); {
	case starts && call.Name == host.PreToolUse:
		_ = subagentFile.Write(call.Session(), call.Tool.ID)
	case id != "" && (starts || call.Tool.Name == ""): // a subagent does not outlast its turn
		_ = subagentFile.Remove(call.Session())
	default:
		return id
	}
	return ""
}
