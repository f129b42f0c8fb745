// Package review takes proposals, puts them before a person, and carries out what the person decides.
//
// Every channel works the same way: [Workspace.Show] gives a [View] to show, and
// [Workspace.Decide] takes that view's [Decision], so that only the text shown is decided.
package review

import (
	"errors"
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

	ledgers  map[project.Key]*approval.Ledger
	teams    map[project.Key][]*Team
	problems map[item.ID]error // of files in the project that could not become proposals
}

// Filed is an item's record, with the ledger that holds it.
type Filed struct {
	*approval.Record
	Key project.Key
}

// Personal reports whether the item applies in all of the person's projects.
func (f Filed) Personal() bool { return f.Key == project.Personal }

// All lists every item: the project's, then the personal ones.
func (d *Workspace) All() ([]Filed, error) {
	var all []Filed
	for _, key := range d.keys() {
		ledger, err := d.Ledger(key)
		if err != nil {
			return nil, err
		}
		for _, r := range ledger.Records() {
			all = append(all, Filed{r, key})
		}
	}
	return all, nil
}

// Pending lists the items of which a version waits for a person.
func (d *Workspace) Pending() ([]Filed, error) {
	all, err := d.All()
	var pending []Filed
	for _, f := range all {
		if f.Pending() != nil {
			pending = append(pending, f)
		}
	}
	return pending, err
}

// Find looks an item up. Of two with one id, a live one goes first, then the project's.
func (d *Workspace) Find(id item.ID) (Filed, error) { return d.find(id, (*approval.Record).Live) }

func (d *Workspace) find(id item.ID, preferred func(*approval.Record) bool) (found Filed, err error) {
	for _, key := range d.keys() {
		ledger, err := d.Ledger(key)
		if err != nil {
			return Filed{}, err
		}
		if r := ledger.Record(id); r != nil && (found.Record == nil || !preferred(found.Record) && preferred(r)) {
			found = Filed{r, key}
		}
	}
	switch {
	case found.Record != nil:
		return found, nil
	case d.problems[id] != nil:
		return Filed{}, d.problems[id]
	}
	return Filed{}, lang.Errorf("there is no item %q here", id).WithHint("%s list shows what there is", d.Home.Command())
}

// Ledger is the state of one ledger, read once.
func (d *Workspace) Ledger(key project.Key) (*approval.Ledger, error) {
	if d.ledgers[key] == nil {
		ledger, err := d.Store(key).Load()
		if err != nil {
			return nil, err
		}
		d.remember(key, ledger)
	}
	return d.ledgers[key], nil
}

// Store is where one ledger and its texts are kept.
func (d *Workspace) Store(key project.Key) approval.Store { return approval.Open(d.Home, key) }

// Read is one version of an item, approved or not.
func (d *Workspace) Read(f Filed, v *approval.Version) (item.Item, error) {
	if v.Erased {
		return item.Item{}, lang.Errorf("the text of %s was erased", f.ID)
	}
	return d.Store(f.Key).Item(f.Record, v)
}

func (d *Workspace) keys() []project.Key {
	if d.Personal {
		return []project.Key{project.Personal}
	}
	return d.Project.Keys()
}

func (d *Workspace) remember(key project.Key, ledger *approval.Ledger) {
	if d.ledgers == nil {
		d.ledgers = map[project.Key]*approval.Ledger{}
	}
	d.ledgers[key] = ledger
}

// keyToWrite readies the personal ledger or the project's for a write.
func (d *Workspace) keyToWrite(personal bool) (key project.Key, err error) {
	if personal {
		return project.Personal, d.Home.Ensure()
	}
	if !d.Project.Exists() {
		return "", lang.Errorf("your home directory and the folders above it are not a project").
			WithHint("work in a project's folder, or add --personal")
	}
	established, err := d.Project.Establish(d.Home)
	if err != nil {
		return "", err
	}
	d.Project = established
	return d.Project.Key, nil
}

// update changes one ledger, and compiles it so that the next tool call need not.
func (d *Workspace) update(key project.Key, change func(*approval.Tx) error) error {
	delete(d.ledgers, key)
	var after *approval.Ledger
	err := d.Store(key).Update(func(tx *approval.Tx) error {
		after = tx.Ledger
		return change(tx)
	})
	if err != nil {
		return err
	}
	d.remember(key, after)
	_ = compile.Snapshot(d.Home, key) // the guard sees a stale snapshot, tries again, and says what fails
	return nil
}

// locked keeps a ledger and the files that follow it in step across processes.
func (d *Workspace) locked(key project.Key, work func() error) error {
	return safefile.Locked(filepath.Join(key.Dir(d.Home), "desk.lock"), work)
}

// errUnchanged ends a transaction that has nothing to write.
var errUnchanged = errors.New("unchanged")
