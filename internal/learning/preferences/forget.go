package preferences

import (
	"errors"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/notes"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
)

// Forget rejects a preference for good, and erases its words from all that ringi keeps.
// The copies go first: once the text itself is gone, nothing says what to look for.
func Forget(workspace *review.Workspace, person approval.Actor, shown review.Decision) ([]review.Outcome, error) {
	if !person.CanDecide() {
		return nil, lang.Errorf("only a person decides")
	}
	versions, err := Versions(workspace, shown.ID)
	if err != nil {
		return nil, err
	}
	err = refresh.Queue{Home: workspace.Home}.Erase(shown.ID)
	for _, v := range versions {
		err = errors.Join(err, notes.Erase(workspace.Home, v.Quote), notes.Erase(workspace.Home, v.Text))
	}
	if err != nil {
		return nil, err
	}
	outcomes, err := deciding.Decide(workspace, person, "", shown)
	return outcomes, errors.Join(err, delivery.DropIndex(workspace.Home, project.Personal))
}
