package notes

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/slate"
	"ringi/internal/base/workday"
)

const (
	heardFile   = "heard"
	heardFormat = "1 %d %d %t %q\n"
	maxHeard    = 100
)

// Recent is a project's requests as one session sees them: those in the notes, then its own that are not there yet.
//
// The transcript has a prompt before the notes do, and a hook hears
// it before that. What it heard is kept only until the others have it.
type Recent struct {
	Requests []Request // the caller's to change

	session home.Session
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
func ReadRecent(h home.Home, config home.Config, p project.Project, id home.SessionID, path string, since workday.Day) (*Recent, error) {
	requests, err := Read(h, config, p, since)
	r, tag := &Recent{Requests: requests, session: h.Session(id)}, TagOf(id)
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
func Tidy(h home.Home, config home.Config, p project.Project, id home.SessionID, path string) error {
	all := readHeard(h.Session(id))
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

// dropHeard goes through all sessions.
func dropHeard(h home.Home, unwanted func(heard) bool) error {
	sessions, err := h.Sessions()
	for _, s := range sessions {
		all := readHeard(s)
		if kept := slices.DeleteFunc(all, unwanted); len(kept) < len(all) {
			err = errors.Join(err, writeHeard(s, kept))
		}
	}
	return err
}

func readHeard(s home.Session) (all []heard) {
	for line := range strings.Lines(slate.Read(s, heardFile)) {
		var one heard
		var unix int64
		if _, err := fmt.Sscanf(line, heardFormat, &unix, &one.before, &one.Continues, &one.Text); err == nil {
			one.Time = time.Unix(unix, 0)
			all = append(all, one)
		}
	}
	return all
}

func writeHeard(s home.Session, all []heard) error {
	var data []byte
	for _, one := range all {
		data = fmt.Appendf(data, heardFormat, one.Time.Unix(), one.before, one.Continues, one.Text)
	}
	return slate.Write(s, heardFile, data)
}
