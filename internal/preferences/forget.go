package preferences

import (
	"errors"

	"ringi/internal/approval"
	"ringi/internal/delivery"
	"ringi/internal/lang"
	"ringi/internal/notes"
	"ringi/internal/project"
	"ringi/internal/refresh"
	"ringi/internal/review"
)

// Forget rejects a preference for good, and erases its words from all that ringi keeps.
// The copies go first: once the text itself is gone, nothing says what to look for.
func Forget(desk *review.Desk, person approval.Actor, shown review.Ticket) ([]review.Outcome, error) {
	if !person.CanDecide() {
		return nil, lang.Errorf("only a person decides")
	}
	versions, err := Versions(desk, shown.ID)
	if err != nil {
		return nil, err
	}
	err = refresh.Queue{Home: desk.Home}.Erase(shown.ID)
	for _, v := range versions {
		err = errors.Join(err, notes.Erase(desk.Home, v.Quote), notes.Erase(desk.Home, v.Text))
	}
	if err != nil {
		return nil, err
	}
	outcomes, err := desk.Decide(person, "", shown)
	return outcomes, errors.Join(err, delivery.DropIndex(desk.Home, project.Personal))
}
