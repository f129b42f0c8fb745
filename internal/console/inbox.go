package console

import (
	"cmp"
	"net/http"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/inbox"
	"ringi/internal/item"
	"ringi/internal/lang"
	"ringi/internal/review"
)

type inboxView struct {
	Groups         []group
	Sheet          *sheetView // nil if nothing waits
	Position       int
	Previous, Next *ref
	Strays         []review.Stray
}

// A group is the proposals of one kind.
type group struct {
	Kind    item.Kind
	Waiting []waiting
}

type waiting struct {
	entry
	Open bool
}

// inbox shows the proposal that is asked for or, if that no longer waits, the first.
func (v *visit) inbox() error {
	queue, err := inbox.Queue(v.desk)
	if err != nil {
		return err
	}
	view := inboxView{Strays: v.strays}
	at := indexOf(queue, v.ref())
	if at < 0 && v.ref().ID != "" {
		v.warn(lang.Errorf("%s is no longer waiting", v.ref().ID))
	}
	if len(queue) == 0 {
		return render(v, "inbox", "inbox", view)
	}
	at = max(at, 0)
	for i, f := range queue {
		if i == 0 || f.Kind != queue[i-1].Kind {
			view.Groups = append(view.Groups, group{Kind: f.Kind})
		}
		row := waiting{entry{Filed: f, Ref: refOf(f)}, i == at}
		it, _ := v.desk.Read(f, f.Pending()) // its sheet says that the text is lost
		row.Title = cmp.Or(it.Title, string(f.ID))
		last := &view.Groups[len(view.Groups)-1]
		last.Waiting = append(last.Waiting, row)
	}
	c, err := inbox.Open(v.deskOf(refOf(queue[at])), queue[at].ID)
	if err != nil {
		return err
	}
	sheet, err := v.sheetOf(c)
	if err != nil {
		return err
	}
	view.Sheet, view.Position = &sheet, at+1
	if len(queue) > 1 {
		view.Previous, view.Next = new(refOf(queue[(at+len(queue)-1)%len(queue)])), new(refOf(queue[(at+1)%len(queue)]))
	}
	return render(v, "inbox", "inbox", view)
}

func indexOf(queue []review.Filed, r ref) int {
	return slices.IndexFunc(queue, func(f review.Filed) bool { return refOf(f) == r })
}

type editView struct {
	Ref     ref
	Text    string
	Current *sheetView // nil if the proposal no longer waits
	Changed bool       // since the edit began
}

func (v *visit) editor() error {
	c, err := inbox.Open(v.deskOf(v.ref()), v.ref().ID)
	if err != nil {
		return notFound(err)
	}
	return render(v, "inbox", "edit", editView{Ref: v.ref(), Text: c.Item.Text, Current: &sheetView{Case: c}})
}

// amend proposes an edit, and shows it for approval. A faulty one comes back in its form.
func (v *visit) amend() error {
	shown, err := v.ticket(approval.Approve)
	if err != nil {
		return err
	}
	edited := v.r.PostForm.Get("text")
	err = inbox.Amend(v.deskOf(v.ref()), v.person, shown, string(shown.ID)+".md", []byte(edited))
	if err == nil {
		said := lang.Msg("Your edit passed the checks. Read it once more, and approve it.")
		if item.DigestOf(edited) == shown.Digest {
			said = lang.Msg("The text is unchanged.")
		}
		return v.goTo(v.ref().At("inbox"), notice{Said: said})
	}
	v.warn(err)
	v.status, v.frame.Here = http.StatusUnprocessableEntity, v.ref().At("edit")
	view := editView{Ref: v.ref(), Text: edited}
	if c, err := inbox.Open(v.deskOf(v.ref()), shown.ID); err == nil {
		view.Current, view.Changed = &sheetView{Case: c, Text: linesOf(c.Item.Text, 1)}, c.For(shown.Act) != shown
	}
	return render(v, "inbox", "edit", view)
}
