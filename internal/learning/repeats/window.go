// Package repeats notices that a person keeps asking for the same kind of work.
//
// The host's model judges which requests are the same work. This package shows it the recent requests, checks the ones
// that it cites, and limits how often it may interrupt the person with an offer.
package repeats

import (
	"hash/fnv"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/prompts"
	"ringi/internal/learning/lookalike"
	"ringi/internal/notes"
)

const (
	// businessDays is how far back a digest looks.
	businessDays = 5
	// maxRequests bounds the work of each prompt: of more, the latest count.
	maxRequests = min(20_000, lookalike.MaxRequests)
	// After a break of this length, a request starts a new task.
	minBreak = 30 * time.Minute
)

// A Window is what a person asked for in one project for as long as the notes are kept.
type Window struct {
	home    home.Home
	config  home.Config
	project project.Project
	session session.Session
	since   workday.Day

	recent   *notes.Recent
	requests []notes.Request // those that can be an occasion; a session's are in order
	corpus   *lookalike.Corpus
	saved    labelSet
	verified map[string][]int // by domain
}

// Open reads the window of a project as a session sees it. Outside a session, the id and
// the transcript's path are "". Beside an error it returns all that could be read.
func Open(h home.Home, p project.Project, id session.ID, path string) (*Window, error) {
	config, _ := h.Config() // a faulty setting is reported where it matters
	if path == "" && id != "" {
		path, _ = prompts.Transcript(h, id)
	}
	w := &Window{home: h, config: config, project: p, session: session.Of(h, id), verified: map[string][]int{}}
	w.since = notes.OldestKept(h.Now(), config)
	w.saved = readLabels(w.labelsPath())
	recent, err := notes.ReadRecent(h, config, p, id, path, w.since)
	all := recent.Requests
	w.recent, w.requests = recent, slices.DeleteFunc(all[max(0, len(all)-maxRequests):], func(r notes.Request) bool {
		// Work that is asked for by a skill's name needs nothing more.
		return r.Headless || host.Message{Text: r.Text}.Command() != ""
	})
	w.moveOwnLast()
	return w, err
}

// split divides the window into the last five business days and the time before them.
func (w *Window) split() (lately, earlier *Window) {
	start := workday.WindowStart(workday.Of(w.home.Now()), businessDays)
	first := slices.IndexFunc(w.requests, func(r notes.Request) bool { return !r.Day.Before(start) })
	if first < 0 {
		first = len(w.requests)
	}
	return w.narrowed(w.requests[first:]), w.narrowed(w.requests[:first])
}

func (w *Window) narrowed(requests []notes.Request) *Window {
	part := *w
	part.requests, part.corpus = requests, nil
	return &part
}

// moveOwnLast brings this session's requests of today together: those not yet in the notes are at the end.
func (w *Window) moveOwnLast() {
	tag, today := notes.TagOf(w.session.ID), workday.Of(w.home.Now())
	isOwn := func(r notes.Request) bool { return r.Session == tag && r.Day == today }
	var own []notes.Request
	for _, r := range w.requests {
		if isOwn(r) {
			own = append(own, r)
		}
	}
	w.requests = append(slices.DeleteFunc(w.requests, isOwn), own...)
}

// search is made on first need, since many events need none.
func (w *Window) search() *lookalike.Corpus {
	if w.corpus == nil {
		texts := make([]string, len(w.requests))
		for i, r := range w.requests {
			texts[i] = r.Text
		}
		w.corpus = lookalike.New(texts)
	}
	return w.corpus
}

// A requestID names a request without holding its words. It stays the same when the request
// reaches the notes, and is shared by the same words in the same session on the same day.
type requestID struct {
	day int32 // since 1970
	sum uint64
}

func (w *Window) id(i int) requestID {
	r := &w.requests[i]
	day := int32(r.Day.DaysSinceEpoch())
	return requestID{day, hash(string(r.Session), r.Text) + uint64(day)}
}

func hash(parts ...string) uint64 {
	sum := fnv.New64a()
	for _, part := range parts {
		_, _ = sum.Write([]byte(part)) // a hash never fails
	}
	return sum.Sum64()
}

// withoutBreak reports whether two requests are in the same session, with no long break between them.
func (w *Window) withoutBreak(from, to int) bool {
	for i := to; i > from; i-- {
		if before, r := &w.requests[i-1], &w.requests[i]; before.Session != r.Session || r.Time.Sub(before.Time) >= minBreak {
			return false
		}
	}
	return true
}

// turn is the request that started the work to which another was added.
func (w *Window) turn(i int) int {
	for i > 0 && w.requests[i].Continues && w.requests[i-1].Session == w.requests[i].Session {
		i--
	}
	return i
}

// occasions picks, from requests in ascending order, those that start a new task. A request that follows another without a
// break only refines it, unless again reports that the same work was asked for once more.
func (w *Window) occasions(members []int, again func(i, j int) bool) (fresh []int) {
	for n, i := range members {
		switch {
		case n == 0:
		case w.turn(i) == w.turn(members[n-1]):
			continue
		case w.withoutBreak(members[n-1], i) && !again(members[n-1], i):
			continue
		}
		fresh = append(fresh, i)
	}
	return fresh
}

func (w *Window) pick(indexes []int) []notes.Request {
	picked := make([]notes.Request, len(indexes))
	for n, i := range indexes {
		picked[n] = w.requests[i]
	}
	slices.SortStableFunc(picked, func(a, b notes.Request) int { return a.Time.Compare(b.Time) })
	return picked
}
