package web

import (
	"net/http"
	"slices"

	"ringi/internal/approval"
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
	queue, err := inbox.Queue(v.workspace)
	if err != nil {
		return err
	}
	fromInbox := shown.Act == approval.Approve || shown.Act == approval.Reject
	outcomes, err := deciding.Decide(v.workspace, v.person, v.r.PostForm.Get("reason"), shown)
	if len(outcomes) == 0 {
		v.warn(err)
		v.status = http.StatusConflict
		if fromInbox {
			v.layout.Here = v.ref().At("inbox")
			return v.inbox()
		}
		v.layout.Here = v.ref().At("item")
		return v.item()
	}
	v.notify(outcomes[0])
	done := notice{Said: outcomes[0], Act: shown.Act, About: v.ref(), Problem: err}
	if !fromInbox {
		return v.goTo(v.ref().At("item"), done)
	}
	if next := indexOf(queue, v.ref()) + 1; next < len(queue) {
		return v.goTo(refOf(queue[next]).At("inbox"), done)
	}
	return v.goTo("inbox", done)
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
	view, err := v.viewOf(inbox.Case{View: shown})
	if err != nil {
		return err
	}
	return render(v, tab, "confirm", view)
}
