// Package conversation takes a person's decisions inside a conversation, from a typed command or
// from the answer to a question. In both cases it first proves that a person, and not the model
// or another hook, made the decision.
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

// Deadline is long enough to propose or approve thousands of items at once.
const Deadline = 50 * time.Second

func openWorkspace(call hookio.Invocation) (*review.Workspace, error) {
	p, err := call.Project()
	return &review.Workspace{Home: call.Home, Project: p, Session: call.SessionID, InConversation: true}, err
}

// updatedWorkspace opens the workspace and runs upkeep. It ignores upkeep's errors, which [Announce] reported at the
// start of the session.
func updatedWorkspace(call hookio.Invocation) (*review.Workspace, error) {
	workspace, err := openWorkspace(call)
	if err != nil {
		return nil, err
	}
	_, _ = upkeep.Run(workspace)
	return workspace, nil
}

// Refuse blocks a command or a question that ringi failed to handle, so that it does not proceed as if it had been
// handled.
func Refuse(call hookio.Invocation, failure error) host.Reply {
	message := text.Visible("ringi: " + call.Home.Language().Explain(failure))
	switch {
	case call.Name == host.UserPromptExpansion && isOurCommand(call):
		return host.Reply{Block: message}
	case call.Name == host.PreToolUse && isOurQuestion(call):
		return host.Reply{Decision: host.Deny, Reason: message}
	}
	return host.Reply{}
}

// DeleteDrafts handles SessionEnd. It deletes the drafts that nobody decided on.
func DeleteDrafts(call hookio.Invocation) (host.Reply, error) {
	workspace := &review.Workspace{Home: call.Home, Session: call.SessionID}
	return host.Reply{}, proposing.DraftsOf(workspace).DeleteAll()
}
