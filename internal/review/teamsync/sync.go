// Package teamsync copies the decisions of the teams that a person trusts into their ledgers.
package teamsync

import (
	"errors"
	"fmt"
	"os"
	"slices"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
	"ringi/internal/team"
)

// CatchUp applies the statements that a pull has brought during a session. If no statement folder has changed, it
// reads no ledger, and returns false.
func CatchUp(w *review.Workspace) (synced bool, err error) {
	for _, key := range w.Keys() {
		store := team.Open(w.Home, key)
		trusted, _ := store.Trusted() // the error was reported at the start of the session
		if slices.ContainsFunc(trusted, func(t team.Trust) bool {
			return !t.Dropped && store.Mark(t.ID, CheckoutOf(w, t)).ModTime != CheckoutOf(w, t).ModTime()
		}) {
			synced, err = true, errors.Join(err, w.Locked(key, func() error { return importStatements(w, key) }))
		}
	}
	return synced, err
}

// Sync applies the decisions of a ledger's teams to it, and lists the statement files that do not count. If the
// statement folders are unchanged since the last sync, it reads no statement.
func Sync(w *review.Workspace, key project.Key) (ignored []review.IgnoredFile, err error) {
	store := team.Open(w.Home, key)
	trusted, err := store.Trusted()
	if err != nil || len(trusted) == 0 {
		return nil, err
	}
	marks := readMarks(w, store, trusted)
	if slices.ContainsFunc(trusted, func(t team.Trust) bool { return changedSince(w, key, t, marks[t.ID]) }) {
		err = w.Locked(key, func() error { return importStatements(w, key) })
		marks = readMarks(w, store, trusted) // the import has rewritten them
	}
	for _, t := range trusted {
		if !t.Dropped {
			ignored = append(ignored, ignoredFiles(w, t, marks[t.ID])...)
		}
	}
	return ignored, err
}

func readMarks(w *review.Workspace, store team.Store, trusted []team.Trust) map[team.ID]team.Mark {
	marks := make(map[team.ID]team.Mark, len(trusted))
	for _, t := range trusted {
		marks[t.ID] = store.Mark(t.ID, CheckoutOf(w, t))
	}
	return marks
}

func changedSince(w *review.Workspace, key project.Key, t team.Trust, mark team.Mark) bool {
	names, err := CheckoutOf(w, t).Names()
	return err != nil || mark.Hash != fingerprint(w, key, t, names, mark.Refused)
}

// fingerprint summarises a statement folder. It also counts the statements in the ledger, so that a ledger restored
// from a backup is synced again.
func fingerprint(w *review.Workspace, key project.Key, t team.Trust, names []string, refused []team.Refusal) string {
	ledger, err := w.Ledger(key)
	if err != nil {
		return "unreadable"
	}
	summary := fmt.Sprint(CheckoutOf(w, t).Hash(names, refused), " ", len(ledger.StatementRefs()))
	// The fault may have been this machine's, such as an ssh-keygen that lacks a key type, so try again each day.
	if slices.ContainsFunc(refused, func(r team.Refusal) bool { return r.Problem == team.BadSignature }) {
		summary += " " + w.Home.Now().Format(time.DateOnly)
	}
	return summary
}

// importStatements verifies and stores the new statements, and then applies all known ones to the ledger.
func importStatements(w *review.Workspace, key project.Key) error {
	store := team.Open(w.Home, key)
	trusted, err := store.Trusted()
	if err != nil {
		return err
	}
	teams, names, marks := make([]*Team, len(trusted)), make([][]string, len(trusted)), make([]team.Mark, len(trusted))
	for i, t := range trusted {
		// Note the time and the names before reading, so that a file which arrives meanwhile triggers another sync.
		marks[i].ModTime = CheckoutOf(w, t).ModTime()
		if names[i], err = CheckoutOf(w, t).Names(); err != nil {
			return err
		}
		if teams[i], marks[i].Refused, err = verifyNew(w, key, t, names[i]); err != nil {
			return err
		}
	}
	if err := reconcile(w, key, teams); err != nil {
		return err
	}
	for i, t := range trusted {
		marks[i].Hash = fingerprint(w, key, t, names[i], marks[i].Refused)
		err = errors.Join(err, store.SetMark(t.ID, CheckoutOf(w, t), marks[i]))
	}
	return err
}

func verifyNew(w *review.Workspace, key project.Key, t team.Trust, names []string) (*Team, []team.Refusal, error) {
	store := team.Open(w.Home, key)
	known, err := store.Known(t.ID)
	var files []team.File
	if err == nil && !t.Dropped {
		files, err = CheckoutOf(w, t).Files(known...)
	}
	if err != nil {
		return nil, nil, err
	}
	history, refused, err := team.VerifyNew(w.Home.Env, t.ID, known, files)
	if err != nil {
		return nil, nil, err
	}
	// Report voided statements too, as a machine that saw them for the first time would.
	lapsed := slices.DeleteFunc(history.Voided(), func(r team.Refusal) bool { return !slices.Contains(names, r.File) })
	return newTeam(w.Home, key, t, history), append(refused, lapsed...), store.SaveKnown(history)
}

func ignoredFiles(w *review.Workspace, t team.Trust, mark team.Mark) (ignored []review.IgnoredFile) {
	if _, err := os.Stat(t.Clone.Path("")); t.Followed() && err != nil {
		return []review.IgnoredFile{{Path: review.DisplayPath(w.Project, string(t.Clone)), Decided: true, Why: &lang.FileError{
			File:    review.DisplayPath(w.Project, string(t.Clone)),
			Problem: lang.Msg("the clone that you follow has no %s; what it approved stays in force", team.Folder),
			Hint:    lang.Msg("clone it again, or name its new place with ringi team follow"),
		}}}
	}
	for _, r := range mark.Refused {
		file := review.DisplayPath(w.Project, CheckoutOf(w, t).Path(r.File))
		ignored = append(ignored, review.IgnoredFile{Path: file, Why: &lang.FileError{
			File:    file,
			Problem: lang.Msg("this statement is invalid: %s", r.Problem),
			Hint:    r.Problem.Hint(),
		}})
	}
	return ignored
}
