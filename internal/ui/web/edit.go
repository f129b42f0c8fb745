package web

import (
	"cmp"
	"errors"
	"net/http"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/inbox"
)

type editView struct {
	Ref     ref
	Digest  item.Digest // of the version that waits, or else of the one that the edit began from
	Text    string
	Current *shownItem // nil if the proposal no longer waits
	Changed bool       // since the edit began
	Resumed bool       // the text was typed earlier
}

// editor opens the proposal, or the person's unsent edit of it. That opens even if nothing waits any more.
func (v *request) editor() error {
	rec, err := v.workspaceOf(v.ref()).Find(v.ref().ID)
	if err != nil {
		return notFound(err)
	}
	typed, about := inbox.EditOf(v.home, rec, cmp.Or(rec.Pending(), rec.Latest()).Digest).Load()
	page := editView{Ref: v.ref(), Digest: about, Text: typed, Resumed: typed != ""}
	c, err := inbox.Open(v.workspaceOf(v.ref()), v.ref().ID)
	switch {
	case err == nil:
		page.Text = cmp.Or(typed, c.Item.Text)
		page.basedOn(c, c.Digest != about)
	case typed == "":
		return notFound(err)
	}
	return render(v, "inbox", "edit", page)
}

func (page *editView) basedOn(c inbox.Case, changed bool) {
	page.Current, page.Digest, page.Changed = &shownItem{Case: c, Text: linesOf(c.Item.Text, 1)}, c.Digest, changed
}

// saveEdit proposes the edited text and shows it for approval. If the text has errors, the form is shown again.
func (v *request) saveEdit() error {
	workspace, digest := v.workspaceOf(v.ref()), item.Digest(v.r.PostForm.Get("digest"))
	rec, err := workspace.Find(v.ref().ID)
	if err != nil || !digest.Valid() {
		return malformed()
	}
	unsent := inbox.EditOf(v.home, rec, digest)
	if v.r.PostForm.Has("discard") {
		unsent.Drop()
		return v.goTo(v.ref().At("inbox"), notice{})
	}
	shown, err := v.decision(approval.Approve)
	if err != nil {
		return err
	}
	edited := v.r.PostForm.Get("text")
	err = inbox.Amend(workspace, v.person, shown, string(shown.ID)+".md", []byte(edited))
	if err == nil {
		unsent.Drop()
		said := lang.Msg("Your edit passed the checks. Read it once more, and approve it.")
		if item.DigestOf(edited) == shown.Digest {
			said = lang.Msg("The text is unchanged.")
		}
		return v.goTo(v.ref().At("inbox"), notice{Said: said})
	}
	v.warn(errors.Join(err, unsent.Save(edited)))
	v.status, v.layout.Here = http.StatusUnprocessableEntity, v.ref().At("edit")
	page := editView{Ref: v.ref(), Digest: digest, Text: edited}
	if c, err := inbox.Open(workspace, shown.ID); err == nil {
		page.basedOn(c, c.For(shown.Act) != shown)
	}
	return render(v, "inbox", "edit", page)
}

// saveUnsent keeps what the person is typing in the editor, or as a reason.
func (s *Server) saveUnsent(w http.ResponseWriter, r *http.Request) {
	digest := item.Digest(r.PostFormValue("digest"))
	workspace, err := review.Open(s.home, s.folder)
	var rec review.Record
	if err == nil {
		rec, err = workspace.Holding(r.PostFormValue("personal") == "true").Find(item.ID(r.PostFormValue("id")))
	}
	switch {
	case err != nil || rec.Version(digest) == nil:
		err = malformed()
	case r.PostForm.Has("text"):
		err = inbox.EditOf(s.home, rec, digest).Save(r.PostFormValue("text"))
	default:
		err = inbox.ReasonOf(s.home, rec, digest).Save(r.PostFormValue("reason"))
	}
	if err != nil {
		http.Error(w, err.Error(), statusOf(err))
		return
	}
	w.WriteHeader(http.StatusNoContent)
}
