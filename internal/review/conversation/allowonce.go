package conversation

import (
	"ringi/internal/base/session"
	"ringi/internal/guard/objection"
	"ringi/internal/host/hookio"
)

var shownCallFile = session.NewFile[objection.Fingerprint]("refusal-shown")

// allowOnce shows the call that the guard last refused. If the person has seen that call and says yes, it is let
// through once.
func allowOnce(call hookio.Invocation, args arguments) (string, error) {
	if args.reason != "" {
		return "", conditionalYes()
	}
	p, err := call.Project()
	if err != nil {
		return "", err
	}
	refused, err := objection.LastRefused(call.Home, p, call.SessionID)
	if err != nil {
		return "", err
	}
	l := call.Home.Language()
	if shown, ok := shownCallFile.Read(call.Session()); !args.yes || !ok || shown != refused.Fingerprint {
		return l.Sprintf("%s\n\nTo let this one call through, type: /ringi:allow-once yes", refused),
			shownCallFile.Write(call.Session(), refused.Fingerprint)
	}
	if err := objection.Grant(call.Home, refused); err != nil {
		return "", err
	}
	return l.Translate("That call will pass once. Ask Claude to try it again."),
		shownCallFile.Remove(call.Session())
}
