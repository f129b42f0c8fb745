package web

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/inbox"
)

type inboxView struct {
	Groups          []group
	View            *shownItem // nil if nothing waits, or nothing matches the filter
	Edited          bool       // the person has an edit of it that they have not sent
	Position, Count int
	Previous, Next  *ref
	Ignored         []review.IgnoredFile
	Recent          []decided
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

// queue lists the waiting proposals that match the filter.
func (v *request) queue() (queue []entry, err error) {
	all, err := inbox.Queue(v.workspace)
	for _, f := range all {
		e, proposal := v.entryAt(f, f.Pending()), f.Pending().Proposal
		if v.matchesEntry(e, who(proposal.Actor).In(v.layout.Language), proposal.Reason, v.dayText(proposal.Time)) {
			queue = append(queue, e)
		}
	}
	return queue, err
}

// inbox shows the proposal that is asked for or, if that no longer waits, the first.
func (v *request) inbox() error {
	queue, err := v.queue()
	if err != nil {
		return err
	}
	page := inboxView{Ignored: v.ignored, Count: len(queue)}
	if page.Recent, err = v.recent(); err != nil {
		return err
	}
	if asked, _ := v.workspaceOf(v.ref()).Find(v.ref().ID); v.ref().ID != "" && asked.Pending() == nil {
		v.warn(lang.Errorf("%s is no longer waiting", v.ref().ID))
	}
	if len(queue) == 0 {
		return render(v, "inbox", "inbox", page)
	}
	at := max(indexOf(queue, v.ref()), 0)
	for i, e := range queue {
		if i == 0 || e.Kind != queue[i-1].Kind {
			page.Groups = append(page.Groups, group{Kind: e.Kind})
		}
		last := &page.Groups[len(page.Groups)-1]
		last.Waiting = append(last.Waiting, waiting{e, i == at})
	}
	c, err := inbox.Open(v.workspaceOf(queue[at].Ref), queue[at].ID)
	if err != nil {
		return err
	}
	view, err := v.viewOf(c)
	if err != nil {
		return err
	}
	edit, _ := inbox.EditOf(v.home, c.Record, c.Digest).Load()
	page.View, page.Position, page.Edited = &view, at+1, edit != ""
	if len(queue) > 1 {
		page.Previous, page.Next = &queue[(at+len(queue)-1)%len(queue)].Ref, &queue[(at+1)%len(queue)].Ref
	}
	return render(v, "inbox", "inbox", page)
}

func indexOf(queue []entry, r ref) int {
	return slices.IndexFunc(queue, func(e entry) bool { return e.Ref == r })
}
