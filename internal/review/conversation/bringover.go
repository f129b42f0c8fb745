package conversation

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/review/bringover"
)

const bringOverCommand = "ringi:bring-over"

var shownApprovalsFile = session.NewFile[string]("bring-over-shown")

// bringOver shows the approvals that cannot be tied to this folder. If the person has seen that list and says yes, they
// are put in force.
func bringOver(call hookio.Invocation, args arguments) (string, error) {
	if args.reason != "" {
		return "", conditionalYes()
	}
	workspace, err := updatedWorkspace(call)
	if err != nil {
		return "", err
	}
	offer, found := bringover.Find(workspace)
	if !found {
		return "", bringover.NothingFound(workspace)
	}
	l := call.Home.Language()
	if shown, _ := shownApprovalsFile.Read(call.Session()); !args.yes || shown != offer.Digest() {
		message := l.Sprintf("%s\n\nTo put them in force here, type: /ringi:bring-over yes", offer)
		if host.Length(message) > maxShown {
			return "", lang.Errorf("that is too long to show here").WithHint("run in a terminal: %s bring-over", call.Home.Command())
		}
		return message, shownApprovalsFile.Write(call.Session(), offer.Digest())
	}
	if err := offer.Accept(workspace, approval.PersonAt(call.Home, approval.SlashCommand, call.SessionID)); err != nil {
		return "", err
	}
	return offer.Done().In(l), shownApprovalsFile.Remove(call.Session())
}
