package delivery

import (
	"slices"

	"ringi/internal/knowledge/findings"
)

// mostRevisited bounds how many of the files that an agent touched are tried against newly approved scopes.
const mostRevisited = 100

// A trigger is what an event reveals about the agent's current work.
type trigger struct {
	intro     string  // said before anything else
	turn      bool    // a session's start or a prompt; items that did not fit earlier are sent then
	reset     bool    // the context has forgotten all that it was sent
	request   string  // the words to search by
	mentioned []place // by the request
	certain   []place // the mentioned places that must be paths, unlike a word such as console.log
	touched   []place // by a tool
}

// A selection is a document to send, with the reason why it applies.
type selection struct {
	header
	cause  cause
	detail string
}

func (s selection) logEntry(o Outcome) logEntry {
	return logEntry{Outcome: o, Header: s.header, Cause: s.cause, Detail: s.detail}
}

// A plan is what one reply should say, before it is known how much fits.
type plan struct {
	indexes indexSet
	log     contextLog

	retractions []selection
	fresh       []selection
	backlog     []selection // only their ids were sent earlier, since they did not fit
	titles      []selection
	notes       []logEntry // logged, but not sent

	planned  map[Name]bool
	findings int
}

func newPlan(indexes indexSet, log contextLog, on trigger) *plan {
	p := &plan{indexes: indexes, log: log, planned: map[Name]bool{}}
	changed := indexes.stamp() != log.stamp
	if changed {
		p.reconcile()
	}
	p.retractStale(on)
	for _, at := range on.touched {
		p.addPlace(at, touched)
		if !at.folder && !log.hasVisited(at.path) {
			p.notes = append(p.notes, logEntry{Outcome: visited, Detail: at.path})
		}
	}
	if on.request != "" {
		p.addMatches(on)
	}
	for _, at := range on.mentioned {
		p.addPlace(at, mentioned)
	}
	if changed || on.turn {
		p.addGlobal()
	}
	if on.turn {
		p.addBacklog()
	}
	byHeader := func(a, b selection) int { return byRank(a.header, b.header) }
	slices.SortStableFunc(p.fresh, byHeader)
	slices.SortStableFunc(p.backlog, byHeader)
	return p
}

// reconcile updates a context with what was approved, revised or retired since its last delivery.
func (p *plan) reconcile() {
	p.notes = append(p.notes, logEntry{Outcome: checked, Detail: p.indexes.stamp()})
	for _, had := range p.log.last {
		if !had.Outcome.delivers() && had.Outcome != Named {
			continue
		}
		switch now, inForce := p.indexes.current(had.Header); {
		case inForce && had.Outcome.delivers():
			p.add(selection{now.header, revised, ""})
		case !inForce && p.indexes.problem() == nil: // what cannot be read has not been retired
			p.retractions = append(p.retractions, selection{header: had.Header, cause: retracted})
		}
	}
	for _, path := range p.log.places[max(0, len(p.log.places)-mostRevisited):] {
		p.addPlace(place{path: path}, touched)
	}
}

func (p *plan) addGlobal() {
	for _, ix := range p.indexes.parts {
		ix.headers(ix.Get(alwaysKey), func(h header) { p.add(selection{h, everywhere, ""}) })
	}
}

// addPlace adds what is scoped to a place. A finding comes only if the prompt names its evidence:
// an agent that has opened the file can see for itself.
func (p *plan) addPlace(at place, why cause) {
	for _, ix := range p.indexes.parts {
		if ix.findings && (why == touched || at.folder) {
			continue
		}
		ix.covering(at, p.indexes.letters, func(h header) { p.add(selection{h, why, at.path}) })
	}
}

// addBacklog adds what an earlier reply could only name, in the version that is now in force.
func (p *plan) addBacklog() {
	for _, had := range p.log.last {
		if had.Outcome == Named && !p.planned[had.Header.Name] {
			if now, inForce := p.indexes.current(had.Header); inForce {
				p.add(selection{now.header, had.Cause, had.Detail})
			}
		}
	}
}

func (p *plan) add(s selection) {
	if p.log.has(s.header) || p.planned[s.Name] {
		return
	}
	p.planned[s.Name] = true
	last := p.log.of(s.Name)
	waiting := last.Outcome == Named
	switch {
	case s.Kind == Finding && !p.takeFinding(s):
	case waiting && last.Cause == revised:
		p.backlog = append(p.backlog, selection{s.header, revised, ""})
	case waiting && s.cause != matched:
		p.backlog = append(p.backlog, s)
	default:
		p.fresh = append(p.fresh, s)
	}
}

// takeFinding reports whether a finding may be sent: its evidence must be unchanged, and a reply holds only a few
// findings.
func (p *plan) takeFinding(s selection) bool {
	if found, ok := p.indexes.current(s.header); !ok || !p.indexes.evidenceUnchanged(found) {
		return false
	}
	if p.findings++; p.findings > findings.MostAtOnce {
		p.notes = append(p.notes, selection{header: s.header, cause: overLimit}.logEntry(Withheld))
		return false
	}
	return true
}
