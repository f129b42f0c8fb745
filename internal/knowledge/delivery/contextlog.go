package delivery

import (
	"slices"

	"ringi/internal/base/session"
)

// An Outcome is what became of something that applied to a context.
type Outcome string

// The outcomes.
const (
	Sent     Outcome = "sent"     // the whole text
	Cut      Outcome = "cut"      // the start of a text that no reply could hold
	Loaded   Outcome = "loaded"   // nothing, since the client loads the lines that it quotes
	Titled   Outcome = "title"    // the title alone
	Named    Outcome = "named"    // the id alone, since the text did not fit
	Recalled Outcome = "recalled" // a notice that it no longer applies
	Withheld Outcome = "withheld"

	// These are about the context itself.
	began    Outcome = "began"
	prompted Outcome = "prompted" // a turn began
	focused  Outcome = "focused"  // see [focus]
	stepped  Outcome = "stepped"  // a tool call led to a new place or a new need
	visited  Outcome = "visited"
	checked  Outcome = "checked"
	verified Outcome = "verified" // the evidence of its findings
)

// A cause is why a document was selected.
type cause string

const (
	everywhere cause = "everywhere"
	mentioned  cause = "mentioned"
	touched    cause = "touched"
	matched    cause = "matched"
	byTouch    cause = "path"    // it ranked high for a path
	byCommand  cause = "command" // for a command
	byFailure  cause = "failure" // for the output of a command that failed
	onCommand  cause = "on"      // its on names a command that was run
	onForeseen cause = "on-foreseen"
	onFailure  cause = "on-failure"
	resembled  cause = "resembled"
	nearlyFits cause = "nearly-fits" // see [plan.addNearlyAll]
	overBudget cause = "over-budget"
	revised    cause = "revised"
	retracted  cause = "retracted"
	wentStale  cause = "stale"
	overLimit  cause = "over-limit"
	wasRead    cause = "read" // of a visit
)

// A logEntry records one thing that happened in a context. It holds no text of an item or of a prompt.
type logEntry struct {
	Outcome Outcome
	Header  header
	Cause   cause
	Detail  string // a path, a program, a pattern, a stamp or a focus
	Cost    int    // the characters that it took from the budget
	Unix    int64
}

// deliveryLog is kept for each context, under the subagent's id or [MainContext].
var deliveryLog = session.NewLog[logEntry]("delivered")

// A contextLog says what one context has been sent. A context is the main conversation since its last compaction, or one
// subagent.
type contextLog struct {
	start    logEntry // zero for a context that has been told nothing
	stamp    string   // of the indexes, when they were last compared with the context
	places   []string
	read     []string   // those of them that were first touched by a read
	last     []logEntry // the latest on each item, in the order of their first mention
	position map[Name]int
	budget   budget
	focus    focus

	evidenceStamp string // of the files that its findings cite, when they were last found unchanged
}

// newContextLog keeps the latest entry on each item. It reuses the memory of entries.
func newContextLog(entries []logEntry) contextLog {
	log := contextLog{last: entries[:0], position: make(map[Name]int, len(entries))}
	for _, e := range entries {
		log.budget.record(e)
		switch e.Outcome {
		case focused:
			log.focus = focus(e.Detail)
		case prompted, stepped:
		case began:
			log.start = e
		case checked:
			log.stamp = e.Detail
		case verified:
			log.evidenceStamp = e.Detail
		case visited:
			if log.places = append(log.places, e.Detail); e.Cause == wasRead {
				log.read = append(log.read, e.Detail)
			}
		default:
			if at, known := log.position[e.Header.Name]; known {
				log.last[at] = e
			} else {
				log.position[e.Header.Name], log.last = len(log.last), append(log.last, e)
			}
		}
	}
	return log
}

func (log contextLog) of(name Name) logEntry {
	if at, known := log.position[name]; known {
		return log.last[at]
	}
	return logEntry{}
}

// has reports whether the context holds this very version.
func (log contextLog) has(h header) bool {
	last := log.of(h.Name)
	return last.Outcome.delivers() && last.Header.Version == h.Version
}

func (log contextLog) hasVisited(path string) bool { return slices.Contains(log.places, path) }

// factsSize is the size of the facts that the context holds or is about to get.
func (log contextLog) factsSize(of route) (size int) {
	for _, e := range log.last {
		if e.Header.Route == of && (e.Outcome.delivers() || e.Outcome == Named) {
			size += e.Header.Size
		}
	}
	return size
}

// ranked reports whether the ranking chose the document.
func (c cause) ranked() bool { return c == matched || c == byTouch || c == byCommand || c == byFailure }

func (o Outcome) delivers() bool { return o == Sent || o == Cut || o == Loaded }
