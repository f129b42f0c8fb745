package review

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/team"
)

// A Team is one that the person trusts, as this machine knows it.
type Team struct {
	*team.History
	Trust    team.Trust
	Key      project.Key // the ledger that its decisions go into
	Verdicts map[item.ID]team.Verdict

	signer *team.Signer // once it has been looked for
}

func newTeam(key project.Key, trust team.Trust, history *team.History) *Team {
	return &Team{History: history, Trust: trust, Key: key, Verdicts: history.Verdicts()}
}

// Teams lists the teams whose decisions apply here.
func (d *Workspace) Teams() (all []*Team, err error) {
	for _, key := range d.keys() {
		teams, err := d.teamsOf(key)
		if err != nil {
			return nil, err
		}
		all = append(all, teams...)
	}
	return all, nil
}

// OwnTeam is the project's own team, or nil if the person trusts none.
func (d *Workspace) OwnTeam() (*Team, error) {
	if !d.Project.Exists() {
		return nil, nil
	}
	teams, err := d.teamsOf(d.Project.Key)
	return ownOf(teams), err
}

func ownOf(teams []*Team) *Team {
	for _, t := range teams {
		if t.Trust.Own() {
			return t
		}
	}
	return nil
}

func (d *Workspace) teamsOf(key project.Key) ([]*Team, error) {
	if teams, known := d.teams[key]; known {
		return teams, nil
	}
	store := team.Open(d.Home, key)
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
		teams = append(teams, newTeam(key, trust, team.Fold(trust.ID, known, nil)))
	}
	if d.teams == nil {
		d.teams = map[project.Key][]*Team{}
	}
	d.teams[key] = teams
	return teams, nil
}

// Checkout is where a team's statements are.
func (d *Workspace) Checkout(t team.Trust) team.Checkout {
	if t.Followed() {
		return t.Clone
	}
	return team.Checkout(d.Project.Root)
}

// Trust records a person's word on a team, keeps the history that they were shown, and carries it out.
func (d *Workspace) Trust(by approval.Actor, t team.Trust, shown *team.History) error {
	if !by.CanDecide() {
		return errNotAPerson()
	}
	key, err := d.keyToWrite(d.Personal)
	if err != nil {
		return err
	}
	store := team.Open(d.Home, key)
	err = d.locked(key, func() error {
		known, err := store.Known(t.ID)
		if err == nil {
			err = store.Remember(team.Fold(t.ID, known, shown.Remembered()))
		}
		if err != nil {
			return err
		}
		return store.Trust(t)
	})
	if err == nil {
		_, err = d.sync(key)
	}
	return err
}

// Untrusted reports whether the project has a team, and the person trusts none of its own.
func (d *Workspace) Untrusted() bool {
	if !d.Project.Exists() {
		return false
	}
	trusted, _ := team.Open(d.Home, d.Project.Key).Trusted() // Tend reports it
	if slices.ContainsFunc(trusted, team.Trust.Own) {
		return false
	}
	names, _ := team.Checkout(d.Project.Root).Names()
	return len(names) > 0
}
