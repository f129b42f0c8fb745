package notes

import (
	"errors"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/workday"
)

const maxPending = 100

var pendingFile = session.NewFile[[]storedPending]("heard")

// Recent is a project's requests as one session sees them: those in the notes, then its own that are not there yet.
//
// A prompt reaches a hook first, then the transcript, and the notes last. So the hook
// stores it as pending, until it can be read from one of the other two.
type Recent struct {
	Requests []Request // the caller may change this

	session session.Session
	own     []Request // the requests of this session
	pending []pending
	stale   bool // the stored list has requests that are no longer pending
}

// pending is a request that only a hook has seen.
type pending struct {
	Request
	before int // how often the session had asked the same that day
}

// ReadRecent is [Read] for a session. Its id and the path of its transcript may be "".
func ReadRecent(h home.Home, config home.Config, p project.Project, id session.ID, path string, since workday.Day) (*Recent, error) {
	requests, err := Read(h, config, p, since)
	r, tag := &Recent{Requests: requests, session: session.Of(h, id)}, TagOf(id)
	if id == "" || !config.Notes {
		return r, err
	}
	for i := range requests {
		if requests[i].Session == tag {
			r.own = append(r.own, requests[i])
		}
	}
	written := len(r.own)
	err = errors.Join(err, r.addUnrecorded(h, path, since))
	for _, one := range readPending(r.session) {
		one.Time = one.Time.In(h.Now().Location())
		one.Day, one.Session = workday.Of(one.Time), tag
		if one.Day.Before(since) || r.count(one.Request) > one.before {
			r.stale = true
			continue
		}
		r.own, r.pending = append(r.own, one.Request), append(r.pending, one)
	}
	r.Requests = append(r.Requests, r.own[written:]...)
	return r, err
}

// PrunePending removes a session's pending requests that the transcript or the notes now have.
func PrunePending(h home.Home, config home.Config, p project.Project, id session.ID, path string) error {
	all := readPending(session.Of(h, id))
	if all == nil {
		return nil
	}
	// The recorder reports a day that cannot be read.
	if r, _ := ReadRecent(h, config, p, id, path, workday.Of(all[0].Time.In(h.Now().Location()))); r.stale {
		return writePending(r.session, r.pending)
	}
	return nil
}

func (r *Recent) addUnrecorded(h home.Home, path string, since workday.Day) error {
	if path == "" {
		return nil
	}
	asked, _, err := readRequests(h, r.session.ID, path, savedOffset(r.session, path), since)
	for _, ofDay := range byDay(asked) {
		ix, indexErr := readIndex(h, ofDay[0].Day)
		err = errors.Join(err, indexErr)
		for _, a := range unrecorded(ofDay, ix) {
			r.own = append(r.own, a.Request)
		}
	}
	return err
}

func (r *Recent) count(request Request) (n int) {
	for i := range r.own {
		if r.own[i].Text == request.Text && r.own[i].Day == request.Day {
			n++
		}
	}
	return n
}

// AddPending stores a request that has just been made, so that the next [ReadRecent] includes it.
func (r *Recent) AddPending(request Request) error {
	r.pending = append(r.pending[max(0, len(r.pending)+1-maxPending):], pending{request, r.count(request)})
	return writePending(r.session, r.pending)
}

// dropPending removes pending requests from every session. It also removes a file that cannot be read, which may hold the unwanted words.
func dropPending(h home.Home, unwanted func(pending) bool) error {
	sessions, err := session.All(h)
	for _, s := range sessions {
		if _, exists := pendingFile.Modified(s); exists {
			err = errors.Join(err, pendingFile.Update(s, func(all []storedPending) []storedPending {
				return slices.DeleteFunc(all, func(one storedPending) bool { return unwanted(one.pending()) })
			}))
		}
	}
	return err
}

// storedPending is the part of a pending request that is stored.
type storedPending struct {
	Unix      int64
	Before    int
	Continues bool
	Text      string
}

func (s storedPending) pending() pending {
	return pending{Request{Time: time.Unix(s.Unix, 0), Text: s.Text, Continues: s.Continues}, s.Before}
}

func readPending(s session.Session) (all []pending) {
	stored, _ := pendingFile.Read(s)
	for _, one := range stored {
		all = append(all, one.pending())
	}
	return all
}

func writePending(s session.Session, all []pending) error {
	stored := make([]storedPending, len(all))
	for i, one := range all {
		stored[i] = storedPending{one.Time.Unix(), one.before, one.Continues, one.Text}
	}
	return pendingFile.Write(s, stored)
}
