package findings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/knowledge/evidence"
)

// Log is the path of a project's journal of findings, which all its worktrees share.
func Log(h home.Home, p project.Project) string {
	return filepath.Join(p.Key.Dir(h), "findings.jsonl")
}

// Load reads a project's findings. Outside a project there are none.
func Load(h home.Home, p project.Project) (Set, error) {
	if !p.Exists() {
		return Set{}, nil
	}
	history, err := journal.Read[change](Log(h, p))
	return replay(history), err
}

// A Report is a finding with its status in one checkout.
type Report struct {
	Finding
	Status
}

// List reports on a project's findings in its checkout: the active ones, or all.
func List(h home.Home, p project.Project, all bool) ([]Report, error) {
	set, err := Load(h, p)
	var reports []Report
	checkout := evidence.In(p)
	for _, record := range set.records {
		if all || record.active() {
			reports = append(reports, Report{record.Finding, set.Status(record.Finding, checkout)})
		}
	}
	return reports, err
}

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

func noProject() error {
	return lang.Errorf("findings belong to a project, and this folder is in none").WithHint("work in the project's folder")
}

// checkLink requires a new finding to confirm, replace or contradict a live one that has the same subject.
func (s Set) checkLink(f Finding, writer evidence.Checkout) error {
	onSubject := s.activeOn(f.Subject)
	if target := f.target(); target != "" {
		if _, err := s.Find(target); err != nil || slices.Contains(onSubject, s.byID[target]) {
			return err
		}
		if earlier := s.byID[target]; earlier.active() {
			return lang.Errorf("%s is about %q, not %q", target, earlier.Subject, f.Subject).WithHint("use the same subject")
		}
		return lang.Errorf("%s is no longer in use (%s)", target, s.Status(s.byID[target].Finding, writer).Reason)
	}
	for _, other := range slices.Backward(onSubject) {
		if !other.staleIn(writer) {
			return lang.Errorf("the subject %q already has the finding %s: %q", other.Subject, other.ID, other.Claim).
				WithHint("say whether yours confirms, replaces or contradicts %s", other.ID)
		}
	}
	return nil
}

// linkFor chooses the link of an imported finding, whose author may have had other findings than those here.
func (s Set) linkFor(f Finding) Link {
	for _, other := range s.activeOn(f.Subject) {
		if other.ID == f.target() {
			return f.Link
		}
	}
	for _, other := range s.activeOn(f.Subject) {
		if other.Claim == f.Claim {
			return Link{Confirms: other.ID}
		}
	}
	return Link{}
}

const (
	idPrefix = "f-"
	idDigits = 8
)

func (s Set) newID(f Finding) ID {
	for n := len(s.records); ; n++ {
		if id := ID(idPrefix + text.Digest(fmt.Sprintf("%d %v", n, f))[:idDigits]); s.byID[id] == nil {
			return id
		}
	}
}

func (id ID) wellFormed() bool {
	digits, ok := strings.CutPrefix(string(id), idPrefix)
	return ok && len(digits) == idDigits && strings.Trim(digits, "0123456789abcdef") == ""
}
