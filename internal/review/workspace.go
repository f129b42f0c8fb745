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
	"ringi/internal/guard/compile"
	"ringi/internal/item"
)

// A Workspace serves one request on the ledgers that apply in a project. It remembers
// what it has read, so a long-lived process takes a new one for each request.
type Workspace struct {
	Home     home.Home
	Project  project.Project
	Personal bool           // work on the personal ledger alone
	Session  home.SessionID // whose drafts can be presented

	// FileProblems says why a file in the project could not become a proposal. Package upkeep fills it in.
	FileProblems map[item.ID]error

	ledgers map[project.Key]*approval.Ledger
}

// Record is an item's record, with the ledger that holds it.
type Record struct {
	*approval.Record
	Key project.Key
}

// Personal reports whether the item applies in all of the person's projects.
func (f Record) Personal() bool { return f.Key == project.Personal }

// All lists every item: the project's, then the personal ones.
func (w *Workspace) All() ([]Record, error) {
	var all []Record
	for _, key := range w.Keys() {
		ledger, err := w.Ledger(key)
		if err != nil {
			return nil, err
		}
		for _, r := range ledger.Records() {
			all = append(all, Record{Record: r, Key: key})
		}
	}
	return all, nil
}

// Pending lists the items of which a version waits for a person.
func (w *Workspace) Pending() ([]Record, error) {
	all, err := w.All()
	var pending []Record
	for _, f := range all {
		if f.Pending() != nil {
			pending = append(pending, f)
		}
	}
	return pending, err
}

// Find looks an item up. Of two with one id, a live one goes first, then the project's.
func (w *Workspace) Find(id item.ID) (Record, error) { return w.find(id, (*approval.Record).Live) }

func (w *Workspace) find(id item.ID, preferred func(*approval.Record) bool) (found Record, err error) {
	for _, key := range w.Keys() {
		ledger, err := w.Ledger(key)
		if err != nil {
			return Record{}, err
		}
		if r := ledger.Record(id); r != nil && (found.Record == nil || !preferred(found.Record) && preferred(r)) {
			found = Record{Record: r, Key: key}
		}
	}
	switch {
	case found.Record != nil:
		return found, nil
	case w.FileProblems[id] != nil:
		return Record{}, w.FileProblems[id]
	}
	return Record{}, lang.Errorf("there is no item %q here", id).WithHint("%s list shows what there is", w.Home.Command())
}

// Ledger is the state of one ledger, read once.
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

// Store is where one ledger and its texts are kept.
func (w *Workspace) Store(key project.Key) approval.Store { return approval.Open(w.Home, key) }

// Read is one version of an item, approved or not.
func (w *Workspace) Read(f Record, v *approval.Version) (item.Item, error) {
	if v.Erased {
		return item.Item{}, lang.Errorf("the text of %s was erased", f.ID)
	}
	return w.Store(f.Key).Item(f.Record, v)
}

// Keys lists the ledgers that the workspace reads. New proposals go to the first.
func (w *Workspace) Keys() []project.Key {
	if w.Personal {
		return []project.Key{project.Personal}
	}
	return w.Project.Keys()
}

// KeyOf is the key of the personal ledger, or else of the project's.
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

// KeyToWrite readies the personal ledger or the project's for a write.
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

// Update changes one ledger, and compiles it so that the next tool call need not.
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
	_ = compile.Snapshot(w.Home, key) // the guard sees a stale snapshot, tries again, and says what fails
	return nil
}

// Locked keeps a ledger and the files that follow it in step across processes.
func (w *Workspace) Locked(key project.Key, work func() error) error {
	return safefile.Locked(filepath.Join(key.Dir(w.Home), "desk.lock"), work)
}

// Open is the workspace of the project that holds a folder, and so of the agents that live there.
func Open(h home.Home, folder string) (*Workspace, error) {
	p, err := project.Find(h, folder)
	return &Workspace{Home: h, Project: p}, err
}

// Agent is the record of an agent. It is false if no ledger here knows one of that name.
func (w *Workspace) Agent(slug string) (Record, bool, error) {
	all, err := w.All()
	for _, f := range all {
		if f.Kind == item.Agent && string(f.ID) == slug {
			return f, true, nil
		}
	}
	return Record{}, false, err
}
