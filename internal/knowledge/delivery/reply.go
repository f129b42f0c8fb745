package delivery

import (
	"cmp"
	"strconv"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
)

// roomForCount is kept for the line that counts what did not fit.
const roomForCount = 60

// longestEntry leaves room in a reply for the intro, a heading and some ids, so that the first entry always fits.
func longestEntry(limit int) int { return limit - max(limit/9, min(limit/2, 500)) }

// A reply is the hook's answer while it is being written, with the log entries that record it.
type reply struct {
	*plan
	retracted   string
	sections    [advice + 1]strings.Builder
	tail        strings.Builder
	limit, room int
	logged      []logEntry
}

// write turns a plan into text. Entries are added by rank until one does not fit, so that no lesser item takes a rule's
// place.
func (p *plan) write(intro string, limit int) (string, []logEntry) {
	r := &reply{plan: p, limit: limit, room: limit - host.Length(intro), logged: p.notes}
	r.addRetractions()
	if left := r.addEntries(); len(left) > 0 {
		r.postpone(left)
	} else {
		r.addContents()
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
		if !r.reserve(id+", ", r.limit/2) {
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

// addEntries writes entries, and returns those that did not fit.
func (r *reply) addEntries() []selection {
	names := 0 // the room to list the rules that are still to come
	for _, s := range r.selected {
		names += r.nameSize(s)
	}
	for i, s := range r.selected {
		names -= r.nameSize(s)
		found, ok := r.indexes.current(s.header)
		if !ok {
			continue // the index is damaged, and the reply is written again after the repair
		}
		// A revision is always sent, since the client loaded its files before that.
		if found.quoted.text != "" && s.cause != revised && r.loaded.hold(found.quoted.text) {
			if found = found.withoutQuotation(r.loaded); found.body == "" {
				s.cost = 0
				r.logged = append(r.logged, s.logEntry(Loaded))
				continue
			}
		}
		entry, outcome := found.entry(s.cause == revised, min(longestEntry(r.limit), cmp.Or(s.cutAt, r.limit)))
		section := &r.sections[sectionOf(s.Kind)]
		if section.Len() == 0 {
			entry = sectionOf(s.Kind).heading() + entry
			if !s.Route.binds() {
				s.cost += host.Length(sectionOf(s.Kind).heading())
			}
		}
		keep := 0
		if i < len(r.selected)-1 {
			keep = roomForCount
		}
		if names > 0 && i > 0 {
			keep += host.Length(namedHeading) + min(names, r.limit/3)
		}
		if !r.reserve(entry, keep) {
			return r.selected[i:]
		}
		section.WriteString(entry)
		r.logged = append(r.logged, s.logEntry(outcome))
	}
	return nil
}

// nameSize is the room that an id takes if its text does not fit. Only rules are named, and only once.
func (r *reply) nameSize(s selection) int {
	if !s.Route.binds() || r.log.of(s.Name).Outcome == Named {
		return 0
	}
	return len(s.ID) + len(", ")
}

// entry is a document's text in a reply, cut to a limit.
func (d document) entry(replaces bool, longest int) (string, Outcome) {
	entry := d.headline(replaces) + quote(d.body)
	if host.Length(entry) <= longest {
		return entry, Sent
	}
	room := longest - host.Length(cutMark) - 1
	for limit := room; host.Length(entry) > room && limit > 0; limit -= max(1, (host.Length(entry)-room)/2) {
		entry = text.Clip(entry, limit)
	}
	return entry + "\n" + cutMark, Cut
}

// postpone leaves what did not fit to the next event. It names the rules among that, and counts the rest.
func (r *reply) postpone(left []selection) {
	r.logged = append(r.logged, logEntry{Outcome: checked}) // the context is not up to date yet
	r.room -= host.Length(namedHeading)
	var ids []string
	for _, s := range left {
		named := r.nameSize(s) > 0 && r.reserve(s.ID+", ", roomForCount)
		if named {
			ids = append(ids, s.ID)
		}
		// Items that apply everywhere are selected again without a log entry, and there may be thousands of them.
		if named || s.cause != everywhere && r.log.of(s.Name).Outcome != Named {
			r.logged = append(r.logged, s.logEntry(Named))
		}
	}
	if len(ids) > 0 {
		r.tail.WriteString(namedHeading + strings.Join(ids, ", ") + "\n")
	}
	if more := len(left) - len(ids); more > 0 {
		r.tail.WriteString("⟦ringi: " + strconv.Itoa(more) + " more will follow⟧")
	}
}

// addContents writes the table of contents.
func (r *reply) addContents() {
	for _, row := range r.contents {
		line := row.line
		if r.tail.Len() == 0 {
			line = titlesHeading + line
		}
		if r.reserve(line, roomForCount) {
			r.tail.WriteString(line)
			row.cost = host.Length(line)
			r.logged = append(r.logged, row.logEntry(Titled))
		}
	}
	if r.tail.Len() > 0 && r.unlisted > 0 {
		line := "⟦ringi: " + strconv.Itoa(r.unlisted) + " more for this path, use search⟧"
		r.tail.WriteString(line)
		r.logged[len(r.logged)-1].Cost += host.Length(line)
	}
}
