package notes

import (
	"errors"
	"os"
	"slices"
	"strconv"
	"strings"
	"sync"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
)

// maxAtOnce bounds memory: if there are more requests since the last Stop, only the latest are recorded.
const maxAtOnce = 20_000

// Record answers Stop and SessionEnd: it notes the requests made since the last call, and expires old lines.
func Record(call hookio.Invocation) (host.Reply, error) {
	config, err := call.Home.Config()
	expires := err == nil // an unclear setting may be a longer retention
	switch {
	case call.TranscriptPath == "":
	case config.Notes:
		err = errors.Join(err, recordSince(call, config))
	default:
		err = errors.Join(err, skipTranscript(call))
	}
	if expires {
		err = errors.Join(err, expire(call.Home, config))
	}
	if call.Name == host.SessionEnd {
		err = errors.Join(err, pendingFile.Remove(call.Session()))
	}
	return host.Reply{}, err
}

// skipTranscript moves the cursor to the end, so that requests made while notes are off are never recorded.
func skipTranscript(call hookio.Invocation) error {
	if info, err := os.Stat(call.TranscriptPath); err == nil {
		return saveOffset(call.Session(), call.TranscriptPath, info.Size())
	}
	return nil
}

// recordSince records the requests after the cursor, and then moves it.
// If the cursor is lost, the index still keeps a request from being noted twice.
func recordSince(call hookio.Invocation, config home.Config) error {
	from := savedOffset(call.Session(), call.TranscriptPath)
	asked, to, err := readRequests(call.Home, call.SessionID, call.TranscriptPath, from, OldestKept(call.Home.Now(), config))
	if err != nil || to == from {
		return err
	}
	if len(asked) > 0 {
		p, err := call.Project()
		if err != nil {
			return err
		}
		if err := record(call.Home, config.NotesDir(), refToStore(p), asked); err != nil {
			return err
		}
	}
	return saveOffset(call.Session(), call.TranscriptPath, to)
}

// promptRequest is a request read from a transcript, with the digest that identifies its prompt.
type promptRequest struct {
	Request
	prompt digest
}

// readRequests reads a session's own requests from an offset on, leaving out those before a day.
func readRequests(h home.Home, session session.ID, path string, from int64, since workday.Day) (asked []promptRequest, to int64, err error) {
	now, tag, unattended := h.Now(), TagOf(session), clients.Session(h.Env).Headless
	erased := sync.OnceValue(func() erasures { return readErasures(h) })
	to, err = clients.Running(h.Env).ReadPrompts(path, from, func(p host.Prompt) {
		if p.Forked {
			asked = nil
		}
		at := p.Time.In(now.Location())
		if p.Time.IsZero() {
			at = now
		}
		if workday.Of(at).Before(since) {
			return
		}
		if words, ok := RequestText(p.Message); ok && !erased().cover(words, at) {
			request := Request{Day: workday.Of(at), Time: at, Session: tag, Text: words, Headless: p.Headless || unattended, Continues: p.Continues}
			asked = append(asked[max(0, len(asked)+1-maxAtOnce):], promptRequest{request, identify(p, session)})
		}
	})
	return asked, to, err
}

func identify(p host.Prompt, session session.ID) digest {
	if p.ID == "" {
		p.ID = string(session) + strconv.FormatInt(p.Offset, 10)
	}
	return digestOf(p.ID + " " + strconv.FormatInt(p.Time.UnixMilli(), 10) + " " + p.Text)
}

// record puts each request on its own day. A day that fails does not hold up the others.
func record(h home.Home, dir string, where projectRef, asked []promptRequest) error {
	return locked(h, func() (err error) {
		for _, ofDay := range byDay(asked) {
			err = errors.Join(err, recordDay(h, dir, where, ofDay))
		}
		return err
	})
}

func byDay(asked []promptRequest) (days [][]promptRequest) {
	slices.SortStableFunc(asked, func(a, b promptRequest) int { return int(a.Day.Sub(b.Day)) })
	start := 0
	for i := range asked {
		if i+1 == len(asked) || asked[i+1].Day != asked[i].Day {
			days, start = append(days, asked[start:i+1]), i+1
		}
	}
	return days
}

// recordDay writes the notes before the index. After a crash between the two, [extend] finds the requests on the line.
func recordDay(h home.Home, dir string, where projectRef, asked []promptRequest) error {
	day, tag := asked[0].Day, asked[0].Session
	ix, err := readIndex(h, day)
	if asked = unrecorded(asked, ix); err != nil || len(asked) == 0 {
		return err
	}
	file, err := openDayFile(dir, day)
	if err != nil {
		return err
	}
	old, _ := file.find(tag)
	file.put(extend(old, ix.sessions().of(tag), asked))
	if err := file.save(); err != nil {
		return err
	}
	return ix.add(asked, where)
}

// unrecorded drops the prompts that any session has recorded, and any that the client wrote to the transcript twice.
func unrecorded(asked []promptRequest, ix index) []promptRequest {
	fresh := make(map[digest]bool, len(asked))
	for _, a := range asked {
		fresh[a.prompt] = true
	}
	for r := range ix.rows() {
		delete(fresh, r.field(atPrompt))
	}
	return slices.DeleteFunc(asked, func(a promptRequest) bool {
		defer delete(fresh, a.prompt)
		return !fresh[a.prompt]
	})
}

// extend adds requests to a line. The line may hold some of them already, though
// the index does not: belta wrote them, or the index was lost. They are not doubled.
func extend(l line, rows []*row, asked []promptRequest) line {
	adding := make(map[string]int, len(asked))
	for _, a := range asked {
		adding[requestStart(a.Text)]++
	}
	var requests []string
	old := l.split()
	for i, r := range matchRows(old, rows) {
		if r == nil && adding[requestStart(old[i])] > 0 {
			adding[requestStart(old[i])]--
			continue
		}
		requests = append(requests, old[i])
	}
	for _, a := range asked {
		requests = append(requests, a.Text)
	}
	l.clock, l.requests = asked[len(asked)-1].Time.Format(clockLayout), strings.Join(requests, separator)
	return l
}

// requestStart is the start of a request. It is short enough to survive the way that belta cuts requests.
func requestStart(request string) string {
	const letters = 100
	count := 0
	for i := range request {
		if count++; count > letters {
			return request[:i]
		}
	}
	return request
}
