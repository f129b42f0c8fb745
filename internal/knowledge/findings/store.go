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
func Load(h home.Home, p project.Project) (Book, error) {
	if !p.Exists() {
		return Book{}, nil
	}
	history, err := journal.Read[act](Log(h, p))
	return fold(history), err
}

// A Report is a finding, as it stands for one reader.
type Report struct {
	Finding
	Standing
}

// Survey judges a project's findings in its checkout: the active ones, or all.
func Survey(h home.Home, p project.Project, all bool) ([]Report, error) {
	book, err := Load(h, p)
	var reports []Report
	checkout := evidence.In(p)
	for _, page := range book.pages {
		if all || page.active() {
			reports = append(reports, Report{page.Finding, book.Standing(page.Finding, checkout)})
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
	f := Finding{Subject: d.Subject, Claim: d.Claim, Evidence: cited, Link: d.Link, By: w.By, At: w.Home.Now()}.tidied()
	if err := f.check(); err != nil {
		return Finding{}, err
	}
	err = w.write(func(b Book) (act, error) {
		f.ID = b.newID(f)
		return act{Add: &f}, b.admit(f, evidence.In(w.Project))
	})
	return f, err
}

// Import records a finding that was made elsewhere, with its own id, author and digests,
// so that it is delivered wherever the files are as its author saw them. One that is
// known already stays as it is, withdrawn or not, and the result is then false.
func (w Writer) Import(f Finding) (added bool, err error) {
	if f = f.tidied(); !f.ID.wellFormed() {
		return false, lang.Errorf("%q is not the id of a finding", f.ID)
	}
	if err := f.check(); err != nil {
		return false, err
	}
	err = w.write(func(b Book) (act, error) {
		if b.byID[f.ID] != nil {
			return act{}, nil
		}
		f.Link, added = b.linkFor(f), true
		return act{Add: &f}, b.admit(f, evidence.In(w.Project))
	})
	return added && err == nil, err
}

// Withdraw takes a finding out of use. What it replaced stays replaced.
func (w Writer) Withdraw(id ID) error {
	return w.write(func(b Book) (act, error) {
		if _, err := b.Find(id); err != nil || b.byID[id].withdrawn {
			return act{}, err
		}
		return act{Withdraw: id}, nil
	})
}

// Restore undoes a finding's withdrawal or replacement, unless its subject has moved on.
func (w Writer) Restore(id ID) error {
	return w.write(func(b Book) (act, error) {
		if _, err := b.Find(id); err != nil || b.byID[id].active() {
			return act{}, err
		}
		p := b.byID[id]
		for _, other := range b.activeOn(p.Subject) {
			if other.side != p.side && !b.opposed(p, other) {
				return act{}, lang.Errorf("%s now stands on the subject %q", other.ID, p.Subject).WithHint("withdraw that first")
			}
		}
		return act{Restore: id}, nil
	})
}

// write records the act that next chooses, if it chooses one.
func (w Writer) write(next func(Book) (act, error)) error {
	if !w.Project.Exists() {
		return noProject()
	}
	p, err := w.Project.Establish(w.Home)
	if err != nil {
		return err
	}
	return journal.Append(Log(w.Home, p), func(history []entry) ([]entry, error) {
		chosen, err := next(fold(history))
		if err != nil || chosen == (act{}) {
			return nil, err
		}
		return []entry{{At: w.Home.Now(), By: w.By, Act: chosen}}, nil
	})
}

func noProject() error {
	return lang.Errorf("findings belong to a project, and this folder is in none").WithHint("work in the project's folder")
}

// admit requires that a finding take a position on the live ones of its subject.
func (b Book) admit(f Finding, writer evidence.Checkout) error {
	onSubject := b.activeOn(f.Subject)
	if target := f.target(); target != "" {
		if _, err := b.Find(target); err != nil || slices.Contains(onSubject, b.byID[target]) {
			return err
		}
		if earlier := b.byID[target]; earlier.active() {
			return lang.Errorf("%s is about %q, not %q", target, earlier.Subject, f.Subject).WithHint("use the same subject")
		}
		return lang.Errorf("%s is no longer in use (%s)", target, b.Standing(b.byID[target].Finding, writer).Reason)
	}
	for _, other := range slices.Backward(onSubject) {
		if _, changed := writer.Changed(other.Evidence); !changed {
			return lang.Errorf("the subject %q already has the finding %s: %q", other.Subject, other.ID, other.Claim).
				WithHint("say whether yours confirms, replaces or contradicts %s", other.ID)
		}
	}
	return nil
}

// linkFor is the link of a finding from elsewhere, whose author saw another book.
func (b Book) linkFor(f Finding) Link {
	for _, other := range b.activeOn(f.Subject) {
		if other.ID == f.target() {
			return f.Link
		}
	}
	for _, other := range b.activeOn(f.Subject) {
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

func (b Book) newID(f Finding) ID {
	for n := len(b.pages); ; n++ {
		if id := ID(idPrefix + text.Digest(fmt.Sprintf("%d %v", n, f))[:idDigits]); b.byID[id] == nil {
			return id
		}
	}
}

func (id ID) wellFormed() bool {
	digits, ok := strings.CutPrefix(string(id), idPrefix)
	return ok && len(digits) == idDigits && strings.Trim(digits, "0123456789abcdef") == ""
}
