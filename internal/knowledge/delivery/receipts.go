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
	Titled   Outcome = "title"    // the title alone
	Named    Outcome = "named"    // the id alone, for want of room
	Recalled Outcome = "recalled" // word that it no longer holds
	Withheld Outcome = "withheld"

	// These are about the context itself.
	began   Outcome = "began"
	visited Outcome = "visited"
	checked Outcome = "checked"
)

// A cause is why something was due.
type cause string

const (
	everywhere cause = "everywhere"
	mentioned  cause = "mentioned"
	touched    cause = "touched"
	matched    cause = "matched"
	resembled  cause = "resembled"
	revised    cause = "revised"
	lapsed     cause = "lapsed"
	overLimit  cause = "over-limit"
)

// A receipt is one entry of a context's log. It holds no text of an item or of a prompt.
type receipt struct {
	Outcome Outcome
	Card    card
	Cause   cause
	Detail  string // a path, a score or a stamp
	Unix    int64
}

// receiptsFile is kept for each context, under the subagent's id or [MainContext].
var receiptsFile = session.NewLog[receipt]("delivered")

// receipts is what one context has been told: the main conversation since its last compaction, or one subagent.
type receipts struct {
	start  receipt // zero for a context that has been told nothing
	stamp  string  // of the library, when it was last compared with the context
	places []string
	last   []receipt // the latest on each item, in the order of their first mention
	index  map[Name]int
}

func parseReceipts(log []receipt) receipts {
	all := receipts{last: make([]receipt, 0, len(log)), index: make(map[Name]int, len(log))}
	for _, r := range log {
		switch {
		case r.Outcome == began:
			all.start = r
		case r.Outcome == checked:
			all.stamp = r.Detail
		case r.Outcome == visited:
			all.places = append(all.places, r.Detail)
		default:
			if at, known := all.index[r.Card.Name]; known {
				all.last[at] = r
			} else {
				all.index[r.Card.Name], all.last = len(all.last), append(all.last, r)
			}
		}
	}
	return all
}

func (r receipts) of(name Name) receipt {
	if at, known := r.index[name]; known {
		return r.last[at]
	}
	return receipt{}
}

// has reports whether the context holds this very version.
func (r receipts) has(c card) bool {
	last := r.of(c.Name)
	return last.Outcome.delivers() && last.Card.Version == c.Version
}

func (r receipts) hasVisited(path string) bool { return slices.Contains(r.places, path) }

func (o Outcome) delivers() bool { return o == Sent || o == Cut }
