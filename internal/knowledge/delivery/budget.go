package delivery

// The limits on facts, in the characters of a reply. None of them depends on how many items there are.
const (
	// wholeLimit is the most that is sent without ranking: about 20,000 characters of text, with their ids.
	wholeLimit = 22_000
	// windowLimit is the most that any windowTurns turns in a row get, ranked or not. The intro and the last reply's
	// headings come on top, and the sum stays under 24,000.
	windowLimit = 23_200
	// turnLimit is the most that the ranking sends in one turn. It is above the average that the window allows, since
	// some turns need nothing.
	turnLimit = 7_000
	// requestReach is the most that a request brings. What the agent then does says more of what it needs.
	requestReach = 2_500
	// lookReach is the most that a command brings which only looks around: enough for an item on that very command.
	lookReach = 600
	// commandReserve is the part of the window that is kept for items whose on names a command, if there are any.
	commandReserve = 2_000
	// contentsLimit is the most that one turn spends on tables of contents.
	contentsLimit = 900
	// skillsLimit is the most that the list of skills takes. The others are still listed when a prompt is about them.
	skillsLimit = 4_000
)

const (
	windowTurns = 4
	// stepsPerTurn lets an agent that works on alone get a new turn's budget, once it has been to this many new places.
	stepsPerTurn = 30
)

// A budget is what a context has spent on facts lately.
type budget struct {
	turns            [windowTurns]int // the current one last
	ranked, contents int              // in the current one
	reserved         int              // of the window: not for the ranking
	steps            int
	begun            bool // a start and its first prompt are one turn
}

func (b *budget) record(e logEntry) {
	if e.Outcome == stepped {
		b.steps++
	}
	if e.Outcome == prompted && b.begun || b.steps == stepsPerTurn {
		next := budget{reserved: b.reserved}
		copy(next.turns[:], b.turns[1:])
		*b = next
	}
	b.begun = b.begun || e.Outcome == prompted || e.Outcome == stepped
	b.turns[windowTurns-1] += e.Cost
	switch {
	case e.Outcome == Titled && e.Cause != everywhere:
		b.contents += e.Cost
	case e.Cause != everywhere && e.Cause != touched && e.Cause != mentioned && e.Cause != nearlyFits:
		b.ranked += e.Cost
	}
}

func (b *budget) leftInWindow() int {
	left := windowLimit
	for _, spent := range b.turns {
		left -= spent
	}
	return left
}

// left is what may still be sent, if a share of the turn's budget is kept for later events.
func (b *budget) left(kept float64) int {
	turn := min(turnLimit, b.leftInWindow()-b.reserved+b.ranked)
	return int(float64(turn)*(1-kept)) - b.ranked
}

// allowance is the size of the best matches that an event should bring, and the share of the turn's budget that it must
// leave. A turn goes from the request to files to commands, and each must find something left.
func (on trigger) allowance() (reach int, kept float64) {
	switch {
	case on.looksAround && len(on.foreseen) == 0:
		return lookReach, 0.5
	case on.cause == matched || on.looksAround:
		return requestReach, 0.5
	case on.cause == byTouch:
		return turnLimit, 0.3
	case on.cause == byCommand:
		return turnLimit, 0.05
	default:
		return turnLimit, 0
	}
}
