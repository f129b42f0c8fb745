package proposing

import (
	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
)

// Validate is the part of checking that differs by kind. It runs at the proposal, and again before approval.
func Validate(w *review.Workspace, it item.Item, personal bool, place string) error {
	switch {
	case it.Kind.Traits().Enforced:
		return dryrun.Vet(it)
	case it.Kind == item.Skill:
		return validateSkill(w, it, personal)
	case it.Kind == item.Agent:
		return validateAgent(w, it, place)
	default:
		return nil
	}
}

// validateSkill keeps a skill from ever replacing one that ringi did not write.
func validateSkill(w *review.Workspace, it item.Item, personal bool) error {
	ledger, err := w.Ledger(w.KeyOf(personal))
	if err != nil {
		return err
	}
	path := itemfile.In(w).SkillPath(it.ID, personal)
	r := ledger.Record(it.ID)
	if there, exists := itemfile.Digest(path); exists && there != it.Digest && r.InForce() == nil && r.Version(there) == nil {
		return lang.Errorf("%s is someone else's skill", path).WithHint("choose another name")
	}
	return nil
}
