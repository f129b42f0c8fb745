package delivery

import (
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
)

const (
	// When not everything fits, the list of ids gets at most this much room, and the rest are only counted.
	roomForIDs = host.MaxContext / 2
	// longestEntry leaves room for the intro, a heading and some ids, so that the first entry always fits.
	longestEntry = host.MaxContext - 1000
	roomForCount = 120
)

// A reply is the hook's answer while it is being written, with the log entries that record it.
type reply struct {
	*plan
	retracted string
	sections  [advice + 1]strings.Builder
	tail      strings.Builder
	room      int
	logged    []logEntry
}

// write turns a plan into text. Entries are added by rank until one does not fit, so that no lesser item takes a rule's
// place.
func (p *plan) write(intro string) (string, []logEntry) {
	r := &reply{plan: p, room: host.MaxContext - host.Length(intro), logged: p.notes}
	r.addRetractions()
	if left := r.addEntries(p.fresh, true); len(left) > 0 {
		r.listIDs(left)
	} else if left = r.addEntries(p.backlog, false); len(left) == 0 {
		r.addTitles()
	}
	parts := []string{intro, r.retracted}
	for i := range r.sections {
		parts = append(parts, r.sections[i].String())
	}
	return strings.TrimSuffix(strings.Join(parts, "")+r.tail.String(), "\n"), r.logged
}

// reserve takes room for some content, if at least keep characters are left afterwards.
func (r *reply) reserve(content string, keep int) bool {
	size := host.Length(content)
	if size+keep > r.room {
		return false
	}
	r.room -= size
	return true
}

func (r *reply) addRetractions() {
	var ids []string
	for _, s := range r.retractions {
		id := s.ID
		if s.cause == wentStale {
			id += staleMark
		}
		if !r.reserve(id+", ", roomForIDs) {
			// The context is not up to date yet, so the next event goes on from here.
			r.logged = append(r.logged, logEntry{Outcome: checked})
			break
		}
		ids = append(ids, id)
		r.logged = append(r.logged, s.logEntry(Recalled))
	}
	if len(ids) > 0 {
		r.retracted = retractedHeading + strings.Join(ids, ", ") + "\n"
		r.room -= host.Length(retractedHeading)
	}
}

// addEntries writes entries, and returns those that did not fit. If naming is true, it keeps room to list their ids.
func (r *reply) addEntries(selections []selection, naming bool) []selection {
	names := 0
	for _, s := range selections {
		names += len(s.ID) + len(", ")
	}
	for i, s := range selections {
		names -= len(s.ID) + len(", ")
		found, ok := r.indexes.current(s.header)
		if !ok {
			continue // the index is damaged, and the reply is written again after the repair
		}
		entry, outcome := found.entry(s.cause == revised)
		section := &r.sections[sectionOf(s.Kind)]
		if section.Len() == 0 {
			entry = sectionOf(s.Kind).heading() + entry
		}
		keep := 0
		if naming && names > 0 {
			keep = host.Length(namedHeading) + roomForCount
			if i > 0 {
				keep += min(names, roomForIDs)
			}
		}
		if !r.reserve(entry, keep) {
			return selections[i:]
		}
		section.WriteString(entry)
		r.logged = append(r.logged, s.logEntry(outcome))
	}
	return nil
}

func (d document) entry(replaces bool) (string, Outcome) {
	entry := d.headline(replaces) + quote(d.body)
	if host.Length(entry) <= longestEntry {
		return entry, Sent
	}
	for limit := longestEntry; host.Length(entry) > longestEntry-host.Length(cutMark)-1; limit -= 100 {
		entry = text.Clip(entry, limit)
	}
	return entry + "\n" + cutMark, Cut
}

// listIDs lists the ids of what did not fit. Their texts are sent with later prompts, as room allows.
func (r *reply) listIDs(left []selection) {
	r.room -= host.Length(namedHeading)
	var ids []string
	for _, s := range left {
		if !r.reserve(s.ID+", ", roomForCount) {
			break
		}
		ids = append(ids, s.ID)
	}
	for i, s := range left {
		// Items that apply everywhere are selected again without a log entry, and there may be thousands of them.
		if i < len(ids) || s.cause != everywhere {
			r.logged = append(r.logged, s.logEntry(Named))
		}
	}
	r.tail.WriteString(namedHeading + strings.Join(ids, ", "))
	if more := len(left) - len(ids); more > 0 {
		r.tail.WriteString("\n⟦ringi: and " + strconv.Itoa(more) + " more, which follow with later prompts; search finds them now⟧")
	}
}

func (r *reply) addTitles() {
	for _, s := range slices.DeleteFunc(r.titles, func(s selection) bool { return r.planned[s.Name] }) {
		found, ok := r.indexes.current(s.header)
		line := text.Clip(strings.TrimSuffix(found.headline(false), "\n"), longestScope) + "\n"
		if r.tail.Len() == 0 {
			line = titlesHeading + line
		}
		if ok && r.reserve(line, 0) {
			r.tail.WriteString(line)
			r.logged = append(r.logged, s.logEntry(Titled))
		}
	}
}
