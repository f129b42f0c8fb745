package conversation

import (
	"ringi/internal/approval"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/review/allowing"
)

// shownOfferFile holds the digest of the offer that the person last saw.
var shownOfferFile = session.NewFile[string]("refusal-shown")

// allowOnce shows the call that the guard last refused. If the person has seen that call and says yes, it is let
// through. The command is then not blocked, which would look like an error: it goes on to the model, which retries.
func allowOnce(call hookio.Invocation, args arguments) (host.Reply, error) {
	if args.reason != "" {
		return host.Reply{}, conditionalYes()
	}
	p, err := call.Project()
	if err != nil {
		return host.Reply{}, err
	}
	refused, err := objection.LastRefused(call.Home, p, call.SessionID)
	if err != nil {
		return host.Reply{}, err
	}
	offer, err := allowing.ForCall(call.Home, refused)
	if err != nil {
		return host.Reply{}, err
	}
	if shown, ok := shownOfferFile.Read(call.Session()); !args.yes || !ok || shown != offer.Digest() {
		message := call.Home.Language().Sprintf("%s\n\n%s To say yes, type: /ringi:allow-once yes", offer, offer.Question())
		return host.Reply{Block: text.Visible(message)}, shownOfferFile.Write(call.Session(), offer.Digest())
	}
	granted, err := offer.Grant(approval.PersonAt(call.Home, approval.SlashCommand, call.SessionID))
	if err != nil {
		return host.Reply{}, err
	}
	return host.Reply{Notice: text.Visible(granted), Context: refused.RetryNotice()}, shownOfferFile.Remove(call.Session())
}
