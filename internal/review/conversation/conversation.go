// Package conversation takes a person's decisions inside a conversation: by a typed
// command, or by the answer to a question. Each must prove that a person made it.
package conversation

import (
	"time"

	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/review/upkeep"
)

// Deadline leaves time to notice or approve thousands of items at once.
const Deadline = 50 * time.Second

func openWorkspace(call hookio.Call) (*review.Workspace, error) {
	p, err := call.Project()
	return &review.Workspace{Home: call.Home, Project: p, Session: call.SessionID}, err
}

// tendedWorkspace is a workspace that has noticed the project's files. What else went wrong was told at the start.
func tendedWorkspace(call hookio.Call) (*review.Workspace, error) {
	workspace, err := openWorkspace(call)
	if err != nil {
		return nil, err
	}
	_, _ = upkeep.Run(workspace)
	return workspace, nil
}

// Refuse answers for a command or a question that failed, so that neither goes on as if ringi had taken it.
func Refuse(call hookio.Call, failure error) host.Reply {
	said := text.Visible("ringi: " + call.Home.Language().Explain(failure))
	switch {
	case call.Name == host.UserPromptExpansion && isOurCommand(call):
		return host.Reply{Block: said}
	case call.Name == host.PreToolUse && isOurQuestion(call):
		return host.Reply{Decision: host.Deny, Reason: said}
	}
	return host.Reply{}
}

// Close answers SessionEnd: the drafts that nobody decided are stored nowhere.
func Close(call hookio.Call) (host.Reply, error) {
	workspace := &review.Workspace{Home: call.Home, Session: call.SessionID}
	return host.Reply{}, proposing.DraftsOf(workspace).DeleteAll()
}
