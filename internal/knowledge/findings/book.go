package findings

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/lang"
	"ringi/internal/knowledge/evidence"
)

// An act is one change to the findings. One field is set.
type act struct {
	Add      *Finding `json:"add,omitempty"`
	Withdraw ID       `json:"withdraw,omitempty"`
	Restore  ID       `json:"restore,omitempty"`
}

type entry = journal.Entry[act]

// A Book is all the findings of a project, in the order of their recording: a pure fold of its journal.
type Book struct {
	pages     []*page
	byID      map[ID]*page
	bySubject map[string][]*page
}

type page struct {
	Finding
	// side is the first of the findings that confirm one another. They say one
	// thing, so whatever replaces or contradicts one of them does so to all.
	side       ID
	against    ID // the side that it contradicts
	withdrawn  bool
	lapsed     bool // withdrawn by nobody here, but because the team no longer vouched for it
	replacedBy ID
}

func (p *page) active() bool { return !p.withdrawn && p.replacedBy == "" }

func fold(history []entry) Book {
	b := Book{byID: map[ID]*page{}, bySubject: map[string][]*page{}}
	for _, e := range history {
		if e.Act.Add != nil {
			b.add(*e.Act.Add)
		} else if p := b.byID[e.Act.Withdraw]; p != nil {
			p.withdrawn, p.lapsed = true, e.By.Channel == approval.Signature
		} else if p := b.byID[e.Act.Restore]; p != nil {
			p.withdrawn, p.lapsed, p.replacedBy = false, false, ""
		}
	}
	return b
}

func (b *Book) add(f Finding) {
	p := &page{Finding: f, side: f.ID}
	if earlier := b.byID[f.Confirms]; earlier != nil {
		p.side = earlier.side
	}
	if earlier := b.byID[f.Contradicts]; earlier != nil {
		p.against = earlier.side
	}
	if earlier := b.byID[f.Replaces]; earlier != nil {
		for _, other := range b.activeOn(f.Subject) {
			if other.side == earlier.side {
				other.replacedBy = f.ID
			}
		}
	}
	key := subjectKey(f.Subject)
	b.pages, b.byID[f.ID], b.bySubject[key] = append(b.pages, p), p, append(b.bySubject[key], p)
}

func (b Book) activeOn(subject string) []*page {
	return slices.DeleteFunc(slices.Clone(b.bySubject[subjectKey(subject)]), func(p *page) bool { return !p.active() })
}

// All is every finding ever recorded.
func (b Book) All() []Finding {
	all := make([]Finding, len(b.pages))
	for i, p := range b.pages {
		all[i] = p.Finding
	}
	return all
}

// Active is the findings that are neither withdrawn nor replaced. Some may be stale or contradicted.
func (b Book) Active() []Finding {
	return slices.DeleteFunc(b.All(), func(f Finding) bool { return !b.byID[f.ID].active() })
}

// Find looks a finding up, whatever became of it.
func (b Book) Find(id ID) (Finding, error) {
	p, known := b.byID[id]
	if !known {
		return Finding{}, lang.Errorf("there is no finding %q in this project", id).
			WithHint("list the findings to see their ids")
	}
	return p.Finding, nil
}

// Lapsed reports whether a shared finding was withdrawn only because its author had left the team or taken it back.
func (b Book) Lapsed(id ID) bool { return b.byID[id] != nil && b.byID[id].lapsed }

// Opponents is the active findings that contradict this one, or that it contradicts.
func (b Book) Opponents(id ID) []ID {
	p := b.byID[id]
	if p == nil {
		return nil
	}
	var opponents []ID
	for _, other := range b.activeOn(p.Subject) {
		if b.opposed(p, other) {
			opponents = append(opponents, other.ID)
		}
	}
	return opponents
}

func (b Book) opposed(one, other *page) bool {
	return b.byID[one.side].against == other.side || b.byID[other.side].against == one.side
}

// State is whether a finding reaches a reader.
type State string

// The states. Only a live finding is delivered.
const (
	Live         State = "live"
	Stale        State = "stale"
	Contradicted State = "contradicted"
	Replaced     State = "replaced"
	Withdrawn    State = "withdrawn"
)

// A Standing is a finding's state for one reader, and the reason for it.
type Standing struct {
	State  State        `json:"state"`
	Reason lang.Message `json:"-"`
}

// Standing judges a finding of this book in the reader's checkout.
func (b Book) Standing(f Finding, reader evidence.Checkout) Standing {
	switch p := b.byID[f.ID]; {
	case p == nil || p.withdrawn:
		return Standing{Withdrawn, lang.Msg("withdrawn")}
	case p.replacedBy != "":
		return Standing{Replaced, lang.Msg("replaced by %s", p.replacedBy)}
	}
	if opponents := b.Opponents(f.ID); len(opponents) > 0 {
		return Standing{Contradicted, lang.Msg("contradicted: withheld until it or %s is withdrawn", opponents[0])}
	}
	if path, changed := reader.Changed(f.Evidence); changed {
		return Standing{Stale, lang.Msg("stale: withheld while %q differs here", path)}
	}
	return Standing{Live, lang.Msg("live")}
}
