package findings

import (
	"cmp"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/lang"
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
	against       ID   // the group that it contradicts
	withdrawn     bool // by someone on this machine
	droppedByTeam bool // the team no longer shares it
	replacedBy    ID
}

func (r *record) active() bool { return !r.withdrawn && !r.droppedByTeam && r.replacedBy == "" }

func replay(history []entry) Set {
	s := Set{byID: map[ID]*record{}, bySubject: map[string][]*record{}}
	for _, e := range history {
		if e.Act.Add != nil {
			s.add(*e.Act.Add)
		} else if r := s.byID[cmp.Or(e.Act.Withdraw, e.Act.Restore)]; r != nil {
			s.setWithdrawn(r, e.Act.Withdraw != "", e.By)
		}
	}
	return s
}

// setWithdrawn keeps the team's withdrawal apart from the reader's, so that neither undoes the other.
func (s *Set) setWithdrawn(r *record, withdrawn bool, by approval.Actor) {
	byTeam := by.Channel == approval.Signature
	if byTeam {
		r.droppedByTeam = withdrawn
	} else {
		r.withdrawn = withdrawn
	}
	if replacement := s.byID[r.replacedBy]; !withdrawn && replacement != nil && (!byTeam || !replacement.active()) {
		r.replacedBy = ""
	}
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

// DroppedByTeam reports whether a shared finding is out of use because its author left the team or took it back.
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

// unrelated reports whether two findings on one subject neither confirm nor contradict each other.
func (s Set) unrelated(one, other *record) bool {
	return one.group != other.group && !s.contradicts(one, other)
}

// Newer is the later findings on this one's subject that took no position on it, as when it was stale at the time.
// Wherever the files of one of them are unchanged, this one is withheld.
func (s Set) Newer(id ID) (newer []ID) {
	r := s.byID[id]
	onSubject := s.activeOn(r.Subject)
	for _, other := range onSubject[slices.Index(onSubject, r)+1:] {
		if s.unrelated(r, other) && len(s.Contradictions(other.ID)) == 0 {
			newer = append(newer, other.ID)
		}
	}
	return newer
}
