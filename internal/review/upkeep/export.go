package upkeep

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/export"
	"ringi/internal/review"
)

// outdatedExports lists the exports that hold a text which is no longer in force. A decision updates the exports where
// it is made, so these came with another branch, or with a team's decision. Like any tracked file, they are left alone.
func outdatedExports(w *review.Workspace, key project.Key) (ignored []review.IgnoredFile) {
	ledger, err := w.Ledger(key)
	if err != nil || key == project.Personal {
		return nil
	}
	changed := slices.DeleteFunc(ledger.Records(), func(r *approval.Record) bool { return r.Previous() == nil })
	if len(changed) == 0 {
		return nil
	}
	scanner := export.NewScanner(w.Project, w.Store(key), ledger)
	for _, r := range changed {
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
