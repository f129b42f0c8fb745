package findings

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"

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
