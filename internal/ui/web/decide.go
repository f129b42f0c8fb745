package web

import (
	"net/http"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/team"
	"ringi/internal/ui/inbox"
)

// decision reads from the form which text the person saw, and which version was in force at that time.
func (v *request) decision(act approval.Act) (review.Decision, error) {
	form := v.r.PostForm
	kind, known := item.ParseKind(form.Get("kind"))
	t := review.Decision{
		Act: act, ID: v.ref().ID, Kind: kind, Personal: v.ref().Personal,
		Digest: item.Digest(form.Get("digest")), Replaces: item.Digest(form.Get("replaces")), SignFor: team.ID(form.Get("team")),
	}
	offered := []approval.Act{approval.Approve, approval.Reject, approval.Retire, approval.Revert}
	if !known || !t.Digest.Valid() || !slices.Contains(offered, act) {
		return t, malformed()
	}
	return t, nil
}

func (v *request) decide() error {
	shown, err := v.decision(approval.Act(v.r.PostForm.Get("act")))
	if err != nil {
		return err
	}
	rec, err := v.workspaceOf(v.ref()).Find(shown.ID)
	if err != nil {
		return notFound(err)
	}
	next, err := v.after(shown.Act)
	if err != nil {
		return err
	}
	reason := text.OneLine(v.r.PostForm.Get("reason"))
	outcomes, err := deciding.Decide(v.workspace, v.person, reason, shown)
	if len(outcomes) == 0 {
		v.warn(err)
		return v.refuseDecision(rec, shown, reason)
	}
	inbox.DropUnsent(v.home, rec, shown)
	v.notify(outcomes[0])
	done := notice{Said: outcomes[0], Act: shown.Act, Problem: err}
	recent, _ := inbox.Recent(v.workspace, v.home.Now().Add(-recentSpan)) // the next page reports the error
	if i := slices.IndexFunc(recent, func(d inbox.Decided) bool { return refOf(d.Record) == v.ref() }); i >= 0 {
		done.Undo = undoOf(recent[i])
	}
	return v.goTo(next, done)
}

func fromInbox(act approval.Act) bool { return act == approval.Approve || act == approval.Reject }

// after is the address to show once a decision is made: from the inbox, the next proposal.
func (v *request) after(act approval.Act) (string, error) {
	if !fromInbox(act) {
		return v.ref().At("item"), nil
	}
	queue, err := v.queue()
	if next := indexOf(queue, v.ref()) + 1; next < len(queue) {
		return v.layout.Filtered(queue[next].Ref.At("inbox")), err
	}
	return v.layout.Filtered("inbox?"), err
}

// refuseDecision shows the item as it is now, and keeps the reason that was typed.
func (v *request) refuseDecision(rec review.Record, shown review.Decision, reason string) error {
	v.status, v.layout.Notice.Reason = http.StatusConflict, reason
	if reason != "" {
		v.warn(inbox.ReasonOf(v.home, rec, shown.Digest).Save(reason))
	}
	if fromInbox(shown.Act) {
		v.layout.Here = v.layout.Filtered(v.ref().At("inbox"))
		return v.inbox()
	}
	v.layout.Here = v.ref().At("item")
	return v.item()
}

func (v *request) confirmRetire() error { return v.confirm(approval.Retire, "", "in-force") }

func (v *request) confirmRevert() error {
	return v.confirm(approval.Revert, v.r.Form.Get("version"), "history")
}

// confirm shows the page that asks before an item is retired or reverted.
func (v *request) confirm(act approval.Act, version, tab string) error {
	shown, err := deciding.Show(v.workspaceOf(v.ref()), act, v.ref().ID, version)
	if err != nil {
		return notFound(err)
	}
	rec, err := v.workspaceOf(v.ref()).Find(shown.ID)
	if err != nil {
		return err
	}
	view, err := v.viewOf(inbox.Case{View: shown, Record: rec})
	if err != nil {
		return err
	}
	return render(v, tab, "confirm", view)
}
