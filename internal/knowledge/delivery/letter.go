package delivery

import (
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host"
)

const (
	// When not all fits, names get at most this much, and the rest are counted.
	mostForNames = host.MaxContext / 2
	// longestEntry leaves room for the opening, a heading and some names, so that the first entry always fits.
	longestEntry = host.MaxContext - 1000
	forCount     = 120
)

// A letter is one reply as it is written, with the receipts for it.
type letter struct {
	*plan
	recalled string
	sections [advice + 1]strings.Builder
	tail     strings.Builder
	room     int
	receipts []receipt
}

// write words a plan. Entries go in by rank until one does not fit, so that nothing overtakes a rule.
func (p *plan) write(opening string) (string, []receipt) {
	l := &letter{plan: p, room: host.MaxContext - host.Length(opening), receipts: p.notes}
	l.recall()
	if left := l.enter(p.fresh, true); len(left) > 0 {
		l.name(left)
	} else if left = l.enter(p.backlog, false); len(left) == 0 {
		l.suggest()
	}
	parts := []string{opening, l.recalled}
	for i := range l.sections {
		parts = append(parts, l.sections[i].String())
	}
	return strings.TrimSuffix(strings.Join(parts, "")+l.tail.String(), "\n"), l.receipts
}

// spend takes room for s, if that leaves enough.
func (l *letter) spend(s string, keep int) bool {
	size := host.Length(s)
	if size+keep > l.room {
		return false
	}
	l.room -= size
	return true
}

func (l *letter) recall() {
	var ids []string
	for _, c := range l.recalls {
		if !l.spend(c.ID+", ", mostForNames) {
			// The context is not up to date yet, so the next event goes on from here.
			l.receipts = append(l.receipts, receipt{Outcome: checked})
			break
		}
		ids = append(ids, c.ID)
		l.receipts = append(l.receipts, due{card: c, cause: lapsed}.receipt(Recalled))
	}
	if len(ids) > 0 {
		l.recalled = recalledHeading + strings.Join(ids, ", ") + "\n"
		l.room -= host.Length(recalledHeading)
	}
}

// enter writes entries, and returns those that did not fit. If they are to be named, it keeps room for that.
func (l *letter) enter(dues []due, naming bool) []due {
	names := 0
	for _, d := range dues {
		names += len(d.ID) + len(", ")
	}
	for i, d := range dues {
		names -= len(d.ID) + len(", ")
		found, ok := l.lib.current(d.card)
		if !ok {
			continue // the index is damaged, and all this is done again
		}
		entry, outcome := found.entry(d.cause == revised)
		section := &l.sections[sectionOf(d.Kind)]
		if section.Len() == 0 {
			entry = sectionOf(d.Kind).heading() + entry
		}
		keep := 0
		if naming && names > 0 {
			keep = host.Length(namedHeading) + forCount
			if i > 0 {
				keep += min(names, mostForNames)
			}
		}
		if !l.spend(entry, keep) {
			return dues[i:]
		}
		section.WriteString(entry)
		l.receipts = append(l.receipts, d.receipt(outcome))
	}
	return nil
}

func (p parcel) entry(replaces bool) (string, Outcome) {
	entry := p.headline(replaces) + quote(p.body)
	if host.Length(entry) <= longestEntry {
		return entry, Sent
	}
	for limit := longestEntry; host.Length(entry) > longestEntry-host.Length(cutMark)-1; limit -= 100 {
		entry = text.Clip(entry, limit)
	}
	return entry + "\n" + cutMark, Cut
}

// name lists what did not fit. It is sent with later prompts, as room allows.
func (l *letter) name(left []due) {
	l.room -= host.Length(namedHeading)
	var ids []string
	for _, d := range left {
		if !l.spend(d.ID+", ", forCount) {
			break
		}
		ids = append(ids, d.ID)
	}
	for i, d := range left {
		// What is due everywhere is found again without a receipt, and there may be thousands.
		if i < len(ids) || d.cause != everywhere {
			l.receipts = append(l.receipts, d.receipt(Named))
		}
	}
	l.tail.WriteString(namedHeading + strings.Join(ids, ", "))
	if more := len(left) - len(ids); more > 0 {
		l.tail.WriteString("\n⟦ringi: and " + strconv.Itoa(more) + " more, which follow with later prompts; search finds them now⟧")
	}
}

func (l *letter) suggest() {
	for _, d := range slices.DeleteFunc(l.titles, func(d due) bool { return l.planned[d.Name] }) {
		found, ok := l.lib.current(d.card)
		line := text.Clip(strings.TrimSuffix(found.headline(false), "\n"), longestScope) + "\n"
		if l.tail.Len() == 0 {
			line = titlesHeading + line
		}
		if ok && l.spend(line, 0) {
			l.tail.WriteString(line)
			l.receipts = append(l.receipts, d.receipt(Titled))
		}
	}
}
