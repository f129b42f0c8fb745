package agents

import "ringi/internal/base/lang"

// State sums up an agent in one word.
type State string

// The states.
const (
	StateOffered    State = "offered"
	StateAdopted    State = "adopted"
	StateBroken     State = "broken"
	StateMissing    State = "missing" // gone, and not yet recorded as deleted
	StateOutOfReach State = "out-of-reach"
	StateDeleted    State = "deleted"
	StateRejected   State = "rejected"
	StateCooling    State = "cooling"
)

// In names the state in l.
func (s State) In(l lang.Language) string {
	return l.Term("agent", string(s))
}

// StateOf sums up a row and, for an active one, its health.
func (r *Roster) StateOf(row Row, health Health) State {
	switch {
	case r.RejectionCounts(row) && row.InCooldown(r.Today):
		return StateCooling
	case row.WasRejected():
		return StateRejected
	case !row.Active() && !row.Deleted.IsZero():
		return StateDeleted
	case !row.Active():
		return StateOffered
	case health.Broken != nil:
		return StateBroken
	}
	return [...]State{OutOfReach: StateOutOfReach, Present: StateAdopted, Gone: StateMissing}[health.Presence]
}
