// Approval-clerk takes a person's decision inside the conversation.
package main

import (
	"ringi/internal/host/hookio"
	"ringi/internal/learning/sharing"
	"ringi/internal/review/conversation"
)

func main() {
	hookio.Main(hookio.Hook{
		Name:                "approval-clerk",
		SessionStart:        sharing.WithWaiting(conversation.Announce),
		UserPromptSubmit:    conversation.CatchUp,
		UserPromptExpansion: conversation.TakeCommand,
		PreToolUse:          conversation.ReplaceQuestion,
		PermissionRequest:   conversation.RecordDialog,
		PostToolUse:         conversation.TakeAnswer,
		Stop:                conversation.ReleaseAnswers,
		SessionEnd:          conversation.DeleteDrafts,
		OnFailure:           conversation.Refuse,
		Deadline:            conversation.Deadline,
	})
}
