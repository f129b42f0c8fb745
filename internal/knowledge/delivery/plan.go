package delivery

import (
	"cmp"
	"slices"

	"ringi/internal/knowledge/findings"
	"ringi/internal/rule/shell"
)

// mostRevisited bounds how many of the files that an agent touched are tried against newly approved scopes.
const mostRevisited = 100

// A trigger is what an event reveals about the agent's current work.
type trigger struct {
	intro     string // said before anything else
	turn      bool   // a start or a prompt
	prompt    bool   // a request, with which a turn's budget begins
	limit     int    // of the reply, as the client sets it
	mayBeLost bool   // the reply may never reach the model, so it is not logged, and is sent again when it next applies
	reset     bool   // the context has forgotten all that it was sent

	asks   []string // the words to rank by
	cause  cause    // of what ranks high for them
	detail string   // the path or the program that they come from

	mentioned []place // by the request
	certain   []place // those of them that are surely paths, as console.log is not
	touched   []place // by a tool

	ran, foreseen []shell.Command
	failed        bool
	looksAround   bool // the commands only search or report, and name no path

	read   bool // the touched file was read
	loaded *loadedFiles
	skills loadedSkills
}

func (on trigger) visit(at place) logEntry {
	e := logEntry{Outcome: visited, Detail: at.path}
	if on.read {
		e.Cause = wasRead
	}
	return e
}

// A selection is a document that a context should get, and the cause.
type selection struct {
	header
	cause  cause
	detail string
	cost   int // what it takes from the budget
	cutAt  int // 0 for the whole text
}

func (s selection) logEntry(o Outcome) logEntry {
	return logEntry{Outcome: o, Header: s.header, Cause: s.cause, Detail: s.detail, Cost: s.cost}
}

// A plan is what one reply should say, before it is known how much fits.
type plan struct {
	indexes indexSet
	log     contextLog
	budget  budget
	loaded  *loadedFiles

	retractions []selection
	selected    []selection
	contents    []contentsRow
	unlisted    int        // the facts about the touched path that are neither sent nor in the contents
	notes       []logEntry // logged, but not sent

	planned     map[Name]bool
	scores      map[Name]float64 // of those that were ranked
	generalSize int              // of the facts with no scope
	findings    int
}

func newPlan(indexes indexSet, log contextLog, on trigger) *plan {
	p := &plan{indexes: indexes, log: log, budget: log.budget, loaded: on.loaded, planned: map[Name]bool{}, scores: map[Name]float64{}}
	p.generalSize = indexes.generalSize()
	if on.prompt {
		p.note(logEntry{Outcome: prompted})
	}
	outdated := indexes.stamp() != log.stamp
	if outdated {
		p.reconcile(on)
	}
	p.retractStale(on)
	if outdated {
		p.addEverywhere(alwaysKey)
		if p.generalSize <= wholeLimit {
			p.addEverywhere(generalKey)
		}
		p.addSkills(on.skills)
	}
	for _, at := range on.touched {
		p.addPlace(at, touched, p.budget.leftInWindow())
		if !at.folder && !log.hasVisited(at.path) {
			p.note(on.visit(at))
		}
	}
	for _, at := range on.mentioned {
		p.addPlace(at, mentioned, p.budget.leftInWindow())
	}
	p.addRanked(on)
	if !on.turn && slices.ContainsFunc(p.notes, func(e logEntry) bool { return e.Outcome == visited || e.Cause == overBudget }) {
		p.note(logEntry{Outcome: stepped})
	}
	slices.SortStableFunc(p.selected, func(a, b selection) int {
		return cmp.Or(byRank(a.header, b.header), cmp.Compare(p.scores[b.Name], p.scores[a.Name]))
	})
	return p
}

func (p *plan) note(e logEntry) {
	p.notes = append(p.notes, e)
	p.budget.record(e)
}

// reconcile updates a context with what was approved, revised or retired since its last delivery, and with what that
// delivery could not hold.
func (p *plan) reconcile(on trigger) {
	p.note(logEntry{Outcome: checked, Detail: p.indexes.stamp()})
	for _, had := range p.log.last {
		if !had.Outcome.delivers() && had.Outcome != Named {
			continue
		}
		switch now, inForce := p.indexes.current(had.Header); {
		case inForce && had.Outcome.delivers():
			p.add(selection{header: now.header, cause: revised})
		case inForce && on.prompt && had.Cause.ranked(): // it was for the last request
			p.note(selection{header: had.Header, cause: overBudget}.logEntry(Withheld))
		case inForce:
			p.add(selection{header: now.header, cause: had.Cause, detail: had.Detail})
		case p.indexes.problem() == nil: // what cannot be read has not been retired
			p.retractions = append(p.retractions, selection{header: had.Header, cause: retracted})
		}
	}
	// The agent may have left these places, so they get no more than would have fitted from the start.
	room := min(wholeLimit-p.generalSize-p.log.factsSize(local), p.budget.leftInWindow())
	for _, path := range p.log.places[max(0, len(p.log.places)-mostRevisited):] {
		room -= p.addPlace(place{path: path}, touched, room)
	}
}

func (p *plan) addEverywhere(key string) {
	for _, ix := range p.indexes.parts {
		ix.listed(ix.Get(key), func(_ int, h header) { p.add(charged(h, everywhere, "")) })
	}
}

// addPlace adds the rules that are scoped to a place. It adds its facts too if all that applies there is within
// [wholeLimit] and those that the context lacks fit in room, and returns their size. A finding comes only if the prompt
// names its evidence: an agent that has opened the file can see for itself.
func (p *plan) addPlace(at place, why cause, room int) (spent int) {
	var facts []header
	applying := p.generalSize
	for _, ix := range p.indexes.parts {
		if ix.findings && (why == touched || at.folder) {
			continue
		}
		ix.covering(at, p.indexes.letters, func(_ int, h header) {
			switch {
			case h.Route != local:
				p.add(charged(h, why, at.path))
			case applying <= wholeLimit && !slices.Contains(facts, h):
				facts, applying = append(facts, h), applying+h.Size
			}
		})
	}
	facts = slices.DeleteFunc(facts, p.has)
	for _, h := range facts {
		spent += h.Size
	}
	if applying > wholeLimit || spent > room {
		return 0
	}
	for _, h := range facts {
		p.add(charged(h, why, at.path))
	}
	return spent
}

// charged selects a document at the cost of its size, or at none for a rule.
func charged(h header, why cause, detail string) selection {
	s := selection{header: h, cause: why, detail: detail}
	if !h.Route.binds() {
		s.cost = h.Size
	}
	return s
}

// has reports whether the context holds this very version, or gets it with this reply.
func (p *plan) has(h header) bool { return p.log.has(h) || p.planned[h.Name] }

func (p *plan) add(s selection) {
	if !p.has(s.header) && (s.Kind != Finding || p.takeFinding(s)) {
		p.force(s)
	}
}

// force selects a document even if the context holds it.
func (p *plan) force(s selection) {
	p.planned[s.Name], p.selected = true, append(p.selected, s)
	p.budget.record(s.logEntry(Sent))
}

// takeFinding reports whether a finding may be sent: its evidence must be unchanged, it must fit the budget, and a reply
// holds only a few findings.
func (p *plan) takeFinding(s selection) bool {
	if found, ok := p.indexes.current(s.header); !ok || !p.indexes.live(found) {
		return false
	}
	if s.cost > p.budget.leftInWindow() {
		p.withhold(s.header)
		return false
	}
	if p.findings++; p.findings > findings.MostAtOnce {
		p.note(selection{header: s.header, cause: overLimit}.logEntry(Withheld))
		return false
	}
	return true
}

// withhold logs that a document was wanted and the budget had no room, unless the log says more of it already.
func (p *plan) withhold(h header) {
	if p.log.of(h.Name).Outcome == "" {
		p.note(selection{header: h, cause: overBudget}.logEntry(Withheld))
	}
}
