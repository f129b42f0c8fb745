package review

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

// A Record is what a ledger knows of an item, together with the key of that ledger.
type Record struct {
	*approval.Record
	Key project.Key
}

// Personal reports whether the item applies in all of the person's projects.
func (rec Record) Personal() bool { return rec.Key == project.Personal }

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

// Pending lists the items that have a version waiting for a person.
func (w *Workspace) Pending() ([]Record, error) {
	all, err := w.All()
	var pending []Record
	for _, rec := range all {
		if rec.Pending() != nil {
			pending = append(pending, rec)
		}
	}
	return pending, err
}

// Find looks an item up. If both ledgers have the id, it prefers the item that is in force or waiting, and then the
// project's.
func (w *Workspace) Find(id item.ID) (Record, error) { return w.find(id, (*approval.Record).Live) }

func (w *Workspace) find(id item.ID, preferred func(*approval.Record) bool) (found Record, err error) {
	for _, key := range w.Keys() {
		if w.ProjectOnly && key == project.Personal {
			continue
		}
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
	case w.InConversation:
		return Record{}, lang.Errorf("there is no item %q here", id).WithHint("type the command without a name to see what there is")
	}
	return Record{}, lang.Errorf("there is no item %q here", id).WithHint("%s list shows what there is", w.Home.Command())
}

// Agent looks up an agent by name, and reports whether a ledger has it.
func (w *Workspace) Agent(slug string) (Record, bool, error) {
	all, err := w.All()
	for _, rec := range all {
		if rec.Kind == item.Agent && string(rec.ID) == slug {
			return rec, true, nil
		}
	}
	return Record{}, false, err
}

// Read loads one version of an item, approved or not.
func (w *Workspace) Read(rec Record, v *approval.Version) (item.Item, error) {
	if v.Erased {
		return item.Item{}, lang.Errorf("the text of %s was erased", rec.ID)
	}
	return w.Store(rec.Key).Item(rec.Record, v)
}
