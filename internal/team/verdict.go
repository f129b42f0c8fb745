package team

import (
	"slices"

	"ringi/internal/item"
)

// A Verdict is the team's current decision on an item.
type Verdict struct {
	*Signed      // an approval or a retirement
	Before  []ID // all approvals and retirements of the item; the next one must cite them
}

// InForce reports whether the decision is an approval. It is false for the zero Verdict.
func (v Verdict) InForce() bool { return v.Signed != nil && v.Act == Approve }

// Verdicts returns the current decision on each item. A decision replaces those that it cites. If several remain,
// their signers did not know of each other. Then a retirement wins, or else the latest approval.
func (h *History) Verdicts() map[item.ID]Verdict {
	decisions := map[item.ID][]*Signed{}
	for _, s := range h.counted {
		if s.Act == Approve || s.Act == Retire {
			decisions[s.Item] = append(decisions[s.Item], s)
		}
	}
	verdicts := make(map[item.ID]Verdict, len(decisions))
	for id, all := range decisions {
		verdicts[id] = verdictOf(all)
	}
	return verdicts
}

func verdictOf(decisions []*Signed) (v Verdict) {
	replaced := map[ID]bool{}
	for _, s := range decisions {
		v.Before = append(v.Before, s.ID)
		for _, id := range s.Previous {
			replaced[id] = true
		}
	}
	for _, s := range decisions {
		if !replaced[s.ID] && (v.Signed == nil || v.Act == Approve || s.Act == Retire) {
			v.Signed = s
		}
	}
	return v
}

// Rejections lists the team's rejections, oldest first.
func (h *History) Rejections() []*Signed {
	return slices.DeleteFunc(slices.Clone(h.counted), func(s *Signed) bool { return s.Act != Reject })
}

// PatternEvidence maps each pattern to the fingerprints of the evidence behind all its approvals.
func (h *History) PatternEvidence() map[item.ID][]string {
	evidence := map[item.ID][]string{}
	for _, s := range h.counted {
		if s.Act == Approve && s.Kind == item.Pattern {
			evidence[s.Item] = append(evidence[s.Item], s.Evidence...)
		}
	}
	return evidence
}

// Approved parses the text of an approval.
func (s *Signed) Approved() (item.Item, error) {
	return item.Parse(s.Kind, s.Item, s.FileName(), []byte(s.Text))
}
