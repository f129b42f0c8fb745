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

// roomForNew spares a copy of all the requests when a session adds its latest.
const roomForNew = 8

// Read lists a project's requests from a day until today, day by day and line by line.
// Beside an error it returns those of the days that it could read.
func Read(h home.Home, config home.Config, p project.Project, since workday.Day) ([]Request, error) {
	now := h.Now()
	r := reader{
		zone: now.Location(), place: placeOf(p), strangers: map[Tag][]string{},
		takesStrangers: config.AgentHome == "" || IsAgentHome(h, config, p),
	}
	var days []dayFiles
	var failed error
	room := roomForNew
	for day := since; !day.After(workday.Of(now)); day = day.Add(1) {
		files, err := readDay(h, config, day)
		days, failed = append(days, files), errors.Join(failed, err)
		room += strings.Count(files.notes, "/") + strings.Count(files.notes, "\n") + 1
	}
	r.requests = make([]Request, 0, room)
	for _, files := range days {
		r.take(files)
	}
	return r.requests, failed
}

// IsAgentHome reports whether agent_home is set, and is in this project.
func IsAgentHome(h home.Home, config home.Config, p project.Project) bool {
	if config.AgentHome == "" {
		return false
	}
	there, err := project.Find(h, config.AgentHome)
	return err == nil && placeOf(there).is(placeOf(p))
}

// reader gathers the requests of one project. A stranger is a line that ringi did not record.
type reader struct {
	zone           *time.Location
	place          place
	takesStrangers bool
	strangers      map[Tag][]string // each session's latest such line
	requests       []Request
}

type dayFiles struct {
	day   workday.Day
	notes string
	index index
}

func readDay(h home.Home, config home.Config, day workday.Day) (dayFiles, error) {
	path := filepath.Join(config.NotesDir(), fileName(day))
	data, err := safefile.ReadIfExists(path)
	if data == nil || err != nil {
		return dayFiles{}, err
	}
	notes, err := text.Decode(path, data)
	if err != nil {
		return dayFiles{}, err
	}
	// Without its index, a day's lines would be shown to other projects.
	ix, err := readIndex(h, day)
	if err != nil {
		return dayFiles{}, err
	}
	return dayFiles{day, notes, ix}, nil
}

func (r *reader) take(files dayFiles) {
	recorded, read := files.index.sessions(), map[*row]bool{}
	for s := range strings.Lines(files.notes) {
		l, ok := parseLine(s)
		switch rows := recorded.of(l.tag); {
		case !ok:
		case rows == nil && r.takesStrangers:
			r.readStranger(files.day, l)
		case rows != nil && l.plain && !read[rows[0]]: // any other is a copy
			r.readRecorded(files.day, l, rows)
			read[rows[0]] = true
		}
	}
}

func (r *reader) readRecorded(day workday.Day, l line, rows []*row) {
	requests := l.split()
	carried := overlap(r.strangers[l.tag], requests)
	for i, known := range pair(requests, rows) {
		changed := known == nil
		if changed && i < carried {
			continue
		}
		if changed { // by hand, but it is still this session's
			known = rows[min(i, len(rows)-1)]
		}
		if known.place().is(r.place) {
			r.requests = append(r.requests, Request{
				Day: day, Time: time.Unix(int64(known.field(atTime)), 0).In(r.zone), Session: l.tag, Text: requests[i],
				Headless: known.has(markHeadless), Continues: known.has(markContinues), Unmasked: changed,
			})
		}
	}
}

// readStranger undoes what belta does: it notes interruptions, and repeats a resumed session's requests on each day.
func (r *reader) readStranger(day workday.Day, l line) {
	const shortReply = 36 // bytes; belta leaves few acknowledgements, and each prompt would pay to look for long ones
	requests := l.split()
	at := day.In(r.zone).Add(l.sinceMidnight())
	for _, said := range requests[overlap(r.strangers[l.tag], requests):] {
		said = strings.TrimSpace(said)
		if !strings.HasPrefix(said, "[Request interrupted") && (len(said) > shortReply || !words.IsAcknowledgement(said)) {
			r.requests = append(r.requests, Request{Day: day, Time: at, Session: l.tag, Text: text.Clip(said, maxRequest), Unmasked: true})
		}
	}
	r.strangers[l.tag] = requests
}

// overlap is the length of the longest end of earlier with which later starts.
func overlap(earlier, later []string) int {
	const beltaKeeps = 8
	n := min(len(earlier), len(later), beltaKeeps)
	for n > 0 && !slices.Equal(earlier[len(earlier)-n:], later[:n]) {
		n--
	}
	return n
}
