package teamsync

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/team"
)

// Signer returns the person's membership and key in the team. Its role is "" if they are not a member.
func (t *Team) Signer() team.Signer {
	if t.signer == nil {
		signer, _ := t.SignerOf(t.home, t.Trust.Signer)
		t.signer = &signer
	}
	return *t.signer
}

// A Team is a team that the person trusts, with the history that this machine has of it.
type Team struct {
	*team.History
	Trust    team.Trust
	Key      project.Key // the ledger that its decisions go into
	Verdicts map[item.ID]team.Verdict

	home   home.Home
	signer *team.Signer // cached by Signer
}

func newTeam(h home.Home, key project.Key, trust team.Trust, history *team.History) *Team {
	return &Team{History: history, Trust: trust, Key: key, Verdicts: history.Verdicts(), home: h}
}

// Teams lists the teams whose decisions apply here.
func Teams(w *review.Workspace) (all []*Team, err error) {
	for _, key := range w.Keys() {
		teams, err := Load(w.Home, key)
		if err != nil {
			return nil, err
		}
		all = append(all, teams...)
	}
	return all, nil
}

// OwnTeam returns the project's own team, or nil if the person does not trust one.
func OwnTeam(w *review.Workspace) (*Team, error) {
	if !w.Project.Exists() {
		return nil, nil
	}
	teams, err := Load(w.Home, w.Project.Key)
	return OwnOf(teams), err
}

// OwnOf picks the project's own team from a list, or returns nil.
func OwnOf(teams []*Team) *Team {
	for _, t := range teams {
		if t.Trust.Own() {
			return t
		}
	}
	return nil
}

// Load reads the trusted teams of one ledger from the home. It verifies nothing, and reads no checkout.
func Load(h home.Home, key project.Key) ([]*Team, error) {
	store := team.Open(h, key)
	trusted, err := store.Trusted()
	if err != nil {
		return nil, err
	}
	var teams []*Team
	for _, trust := range slices.DeleteFunc(trusted, func(t team.Trust) bool { return t.Dropped }) {
		known, err := store.Known(trust.ID)
		if err != nil {
			return nil, err
		}
		teams = append(teams, newTeam(h, key, trust, team.Fold(trust.ID, known, nil)))
	}
	return teams, nil
}

// CheckoutOf returns the repository that holds a team's statements.
func CheckoutOf(w *review.Workspace, t team.Trust) team.Checkout {
	if t.Followed() {
		return t.Clone
	}
	return team.Checkout(w.Project.Root)
}

// Trust records that a person trusts a team, or has stopped. It stores the history that they were shown, and syncs the
// ledger.
func Trust(w *review.Workspace, by approval.Actor, t team.Trust, shown *team.History) error {
	if !by.CanDecide() {
		return review.NotAPersonError()
	}
	key, err := w.KeyToWrite(w.Personal)
	if err != nil {
		return err
	}
	store := team.Open(w.Home, key)
	err = w.Locked(key, func() error {
		known, err := store.Known(t.ID)
		if err == nil {
			err = store.SaveKnown(team.Fold(t.ID, known, shown.Known()))
		}
		if err != nil {
			return err
		}
		return store.Trust(t)
	})
	if err == nil {
		_, err = Sync(w, key)
	}
	return err
}

// Untrusted reports whether the project has a team that the person has not trusted.
func Untrusted(w *review.Workspace) bool {
	if !w.Project.Exists() {
		return false
	}
	trusted, _ := team.Open(w.Home, w.Project.Key).Trusted() // Sync reports the error
	if slices.ContainsFunc(trusted, team.Trust.Own) {
		return false
	}
	names, _ := team.Checkout(w.Project.Root).Names()
	return len(names) > 0
}
