package delivery

import "ringi/internal/knowledge/evidence"

// retractStale takes back each finding that the context was told of and whose evidence has changed since, or that
// now gives way to a newer one.
// After a tool call, it reads the evidence only if a file's size or time has changed. A prompt always reads it.
func (p *plan) retractStale(on trigger) {
	var held []document
	var cited []evidence.Citation
	for _, had := range p.log.last {
		if had.Header.Kind != Finding || !had.Outcome.delivers() && had.Outcome != Titled && had.Outcome != Named {
			continue
		}
		if found, active := p.indexes.current(had.Header); active {
			held, cited = append(held, found), append(cited, found.evidence...)
		}
	}
	if len(held) == 0 {
		return
	}
	stamp := p.indexes.checkout.Stamp(cited)
	if stamp == p.log.evidenceStamp && !on.turn {
		return
	}
	unchanged := true
	for _, found := range held {
		if p.indexes.live(found) {
			continue
		}
		retraction := selection{header: found.header, cause: retracted}
		if !p.indexes.evidenceUnchanged(found) {
			retraction.cause = wentStale
		}
		p.retractions, unchanged = append(p.retractions, retraction), false
	}
	if unchanged && stamp != p.log.evidenceStamp {
		p.notes = append(p.notes, logEntry{Outcome: verified, Detail: stamp})
	}
}
