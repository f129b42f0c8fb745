package regex

import (
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// Work is an amount of searching. One unit is a simple regexp passing over one byte. It is
// counted and not timed, so that the same call always gets the same answer.
type Work int64

// DefaultLimit lets a simple pattern with no needle search 32 MB, or 32 of them 1 MB.
const DefaultLimit Work = 32 << 20

// What things cost. The costs of a hit and of a match reflect the memory that they use.
const (
	costOfHit    Work = 4
	costOfWindow Work = 16
	costOfMatch  Work = 256

	bytesScannedPerUnit = 32
	instructionsPerUnit = 16
)

func costOfSearch(windows []window, weight Work) Work {
	var cost Work
	for _, w := range windows {
		cost += costOfWindow + Work(w.to-w.from)*weight
	}
	return cost
}

// A budget is the work that one search may still do.
type budget struct{ limit, left Work }

// spend subtracts the cost if that much is left. Otherwise it subtracts nothing, so that cheaper work can go on.
func (a *budget) spend(cost Work) bool {
	if cost > a.left {
		return false
	}
	a.left -= cost
	return true
}

func (a *budget) exceeded(expr, s string) error {
	return &LimitError{Pattern: expr, Size: len(s), Limit: a.limit}
}

// A LimitError says that a text was not searched in full, since that would take too long.
type LimitError struct {
	Pattern string // "" when no one pattern is the cause
	Size    int    // of the text, in bytes
	Limit   Work
}

// In words the error in l.
func (e *LimitError) In(l lang.Language) string {
	sought := lang.Msg("the rules' patterns")
	if e.Pattern != "" {
		sought = lang.Msg("`%s`", text.VisibleLine(text.Clip(e.Pattern, 60)))
	}
	return l.Sprintf("searching %d KB for %s is past the work limit (%d MB of plain regexp search); "+
		"split the text, or give the pattern a fixed word to look for", (e.Size+1023)>>10, sought, e.Limit>>20)
}

func (e *LimitError) Error() string { return e.In(lang.English) }
