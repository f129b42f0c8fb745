package notes

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/base/words"
	"ringi/internal/base/workday"
)

// roomForNew is spare capacity, so that adding a session's latest requests does not copy the whole list.
const roomForNew = 8

// Read lists a project's requests from a day until today, day by day and line by line.
// With an error, it still returns the requests of the days that it could read.
func Read(h home.Home, config home.Config, p project.Project, since workday.Day) ([]Request, error) {
	now := h.Now()
	r := reader{
		zone: now.Location(), projectRef: refOf(p), origin: originOf(p), moves: p.Key.Location(h).Moves(), foreign: map[Tag][]string{},
		takesForeign: config.AgentHome == "" || IsAgentHome(h, config, p),
	}
	var days []dayContent
	var failed error
	room := roomForNew
	for day := since; !day.After(workday.Of(now)); day = day.Add(1) {
		content, err := readDay(h, config, day)
		days, failed = append(days, content), errors.Join(failed, err)
		room += strings.Count(content.notes, "/") + strings.Count(content.notes, "\n") + 1
	}
	r.requests = make([]Request, 0, room)
	for _, content := range days {
		r.take(content)
	}
	return r.requests, failed
}

// IsAgentHome reports whether agent_home is set, and is in this project.
func IsAgentHome(h home.Home, config home.Config, p project.Project) bool {
	if config.AgentHome == "" {
		return false
	}
	there, err := project.Find(h, config.AgentHome)
	return err == nil && refOf(there).is(refOf(p))
}

// reader gathers the requests of one project. A foreign line is one that ringi did not write.
type reader struct {
	zone         *time.Location
	projectRef   projectRef
	origin       digest
	moves        []project.Visit
	takesForeign bool
	foreign      map[Tag][]string // the requests on each session's latest foreign line
	requests     []Request
}

type dayContent struct {
	day   workday.Day
	notes string
	index index
}

func readDay(h home.Home, config home.Config, day workday.Day) (dayContent, error) {
	path := filepath.Join(config.NotesDir(), fileName(day))
	data, err := safefile.ReadIfExists(path)
	if data == nil || err != nil {
		return dayContent{}, err
	}
	notes, err := text.Decode(path, data)
	if err != nil {
		return dayContent{}, err
	}
	// Without its index, a day's lines would be shown to other projects.
	ix, err := readIndex(h, day)
	if err != nil {
		return dayContent{}, err
	}
	return dayContent{day, notes, ix}, nil
}

func (r *reader) take(content dayContent) {
	recorded, read := content.index.sessions(), map[*row]bool{}
	for s := range strings.Lines(content.notes) {
		l, ok := parseLine(s)
		switch rows := recorded.of(l.tag); {
		case !ok:
		case rows == nil && r.takesForeign:
			r.readForeign(content.day, l)
		case rows != nil && l.plain && !read[rows[0]]: // a session's further lines are copies
			r.readRecorded(content.day, l, rows)
			read[rows[0]] = true
		}
	}
}

func (r *reader) readRecorded(day workday.Day, l line, rows []*row) {
	requests := l.split()
	repeated := overlap(r.foreign[l.tag], requests)
	for i, known := range matchRows(requests, rows) {
		changed := known == nil
		if changed && i < repeated {
			continue
		}
		if changed { // someone edited the text, but it still belongs to this session
			known = rows[min(i, len(rows)-1)]
		}
		if known.projectRef().is(r.projectRef) || known.field(atKey) == r.origin || known.wasMadeIn(r.moves) {
			r.requests = append(r.requests, Request{
				Day: day, Time: time.Unix(int64(known.field(atTime)), 0).In(r.zone), Session: l.tag, Text: requests[i],
				Headless: known.has(flagHeadless), Continues: known.has(flagContinues), Unmasked: changed,
			})
		}
	}
}

// readForeign drops the noise in lines that belta wrote: interruptions, acknowledgements,
// and the requests of a resumed session, which it repeats on each day.
func (r *reader) readForeign(day workday.Day, l line) {
	const shortReply = 36 // bytes; longer acknowledgements are rare, and checking for them would slow every prompt
	requests := l.split()
	at := day.In(r.zone).Add(l.sinceMidnight())
	for _, said := range requests[overlap(r.foreign[l.tag], requests):] {
		said = strings.TrimSpace(said)
		if !strings.HasPrefix(said, "[Request interrupted") && (len(said) > shortReply || !words.IsAcknowledgement(said)) {
			r.requests = append(r.requests, Request{Day: day, Time: at, Session: l.tag, Text: text.Clip(said, maxRequest), Unmasked: true})
		}
	}
	r.foreign[l.tag] = requests
}

// overlap counts the requests at the end of earlier that later starts with.
func overlap(earlier, later []string) int {
	const beltaKeeps = 8
	n := min(len(earlier), len(later), beltaKeeps)
	for n > 0 && !slices.Equal(earlier[len(earlier)-n:], later[:n]) {
		n--
	}
	return n
}
