package review

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/team"
)

// CatchUp carries out what a pull has brought during a session. Without one, it reads no ledger.
func (d *Workspace) CatchUp() (err error) {
	for _, key := range d.keys() {
		store := team.Open(d.Home, key)
		trusted, _ := store.Trusted() // the start of the session reported it
		if slices.ContainsFunc(trusted, func(t team.Trust) bool {
			return !t.Dropped && store.Mark(t.ID, d.Checkout(t)).Touched != d.Checkout(t).Touched()
		}) {
			err = errors.Join(err, d.locked(key, func() error { return d.absorb(key) }))
		}
	}
	return err
}

// sync brings a ledger in line with its teams. While their folders look as they did, it reads no statement.
func (d *Workspace) sync(key project.Key) (strays []Stray, err error) {
	store := team.Open(d.Home, key)
	trusted, err := store.Trusted()
	if err != nil || len(trusted) == 0 {
		return nil, err
	}
	if slices.ContainsFunc(trusted, func(t team.Trust) bool { return d.moved(key, t) }) {
		err = d.locked(key, func() error { return d.absorb(key) })
	}
	for _, t := range slices.DeleteFunc(trusted, func(t team.Trust) bool { return t.Dropped }) {
		strays = append(strays, d.refused(t, store.Mark(t.ID, d.Checkout(t)))...)
	}
	return strays, err
}

func (d *Workspace) moved(key project.Key, t team.Trust) bool {
	mark := team.Open(d.Home, key).Mark(t.ID, d.Checkout(t))
	names, err := d.Checkout(t).Names()
	return err != nil || mark.Look != d.look(key, t, names, mark.Refused)
}

// look covers the ledger too, so that one restored from a backup catches up.
func (d *Workspace) look(key project.Key, t team.Trust, names []string, refused []team.Refusal) string {
	ledger, err := d.Ledger(key)
	if err != nil {
		return "unreadable"
	}
	return fmt.Sprint(d.Checkout(t).Look(names, refused), " ", len(ledger.StatementRefs()))
}

// absorb verifies the statements that are new, keeps them, and carries out all that is known.
func (d *Workspace) absorb(key project.Key) error {
	delete(d.teams, key)
	store := team.Open(d.Home, key)
	trusted, err := store.Trusted()
	if err != nil {
		return err
	}
	teams, names, marks := make([]*Team, len(trusted)), make([][]string, len(trusted)), make([]team.Mark, len(trusted))
	for i, t := range trusted {
		// Listed first, so that a file which arrives meanwhile makes the mark stale.
		marks[i].Touched = d.Checkout(t).Touched()
		if names[i], err = d.Checkout(t).Names(); err != nil {
			return err
		}
		if teams[i], marks[i].Refused, err = d.admit(key, t, names[i]); err != nil {
			return err
		}
	}
	if err := d.reconcile(key, teams); err != nil {
		return err
	}
	for i, t := range trusted {
		marks[i].Look = d.look(key, t, names[i], marks[i].Refused)
		err = errors.Join(err, store.SetMark(t.ID, d.Checkout(t), marks[i]))
	}
	return err
}

func (d *Workspace) admit(key project.Key, t team.Trust, names []string) (*Team, []team.Refusal, error) {
	store := team.Open(d.Home, key)
	known, err := store.Known(t.ID)
	var files []team.File
	if err == nil && !t.Dropped {
		files, err = d.Checkout(t).Files(known...)
	}
	if err != nil {
		return nil, nil, err
	}
	history, refused, err := team.Admit(d.Home.Env, t.ID, known, files)
	if err != nil {
		return nil, nil, err
	}
	// A machine that has had these in force must name them, as a new one does.
	lapsed := slices.DeleteFunc(history.Lapsed(), func(r team.Refusal) bool { return !slices.Contains(names, r.File) })
	return newTeam(key, t, history), append(refused, lapsed...), store.Remember(history)
}

func (d *Workspace) refused(t team.Trust, mark team.Mark) (strays []Stray) {
	if _, err := os.Stat(t.Clone.Path("")); t.Followed() && err != nil {
		return []Stray{{Path: d.shown(string(t.Clone)), Decided: true, Why: &lang.FileError{
			File:    d.shown(string(t.Clone)),
			Problem: lang.Msg("the clone that you follow has no %s; what it approved stays in force", team.Folder),
			Hint:    lang.Msg("clone it again, or name its new place with ringi team follow"),
		}}}
	}
	for _, r := range mark.Refused {
		file := d.shown(d.Checkout(t).Path(r.File))
		strays = append(strays, Stray{Path: file, Why: &lang.FileError{
			File:    file,
			Problem: lang.Msg("this counts for nothing: %s", r.Problem),
			Hint:    r.Problem.Hint(),
		}})
	}
	return strays
}
