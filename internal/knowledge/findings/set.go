package findings

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/lang"
	"ringi/internal/knowledge/evidence"
)

// A change is one change to the findings. One field is set.
type change struct {
	Add      *Finding `json:"add,omitempty"`
	Withdraw ID       `json:"withdraw,omitempty"`
	Restore  ID       `json:"restore,omitempty"`
}

type entry = journal.Entry[change]

// A Set is all the findings of a project, in the order in which they were recorded. It is computed from the journal alone.
type Set struct {
	records   []*record
	byID      map[ID]*record
	bySubject map[string][]*record
}

type record struct {
	Finding
	// group is the id of the first of the findings that confirm one another. They make the same claim, so whatever replaces or
	// contradicts one of them does so to all.
	group         ID
	against       ID // the group that it contradicts
	withdrawn     bool
	droppedByTeam bool // withdrawn because the team no longer shares it, and not by anyone here
	replacedBy    ID
}

func (r *record) active() bool { return !r.withdrawn && r.replacedBy == "" }

func replay(history []entry) Set {
	s := Set{byID: map[ID]*record{}, bySubject: map[string][]*record{}}
	for _, e := range history {
		if e.Act.Add != nil {
			s.add(*e.Act.Add)
		} else if r := s.byID[e.Act.Withdraw]; r != nil {
			r.withdrawn, r.droppedByTeam = true, e.By.Channel == approval.Signature
		} else if r := s.byID[e.Act.Restore]; r != nil {
			r.withdrawn, r.droppedByTeam, r.replacedBy = false, false, ""
		}
	}
	return s
}

func (s *Set) add(f Finding) {
	r := &record{Finding: f, group: f.ID}
	if earlier := s.byID[f.Confirms]; earlier != nil {
		r.group = earlier.group
	}
	if earlier := s.byID[f.Contradicts]; earlier != nil {
		r.against = earlier.group
	}
	if earlier := s.byID[f.Replaces]; earlier != nil {
		for _, other := range s.activeOn(f.Subject) {
			if other.group == earlier.group {
				other.replacedBy = f.ID
			}
		}
	}
	key := subjectKey(f.Subject)
	s.records, s.byID[f.ID], s.bySubject[key] = append(s.records, r), r, append(s.bySubject[key], r)
}

func (s Set) activeOn(subject string) []*record {
	return slices.DeleteFunc(slices.Clone(s.bySubject[subjectKey(subject)]), func(r *record) bool { return !r.active() })
}

// All is every finding ever recorded.
func (s Set) All() []Finding {
	all := make([]Finding, len(s.records))
	for i, r := range s.records {
		all[i] = r.Finding
	}
	return all
}

// Active is the findings that are neither withdrawn nor replaced. Some may be stale or contradicted.
func (s Set) Active() []Finding {
	return slices.DeleteFunc(s.All(), func(f Finding) bool { return !s.byID[f.ID].active() })
}

// Find looks a finding up, whatever became of it.
func (s Set) Find(id ID) (Finding, error) {
	r, known := s.byID[id]
	if !known {
		return Finding{}, lang.Errorf("there is no finding %q in this project", id).
			WithHint("list the findings to see their ids")
	}
	return r.Finding, nil
}

// DroppedByTeam reports whether a shared finding was withdrawn only because its author had left the team or taken it back.
func (s Set) DroppedByTeam(id ID) bool { return s.byID[id] != nil && s.byID[id].droppedByTeam }

// Contradictions is the active findings that contradict this one, or that it contradicts.
func (s Set) Contradictions(id ID) []ID {
	r := s.byID[id]
	if r == nil {
		return nil
	}
	var others []ID
	for _, other := range s.activeOn(r.Subject) {
		if s.contradicts(r, other) {
			others = append(others, other.ID)
		}
	}
	return others
}

func (s Set) contradicts(one, other *record) bool {
	return s.byID[one.group].against == other.group || s.byID[other.group].against == one.group
}

// State says whether a finding is delivered in a checkout.
type State string

// The states. Only a live finding is delivered.
const (
	Live         State = "live"
	Stale        State = "stale"
	Contradicted State = "contradicted"
	Replaced     State = "replaced"
	Withdrawn    State = "withdrawn"
)

// A Status is a finding's state in one checkout, and the reason for it.
type Status struct {
	State  State        `json:"state"`
	Reason lang.Message `json:"-"`
}

// Status works out the state of one of the set's findings in a checkout.
func (s Set) Status(f Finding, reader evidence.Checkout) Status {
	switch r := s.byID[f.ID]; {
	case r == nil || r.withdrawn:
		return Status{Withdrawn, lang.Msg("withdrawn")}
	case r.replacedBy != "":
		return Status{Replaced, lang.Msg("replaced by %s", r.replacedBy)}
	}
	if others := s.Contradictions(f.ID); len(others) > 0 {
		return Status{Contradicted, lang.Msg("contradicted: withheld until it or %s is withdrawn", others[0])}
	}
	if path, changed := reader.Changed(f.Evidence); changed {
		return Status{Stale, lang.Msg("stale: withheld while %q differs here", path)}
	}
	return Status{Live, lang.Msg("live")}
}
