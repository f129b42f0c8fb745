package proposing

import (
	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
)

// Validate refuses a secret, and runs the checks that are particular to an item's kind. They run when it is proposed,
// and again before it is approved.
func Validate(w *review.Workspace, it item.Item, personal bool, place string) error {
	if err := it.CheckNoSecret(); err != nil {
		return err
	}
	switch err := dryrun.Vet(it); {
	case err != nil:
		return err
	case it.Kind == item.Skill:
		return validateSkill(w, it, personal)
	case it.Kind == item.Agent:
		return validateAgent(w, it, place)
	default:
		return nil
	}
}

// validateSkill refuses a skill that would replace one that ringi did not write.
func validateSkill(w *review.Workspace, it item.Item, personal bool) error {
	ledger, err := w.Ledger(w.KeyOf(personal))
	if err != nil {
		return err
	}
	path := itemfile.In(w).SkillPath(it.ID, personal)
	r := ledger.Record(it.ID)
	if onDisk, exists := itemfile.Digest(path); exists && onDisk != it.Digest && r.InForce() == nil && r.Version(onDisk) == nil {
		return lang.Errorf("%s is someone else's skill", path).WithHint("choose another name")
	}
	return nil
}
