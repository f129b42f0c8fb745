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

// decision reads from a form which text was shown, against which version in force.
func (v *visit) decision(act approval.Act) (review.Decision, error) {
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

func (v *visit) decide() error {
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
			v.frame.Here = v.ref().At("inbox")
			return v.inbox()
		}
		v.frame.Here = v.ref().At("item")
		return v.item()
	}
	v.tell(outcomes[0])
	done := notice{Said: outcomes[0], Act: shown.Act, About: v.ref(), Problem: err}
	if !fromInbox {
		return v.goTo(v.ref().At("item"), done)
	}
	if next := indexOf(queue, v.ref()) + 1; next < len(queue) {
		return v.goTo(refOf(queue[next]).At("inbox"), done)
	}
	return v.goTo("inbox", done)
}

func (v *visit) confirmRetire() error { return v.confirm(approval.Retire, "", "in-force") }

func (v *visit) confirmRevert() error {
	return v.confirm(approval.Revert, v.r.Form.Get("version"), "history")
}

// confirm shows everything about an act on an item that does not wait, and asks once.
func (v *visit) confirm(act approval.Act, version, tab string) error {
	presented, err := deciding.Show(v.workspaceOf(v.ref()), act, v.ref().ID, version)
	if err != nil {
		return notFound(err)
	}
	view, err := v.viewOf(inbox.Case{View: presented})
	if err != nil {
		return err
	}
	return render(v, tab, "confirm", view)
}
