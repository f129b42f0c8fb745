package team

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
)

// EvidenceKind is the kind of a piece of shared evidence.
type EvidenceKind string

// The kinds of evidence.
const (
	Finding    EvidenceKind = "finding"
	Correction EvidenceKind = "correction"
	Objection  EvidenceKind = "objection"
	Retraction EvidenceKind = "retraction" // of a finding that the same person shared
)

// MaxEvidenceLength limits the text of a piece of shared evidence, in characters.
const MaxEvidenceLength = 1000

// A SharedEvidence is evidence that a member chose to share. It never holds a prompt, a command or a match.
type SharedEvidence struct {
	Kind    EvidenceKind      `json:"kind"`
	Subject string            `json:"subject"` // a finding's id, or the rule that objected or was proposed
	Text    string            `json:"text,omitempty"`
	Folder  string            `json:"folder,omitempty"` // where the guard objected
	Count   int               `json:"count,omitempty"`  // of a finding or its retraction: how often it had been taken back before
	Finding *findings.Finding `json:"finding,omitempty"`
}

func (e SharedEvidence) malformed() bool {
	return !slices.Contains([]EvidenceKind{Finding, Correction, Objection, Retraction}, e.Kind) || utf8.RuneCountInString(e.Text) > MaxEvidenceLength ||
		(e.Kind == Finding) != (e.Finding != nil) || e.Finding != nil && string(e.Finding.ID) != e.Subject
}

// Same reports whether two pieces of evidence are equal, apart from their counts.
func (e SharedEvidence) Same(other SharedEvidence) bool {
	return e.Kind == other.Kind && e.Subject == other.Subject && e.Text == other.Text && e.Folder == other.Folder
}

// Evidence is a piece of shared evidence, with the person who shared it.
type Evidence struct {
	SharedEvidence
	By      Member // the member at the time of sharing
	Person  string // their current name, which stays the same if they change keys
	Current bool   // they are still in the team, and have not taken it back
}

// From reports whether that person shared it.
func (e Evidence) From(name string) bool { return strings.EqualFold(e.Person, name) }

const evidencePrefix = "shared:"

// NamesEvidence reports whether something that a proposal cites is an [Evidence.Name], and not a file.
func NamesEvidence(cited string) bool { return strings.HasPrefix(cited, evidencePrefix) }

// Name identifies the evidence on every machine. Sharing the same thing again does not make it new.
func (e Evidence) Name() string {
	key, _ := json.Marshal([]string{e.By.Name, e.Subject, e.Text, e.Folder}) // strings always encode
	return evidencePrefix + string(e.Kind) + ":" + item.DigestOf(string(key)).Short()
}

// Evidence lists what has been shared, oldest first. A finding's author is the first person who shared it.
func (h *History) Evidence() []Evidence {
	roster := h.Roster()
	var all []Evidence
	known, repeated := map[string]bool{}, map[string][]Evidence{}
	for _, s := range slices.DeleteFunc(slices.Clone(h.counted), func(s *Signed) bool { return s.Act != Share }) {
		author := h.Author(s)
		person, current := nameNow(roster, author)
		for _, shared := range s.Shared {
			switch e := (Evidence{shared, author, person, current}); {
			case e.Kind == Retraction || e.Kind == Finding && known[e.Subject]:
				repeated[e.Subject] = append(repeated[e.Subject], e)
			case e.Kind == Finding:
				known[e.Subject], all = true, append(all, e)
			default:
				all = append(all, e)
			}
		}
	}
	for i, e := range all {
		if e.Kind == Finding {
			all[i] = e.after(repeated[e.Subject])
		}
	}
	return all
}

// after applies the author's retractions of a finding, and their sharing it again. It goes by their counts, since a
// wrong clock may date them in any order.
func (e Evidence) after(others []Evidence) Evidence {
	retracted := -1
	for _, other := range others {
		if !e.From(other.Person) {
			continue
		}
		if e.Count = max(e.Count, other.Count); other.Kind == Retraction {
			retracted = max(retracted, other.Count)
		}
	}
	e.Current = e.Current && e.Count > retracted
	return e
}

// nameNow returns a past member's current name, and whether they are still in the team. It matches by key first, in
// case they were renamed, and then by name, in case their key was replaced.
func nameNow(roster []Membership, then Member) (name string, current bool) {
	if i := slices.IndexFunc(roster, func(s Membership) bool { return s.Key == then.Key }); i >= 0 {
		return roster[i].Name, true
	}
	return then.Name, slices.ContainsFunc(roster, func(s Membership) bool { return s.Named(then.Name) })
}
