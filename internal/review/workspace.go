// Package review holds what every step from a proposal to a decision shares: the [Workspace],
// which reads the ledgers, the [View] that a person is shown, and the [Decision] that they make.
//
// The steps are in its subpackages:
//
//   - proposing checks a proposal and stores it.
//   - deciding shows an item to a person, and records their decision on that exact text.
//   - signing turns decisions into a team's signed statements.
//   - teamsync copies what trusted teams have signed into the ledgers.
//   - itemfile writes and removes the files of approved items.
//   - job makes sure that those writes are finished, even after a crash.
//   - upkeep brings the ledgers up to date at the start of a command or a session.
package review

import (
	"path/filepath"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/guard/compile"
	"ringi/internal/item"
)

// A Workspace reads and updates the ledgers that apply in a project. It caches what it has read, so a long-running
// process must make a new one for each request.
type Workspace struct {
	Home     home.Home
	Project  project.Project
	Personal bool       // use only the personal ledger
	Session  session.ID // the session whose drafts can be shown and decided

	// ProjectOnly makes an id name the project's item, even if a personal one with that id would be preferred.
	ProjectOnly bool

	InConversation bool // the person is in a conversation, and may have no terminal

	// FileProblems says why a file in the project could not become a proposal. Package upkeep fills it in.
	FileProblems map[item.ID]error

	ledgers map[project.Key]*approval.Ledger
}

// Open returns the workspace of the project that contains a folder.
func Open(h home.Home, folder string) (*Workspace, error) {
	p, err := project.Find(h, folder)
	return &Workspace{Home: h, Project: p}, err
}

// Command is what the person types to decide, where they are.
func (w *Workspace) Command(act approval.Act) string {
	if w.InConversation {
		return "/ringi:" + string(act)
	}
	return w.Home.Command() + " " + string(act)
}

// Holding returns a copy of the workspace in which an id names only a personal item, or only the project's.
func (w *Workspace) Holding(personal bool) *Workspace {
	narrowed := *w
	narrowed.Personal, narrowed.ProjectOnly = personal, !personal
	return &narrowed
}

// Ledger returns one ledger. Only the first call reads it from disk.
func (w *Workspace) Ledger(key project.Key) (*approval.Ledger, error) {
	if w.ledgers[key] == nil {
		ledger, err := w.Store(key).Load()
		if err != nil {
			return nil, err
		}
		w.remember(key, ledger)
	}
	return w.ledgers[key], nil
}

// Store returns the storage of one ledger and its texts.
func (w *Workspace) Store(key project.Key) approval.Store { return approval.Open(w.Home, key) }

// Keys lists the ledgers that the workspace reads. New proposals go to the first.
func (w *Workspace) Keys() []project.Key {
	if w.Personal {
		return []project.Key{project.Personal}
	}
	return w.Project.Keys()
}

// KeyOf returns the key of the personal ledger if personal is true, and of the project's otherwise.
func (w *Workspace) KeyOf(personal bool) project.Key {
	if personal {
		return project.Personal
	}
	return w.Project.Key
}

// Invalidate makes the next use of a ledger read it from disk again.
func (w *Workspace) Invalidate(key project.Key) { delete(w.ledgers, key) }

func (w *Workspace) remember(key project.Key, ledger *approval.Ledger) {
	if w.ledgers == nil {
		w.ledgers = map[project.Key]*approval.Ledger{}
	}
	w.ledgers[key] = ledger
}

// KeyToWrite is like [Workspace.KeyOf], but first sets up the home and the project so that the ledger can be written.
func (w *Workspace) KeyToWrite(personal bool) (key project.Key, err error) {
	if personal {
		return project.Personal, w.Home.Ensure()
	}
	if !w.Project.Exists() {
		return "", lang.Errorf("your home directory and the folders above it are not a project").
			WithHint("work in a project's folder, or add --personal")
	}
	established, err := w.Project.Establish(w.Home)
	if err != nil {
		return "", err
	}
	w.Project = established
	return w.Project.Key, nil
}

// Update changes one ledger. It then compiles the guard's snapshot, so that the next tool call does not have to.
func (w *Workspace) Update(key project.Key, change func(*approval.Tx) error) error {
	w.Invalidate(key)
	var after *approval.Ledger
	err := w.Store(key).Update(func(tx *approval.Tx) error {
		after = tx.Ledger
		return change(tx)
	})
	if err != nil {
		return err
	}
	w.remember(key, after)
	if key == w.Project.Key {
		w.Project.MarkLedger(w.Home)
	}
	_ = compile.Snapshot(w.Home, key) // on failure the guard finds the snapshot stale, compiles it, and reports the error
	return nil
}

// Locked runs work under the lock that covers a ledger together with its item files and teams. The lock's file name
// must not change, or an older ringi on the same home would not be excluded.
func (w *Workspace) Locked(key project.Key, work func() error) error {
	return safefile.Locked(filepath.Join(key.Dir(w.Home), "desk.lock"), work)
}
