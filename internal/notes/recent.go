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

const maxHeard = 100

var heardFile = session.NewFile[[]storedHeard]("heard")

// Recent is a project's requests as one session sees them: those in the notes, then its own that are not there yet.
//
// The transcript has a prompt before the notes do, and a hook hears
// it before that. What it heard is kept only until the others have it.
type Recent struct {
	Requests []Request // the caller's to change

	session session.Session
	own     []Request // this session's
	heard   []heard
	stale   bool // the file has more than heard
}

// heard is a request that only a hook has seen.
type heard struct {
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
	for _, one := range readHeard(r.session) {
		one.Time = one.Time.In(h.Now().Location())
		one.Day, one.Session = workday.Of(one.Time), tag
		if one.Day.Before(since) || r.count(one.Request) > one.before {
			r.stale = true
			continue
		}
		r.own, r.heard = append(r.own, one.Request), append(r.heard, one)
	}
	r.Requests = append(r.Requests, r.own[written:]...)
	return r, err
}

// Tidy forgets what a session heard and is now known otherwise.
func Tidy(h home.Home, config home.Config, p project.Project, id session.ID, path string) error {
	all := readHeard(session.Of(h, id))
	if all == nil {
		return nil
	}
	// The recorder reports a day that cannot be read.
	if r, _ := ReadRecent(h, config, p, id, path, workday.Of(all[0].Time.In(h.Now().Location()))); r.stale {
		return writeHeard(r.session, r.heard)
	}
	return nil
}

func (r *Recent) addUnrecorded(h home.Home, path string, since workday.Day) error {
	if path == "" {
		return nil
	}
	asked, _, err := readAsked(h, r.session.ID, path, savedOffset(r.session, path), since)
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

// Hear keeps a request that has just been made, for the next reading.
func (r *Recent) Hear(request Request) error {
	r.heard = append(r.heard[max(0, len(r.heard)+1-maxHeard):], heard{request, r.count(request)})
	return writeHeard(r.session, r.heard)
}

// dropHeard goes through all sessions. It also removes a file that cannot be read, which may hold the unwanted words.
func dropHeard(h home.Home, unwanted func(heard) bool) error {
	sessions, err := session.All(h)
	for _, s := range sessions {
		if _, exists := heardFile.Modified(s); exists {
			err = errors.Join(err, heardFile.Update(s, func(all []storedHeard) []storedHeard {
				return slices.DeleteFunc(all, func(one storedHeard) bool { return unwanted(one.heard()) })
			}))
		}
	}
	return err
}

// storedHeard is the part of a heard request that is stored.
type storedHeard struct {
	Unix      int64
	Before    int
	Continues bool
	Text      string
}

func (s storedHeard) heard() heard {
	return heard{Request{Time: time.Unix(s.Unix, 0), Text: s.Text, Continues: s.Continues}, s.Before}
}

func readHeard(s session.Session) (all []heard) {
	stored, _ := heardFile.Read(s)
	for _, one := range stored {
		all = append(all, one.heard())
	}
	return all
}

func writeHeard(s session.Session, all []heard) error {
	stored := make([]storedHeard, len(all))
	for i, one := range all {
		stored[i] = storedHeard{one.Time.Unix(), one.before, one.Continues, one.Text}
	}
	return heardFile.Write(s, stored)
}
