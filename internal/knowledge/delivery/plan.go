package delivery

import (
	"slices"

	"ringi/internal/knowledge/findings"
)

// mostRevisited bounds how many of the files that an agent touched are tried against newly approved scopes.
const mostRevisited = 100

// An occasion is what an event says of the work at hand.
type occasion struct {
	opening   string  // said before anything else
	turn      bool    // a start or a prompt, and so a moment to catch up on what did not fit before
	afresh    bool    // the context has forgotten all that it was sent
	request   string  // the words to search by
	mentioned []place // by the request
	certain   []place // those of them that are surely paths, as console.log is not
	touched   []place // by a tool
}

// A due is something that a context should get, and why.
type due struct {
	card
	cause  cause
	detail string
}

func (d due) receipt(o Outcome) receipt {
	return receipt{Outcome: o, Card: d.card, Cause: d.cause, Detail: d.detail}
}

// A plan is what one reply should say, before it is known how much fits.
type plan struct {
	lib  library
	told receipts

	recalls []card
	fresh   []due
	backlog []due // named earlier, for want of room
	titles  []due
	notes   []receipt // for the record only

	planned  map[Name]bool
	findings int
}

func newPlan(lib library, told receipts, on occasion) *plan {
	p := &plan{lib: lib, told: told, planned: map[Name]bool{}}
	changed := lib.stamp() != told.stamp
	if changed {
		p.reconcile()
	}
	for _, at := range on.touched {
		p.addPlace(at, touched)
		if !at.folder && !told.hasVisited(at.path) {
			p.notes = append(p.notes, receipt{Outcome: visited, Detail: at.path})
		}
	}
	if on.request != "" {
		p.addMatches(on)
	}
	for _, at := range on.mentioned {
		p.addPlace(at, mentioned)
	}
	if changed || on.turn {
		p.addStanding()
	}
	if on.turn {
		p.addBacklog()
	}
	byCard := func(a, b due) int { return byRank(a.card, b.card) }
	slices.SortStableFunc(p.fresh, byCard)
	slices.SortStableFunc(p.backlog, byCard)
	return p
}

// reconcile brings a context up to date with what was decided since it was last served.
func (p *plan) reconcile() {
	p.notes = append(p.notes, receipt{Outcome: checked, Detail: p.lib.stamp()})
	for _, had := range p.told.last {
		if !had.Outcome.delivers() && had.Outcome != Named {
			continue
		}
		switch now, inForce := p.lib.current(had.Card); {
		case inForce && had.Outcome.delivers():
			p.add(due{now.card, revised, ""})
		case !inForce && p.lib.problem() == nil: // what cannot be read has not been retired
			p.recalls = append(p.recalls, had.Card)
		}
	}
	for _, path := range p.told.places[max(0, len(p.told.places)-mostRevisited):] {
		p.addPlace(place{path: path}, touched)
	}
}

func (p *plan) addStanding() {
	for _, s := range p.lib.shelves {
		s.cards(s.Get(alwaysKey), func(c card) { p.add(due{c, everywhere, ""}) })
	}
}

// addPlace adds what is scoped to a place. A finding comes only if the prompt names its evidence:
// an agent that has opened the file can see for itself.
func (p *plan) addPlace(at place, why cause) {
	for _, s := range p.lib.shelves {
		if s.findings && (why == touched || at.folder) {
			continue
		}
		s.covering(at, p.lib.letters, func(c card) { p.add(due{c, why, at.path}) })
	}
}

// addBacklog adds what an earlier reply could only name, in the version that is now in force.
func (p *plan) addBacklog() {
	for _, had := range p.told.last {
		if had.Outcome == Named && !p.planned[had.Card.Name] {
			if now, inForce := p.lib.current(had.Card); inForce {
				p.add(due{now.card, had.Cause, had.Detail})
			}
		}
	}
}

func (p *plan) add(d due) {
	if p.told.has(d.card) || p.planned[d.Name] {
		return
	}
	p.planned[d.Name] = true
	last := p.told.of(d.Name)
	waiting := last.Outcome == Named
	switch {
	case d.Kind == Finding && !p.takeFinding(d):
	case waiting && last.Cause == revised:
		p.backlog = append(p.backlog, due{d.card, revised, ""})
	case waiting && d.cause != matched:
		p.backlog = append(p.backlog, d)
	default:
		p.fresh = append(p.fresh, d)
	}
}

// takeFinding gives a finding one of a reply's few places, if its evidence holds in the reader's checkout.
func (p *plan) takeFinding(d due) bool {
	if found, ok := p.lib.current(d.card); !ok || !p.lib.holds(found) {
		return false
	}
	if p.findings++; p.findings > findings.MostAtOnce {
		p.notes = append(p.notes, due{card: d.card, cause: overLimit}.receipt(Withheld))
		return false
	}
	return true
}
