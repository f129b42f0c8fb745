// Package setup takes the statements of a project's instruction files to drafts of rules, and knows how far each has come.
//
// That follows from the ledger and the session's drafts, so set-up can stop at any point, and a later run lists only
// what is new. The one thing stored here is which statements the model set aside.
package setup

import (
	"context"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/convert/instructions"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/export"
	"ringi/internal/review"
)

// State is how far a statement has come. Where several apply, the greatest counts.
type State uint8

// The states.
const (
	Open           State = iota
	LeftOut              // the model found no instruction in it
	KeptAsAdvice         // the model found nothing in it that a program could check
	Rejected             // by a person, who may also have retired its item
	Waiting              // for a person
	ApprovedAdvice       // an item that stops no call quotes it
	Enforced
)

// A Statement is one that has its number for this session.
type Statement struct {
	instructions.Statement
	Number int
	State  State
}

// A Changed item is in force, and its source no longer says what it quotes.
type Changed struct {
	ID      item.ID
	Version int
	Sources []string
}

// Progress is the state of set-up in one project.
type Progress struct {
	Statements []Statement // by number
	Changed    []Changed
	Proposed   []item.ID // those that quote a statement and wait for a decision, such as a teammate's
	Unread     error     // why some files are missing

	workspace *review.Workspace
	sources   evidence.Sources
}

// numbers holds the digest of each statement that a session was shown, so that an edit cannot give a number to another.
var numbers = session.NewFile[[]string]("statements")

// Load reads the instruction files, and works out the state of each statement.
func Load(ctx context.Context, w *review.Workspace) (*Progress, error) {
	files, unread := instructions.Find(ctx, w.Home, w.Project)
	if len(files) == 0 && unread != nil {
		return nil, unread
	}
	p := &Progress{Unread: unread, workspace: w, sources: evidence.SourcesIn(w.Project, export.Without)}
	if err := p.number(instructions.Statements(files)); err != nil {
		return nil, err
	}
	return p, p.findStates()
}

func (p *Progress) number(found []instructions.Statement) error {
	if p.workspace.Session == "" {
		return lang.Errorf("a draft can only be made in a conversation")
	}
	return numbers.Update(session.Of(p.workspace.Home, p.workspace.Session), func(digests []string) []string {
		known := make(map[string]int, len(digests))
		for i, digest := range digests {
			known[digest] = i + 1
		}
		for _, s := range found {
			digest := s.Digest()
			number := known[digest]
			if number == 0 {
				digests = append(digests, digest)
				number = len(digests)
			}
			p.Statements = append(p.Statements, Statement{Statement: s, Number: number})
		}
		slices.SortFunc(p.Statements, func(a, b Statement) int { return a.Number - b.Number })
		return digests
	})
}

func (p *Progress) find(number int) (*Statement, error) {
	at, found := slices.BinarySearchFunc(p.Statements, number, func(s Statement, n int) int { return s.Number - n })
	if !found {
		return nil, lang.Errorf("there is no statement %d, or its file has changed", number).WithHint("list the statements again")
	}
	return &p.Statements[at], nil
}

// Count is how many statements are in any of some states.
func (p *Progress) Count(among ...State) (n int) {
	for _, s := range p.Statements {
		if slices.Contains(among, s.State) {
			n++
		}
	}
	return n
}

// Summary is the count with which set-up ends.
func (p *Progress) Summary() lang.Message {
	summary := lang.Msg("%s: %d enforced, %d advice only, %d left out.", lang.Count(len(p.Statements), "%d statement", "%d statements"),
		p.Count(Enforced), p.Count(KeptAsAdvice, ApprovedAdvice), p.Count(LeftOut, Rejected))
	if undecided := p.Count(Open, Waiting); undecided > 0 {
		return lang.Msg("%s Still undecided: %d. /ringi:setup goes on from here.", summary, undecided)
	}
	return summary
}
