package web

import (
	"cmp"
	"net/http"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/inbox"
)

type inboxView struct {
	Groups         []group
	View           *shownItem // nil if nothing waits
	Position       int
	Previous, Next *ref
	Ignored        []review.IgnoredFile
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
func (v *request) inbox() error {
	queue, err := inbox.Queue(v.workspace)
	if err != nil {
		return err
	}
	page := inboxView{Ignored: v.ignored}
	at := indexOf(queue, v.ref())
	if at < 0 && v.ref().ID != "" {
		v.warn(lang.Errorf("%s is no longer waiting", v.ref().ID))
	}
	if len(queue) == 0 {
		return render(v, "inbox", "inbox", page)
	}
	at = max(at, 0)
	for i, f := range queue {
		if i == 0 || f.Kind != queue[i-1].Kind {
			page.Groups = append(page.Groups, group{Kind: f.Kind})
		}
		row := waiting{entry{Record: f, Ref: refOf(f)}, i == at}
		it, _ := v.workspace.Read(f, f.Pending()) // its view says that the text is lost
		row.Title = cmp.Or(it.Title, string(f.ID))
		last := &page.Groups[len(page.Groups)-1]
		last.Waiting = append(last.Waiting, row)
	}
	c, err := inbox.Open(v.workspaceOf(refOf(queue[at])), queue[at].ID)
	if err != nil {
		return err
	}
	view, err := v.viewOf(c)
	if err != nil {
		return err
	}
	page.View, page.Position = &view, at+1
	if len(queue) > 1 {
		page.Previous, page.Next = new(refOf(queue[(at+len(queue)-1)%len(queue)])), new(refOf(queue[(at+1)%len(queue)]))
	}
	return render(v, "inbox", "inbox", page)
}

func indexOf(queue []review.Record, r ref) int {
	return slices.IndexFunc(queue, func(f review.Record) bool { return refOf(f) == r })
}

type editView struct {
	Ref     ref
	Text    string
	Current *shownItem // nil if the proposal no longer waits
	Changed bool       // since the edit began
}

func (v *request) editor() error {
	c, err := inbox.Open(v.workspaceOf(v.ref()), v.ref().ID)
	if err != nil {
		return notFound(err)
	}
	return render(v, "inbox", "edit", editView{Ref: v.ref(), Text: c.Item.Text, Current: &shownItem{Case: c}})
}

// saveEdit proposes the edited text and shows it for approval. If the text has errors, the form is shown again.
func (v *request) saveEdit() error {
	shown, err := v.decision(approval.Approve)
	if err != nil {
		return err
	}
	edited := v.r.PostForm.Get("text")
	err = inbox.Amend(v.workspaceOf(v.ref()), v.person, shown, string(shown.ID)+".md", []byte(edited))
	if err == nil {
		said := lang.Msg("Your edit passed the checks. Read it once more, and approve it.")
		if item.DigestOf(edited) == shown.Digest {
			said = lang.Msg("The text is unchanged.")
		}
		return v.goTo(v.ref().At("inbox"), notice{Said: said})
	}
	v.warn(err)
	v.status, v.layout.Here = http.StatusUnprocessableEntity, v.ref().At("edit")
	page := editView{Ref: v.ref(), Text: edited}
	if c, err := inbox.Open(v.workspaceOf(v.ref()), shown.ID); err == nil {
		page.Current, page.Changed = &shownItem{Case: c, Text: linesOf(c.Item.Text, 1)}, c.For(shown.Act) != shown
	}
	return render(v, "inbox", "edit", page)
}
