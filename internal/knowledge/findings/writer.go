package findings

import (
	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/evidence"
)

// A Writer changes a project's findings in one author's name.
type Writer struct {
	Home    home.Home
	Project project.Project
	By      approval.Actor
}

// A Draft is a finding whose evidence is yet to be verified.
type Draft struct {
	Subject, Claim string
	Evidence       []string // FILE or FILE:FROM-TO
	Dir            string   // where relative paths start
	Link
}

// Add verifies a draft's evidence on disk, and records it.
func (w Writer) Add(d Draft) (Finding, error) {
	if !w.Project.Exists() {
		return Finding{}, noProject()
	}
	cited, err := evidence.Cite(w.Project, d.Dir, d.Evidence)
	if err != nil {
		return Finding{}, err
	}
	f := Finding{Subject: d.Subject, Claim: d.Claim, Evidence: cited, Link: d.Link, By: w.By, At: w.Home.Now()}.normalized()
	if err := f.check(); err != nil {
		return Finding{}, err
	}
	err = w.write(func(s Set) (change, error) {
		f.ID = s.newID(f)
		return change{Add: &f}, s.checkLink(f, evidence.In(w.Project))
	})
	return f, err
}

// Import records a finding that was made elsewhere, with its own id, author and digests,
// so that it is delivered wherever the files are as its author saw them. One that is
// known already stays as it is, withdrawn or not, and the result is then false.
func (w Writer) Import(f Finding) (added bool, err error) {
	if f = f.normalized(); !f.ID.wellFormed() {
		return false, lang.Errorf("%q is not the id of a finding", f.ID)
	}
	if err := f.check(); err != nil {
		return false, err
	}
	err = w.write(func(s Set) (change, error) {
		if s.byID[f.ID] != nil {
			return change{}, nil
		}
		f.Link, added = s.linkFor(f), true
		return change{Add: &f}, s.checkLink(f, evidence.In(w.Project))
	})
	return added && err == nil, err
}

// forTeam reports whether the writer follows the team's statements, and not someone on this machine.
func (w Writer) forTeam() bool { return w.By.Channel == approval.Signature }

// Withdraw takes a finding out of use. What it replaced stays replaced.
func (w Writer) Withdraw(id ID) error {
	return w.write(func(s Set) (change, error) {
		if _, err := s.Find(id); err != nil || s.DroppedByTeam(id) || s.byID[id].withdrawn && !w.forTeam() {
			return change{}, err
		}
		return change{Withdraw: id}, nil
	})
}

// Restore undoes a finding's withdrawal or replacement, unless the team has dropped it, or an unrelated finding that
// is not stale now has its subject.
func (w Writer) Restore(id ID) error {
	return w.write(func(s Set) (change, error) {
		r := s.byID[id]
		switch _, err := s.Find(id); {
		case err != nil || r.active():
			return change{}, err
		case w.forTeam():
			return change{Restore: id}, nil
		case r.droppedByTeam:
			return change{}, lang.Errorf("%s cannot be restored: its author took it back, or is no longer in your team", id).
				WithHint("if it is still true, record it as a finding of your own")
		}
		var standing []ID
		checkout := evidence.In(w.Project)
		for _, other := range s.activeOn(r.Subject) {
			if s.unrelated(r, other) && !other.staleIn(checkout) {
				standing = append(standing, other.ID)
			}
		}
		if len(standing) > 0 {
			return change{}, lang.Errorf("%s now stands on the subject %q", allOf(standing), r.Subject).WithHint("withdraw that first")
		}
		return change{Restore: id}, nil
	})
}

// write records the change that next returns, if it returns one.
func (w Writer) write(next func(Set) (change, error)) error {
	if !w.Project.Exists() {
		return noProject()
	}
	p, err := w.Project.Establish(w.Home)
	if err != nil {
		return err
	}
	return journal.Append(Log(w.Home, p), func(history []entry) ([]entry, error) {
		chosen, err := next(replay(history))
		if err != nil || chosen == (change{}) {
			return nil, err
		}
		return []entry{{At: w.Home.Now(), By: w.By, Act: chosen}}, nil
	})
}
