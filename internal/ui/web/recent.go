package web

import (
	"net/http"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/ui/inbox"
)

// recentSpan is how long a decision is listed under the inbox.
const recentSpan = 24 * time.Hour

// A decided is one of the person's recent decisions.
type decided struct {
	event
	Undo undo
}

// An undo is the link to the page that asks whether to reverse a decision. It is zero if that cannot be done.
type undo struct {
	Address string
	Label   lang.Message
}

func (v *request) recent() (rows []decided, err error) {
	recent, err := inbox.Recent(v.workspace, v.home.Now().Add(-recentSpan))
	for _, d := range recent {
		e := v.titled(event{Entry: d.Entry, About: entry{Record: d.Record}, Version: d.Record.Version(d.Digest)})
		rows = append(rows, decided{e, undoOf(d)})
	}
	return rows, err
}

func undoOf(d inbox.Decided) undo {
	revert := refOf(d.Record).AtVersion("revert", d.Undo.Version)
	switch {
	case d.Undo.Act == "":
		return undo{}
	case d.Undo.Act == approval.Retire:
		return undo{refOf(d.Record).At("retire"), lang.Msg("Undo: take it out of force…")}
	case d.Act == approval.Reject:
		return undo{revert, lang.Msg("Undo: think again…")}
	case d.Act == approval.Retire:
		return undo{revert, lang.Msg("Undo: put it back in force…")}
	}
	return undo{revert, lang.Msg("Undo: go back to version %d…", d.Undo.Version)}
}

// reconsider puts a rejected version back in the inbox.
func (v *request) reconsider() error {
	shown, err := v.decision(approval.Revert)
	if err != nil {
		return err
	}
	if err := inbox.Reconsider(v.workspaceOf(v.ref()), v.person, shown); err != nil {
		return statusError{err, http.StatusConflict}
	}
	return v.goTo(v.ref().At("inbox"), notice{Said: lang.Msg("%s waits for your decision again.", shown.ID)})
}
