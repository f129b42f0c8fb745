package team

import (
	"encoding/json"
	"slices"
	"strings"
	"unicode/utf8"

	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
)

// EvidenceKind is what a piece of shared evidence is.
type EvidenceKind string

// The kinds of evidence.
const (
	Finding    EvidenceKind = "finding"
	Correction EvidenceKind = "correction"
	Objection  EvidenceKind = "objection"
	Retraction EvidenceKind = "retraction" // of a finding that the same person shared
)

// LongestPiece is the most characters in the text of a piece.
const LongestPiece = 1000

// A SharedEvidence is evidence that a member chose to share. It never holds a prompt, a command or a match.
type SharedEvidence struct {
	Kind    EvidenceKind      `json:"kind"`
	Subject string            `json:"subject"` // a finding's id, or the rule that objected or was proposed
	Text    string            `json:"text,omitempty"`
	Folder  string            `json:"folder,omitempty"` // where the guard objected
	Count   int               `json:"count,omitempty"`
	Finding *findings.Finding `json:"finding,omitempty"`
}

func (p SharedEvidence) malformed() bool {
	return !slices.Contains([]EvidenceKind{Finding, Correction, Objection, Retraction}, p.Kind) || utf8.RuneCountInString(p.Text) > LongestPiece ||
		(p.Kind == Finding) != (p.Finding != nil) || p.Finding != nil && string(p.Finding.ID) != p.Subject
}

// Same reports whether two pieces say one thing, however often it happened.
func (p SharedEvidence) Same(other SharedEvidence) bool {
	return p.Kind == other.Kind && p.Subject == other.Subject && p.Text == other.Text && p.Folder == other.Folder
}

// Evidence is a piece, with who shared it.
type Evidence struct {
	SharedEvidence
	By      Member // as they were then
	Person  string // their name now, which outlasts a change of key
	Current bool   // they are still in the team, and have not taken it back
}

// From reports whether that person shared it.
func (e Evidence) From(name string) bool { return strings.EqualFold(e.Person, name) }

// Name identifies the evidence on every machine. Sharing the same thing again does not make it new.
func (e Evidence) Name() string {
	said, _ := json.Marshal([]string{e.By.Name, e.Subject, e.Text, e.Folder}) // strings always encode
	return "shared:" + string(e.Kind) + ":" + item.DigestOf(string(said)).Short()
}

// Evidence lists what has been shared, oldest first. Of a finding, the first to share it is the author.
func (h *History) Evidence() []Evidence {
	roster := h.Roster()
	var all []Evidence
	known, retracted := map[string]bool{}, map[string][]string{}
	for _, s := range slices.DeleteFunc(slices.Clone(h.counted), func(s *Signed) bool { return s.Act != Share }) {
		author := h.Author(s)
		person, current := nameNow(roster, author)
		for _, p := range s.Pieces {
			switch e := (Evidence{p, author, person, current}); {
			case p.Kind == Retraction:
				retracted[p.Subject] = append(retracted[p.Subject], person)
			case p.Kind != Finding:
				all = append(all, e)
			case !known[p.Subject]:
				known[p.Subject], all = true, append(all, e)
			}
		}
	}
	// Afterwards, since dates may put a retraction before its finding.
	for i, e := range all {
		if e.Kind == Finding && slices.ContainsFunc(retracted[e.Subject], e.From) {
			all[i].Current = false
		}
	}
	return all
}

// nameNow finds a member again: by their key if they were renamed, by their name if the key was replaced.
func nameNow(roster []Membership, then Member) (name string, current bool) {
	if i := slices.IndexFunc(roster, func(s Membership) bool { return s.Key == then.Key }); i >= 0 {
		return roster[i].Name, true
	}
	return then.Name, slices.ContainsFunc(roster, func(s Membership) bool { return s.Named(then.Name) })
}
