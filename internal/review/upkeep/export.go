package upkeep

import (
	"path/filepath"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/knowledge/export"
	"ringi/internal/review"
)

// UpdateExports takes out of the exports each text that is no longer in force, and lists the files that it changed.
// A decision does that where it is made, so these came with another branch, or with a team's decision.
// It is for a session, whose agent would load them. Any other command leaves tracked files alone, and names them.
func UpdateExports(w *review.Workspace) (changed []string) {
	if isMidway(w.Project) {
		return nil
	}
	ledger, replaced := withEarlierTexts(w, w.Project.Key)
	for _, r := range replaced {
		files, _ := export.Update(w.Project, w.Store(w.Project.Key), ledger, r) // [outdatedExports] names those that are left
		changed = append(changed, files...)
	}
	slices.Sort(changed)
	return slices.Compact(changed)
}

// isMidway reports whether git is in the middle of work that a changed file would stop.
func isMidway(p project.Project) bool {
	return p.InGit() && slices.ContainsFunc([]string{"rebase-merge", "rebase-apply", "BISECT_LOG"}, func(name string) bool {
		return safefile.Exists(filepath.Join(p.GitDir, name))
	})
}

// withEarlierTexts lists a project's items that were retired or replaced.
func withEarlierTexts(w *review.Workspace, key project.Key) (*approval.Ledger, []*approval.Record) {
	if !w.Project.Exists() || key == project.Personal {
		return nil, nil
	}
	ledger, err := w.Ledger(key)
	if err != nil {
		return nil, nil // [Run] reports it
	}
	return ledger, slices.DeleteFunc(ledger.Records(), func(r *approval.Record) bool { return r.Previous() == nil })
}

// outdatedExports lists the exports that hold a text which is no longer in force.
func outdatedExports(w *review.Workspace, key project.Key) (ignored []review.IgnoredFile) {
	ledger, replaced := withEarlierTexts(w, key)
	if len(replaced) == 0 {
		return nil
	}
	scanner := export.NewScanner(w.Project, w.Store(key), ledger)
	for _, r := range replaced {
		for _, o := range scanner.Find(r) {
			ignored = append(ignored, review.IgnoredFile{Path: o.Path, Decided: true, Why: &lang.FileError{
				File:    o.Path,
				Problem: lang.Msg("this export has a text of %s that is no longer in force, and agents still load it", r.ID),
				Hint:    lang.Msg("run %s export --for %s", w.Home.Command(), o.Client),
			}})
		}
	}
	return ignored
}
