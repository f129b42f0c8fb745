package review

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// Target finds the version that an act would apply to. If name is not "", it selects the version by number or digest.
func (w *Workspace) Target(act approval.Act, id item.ID, name string) (Record, *approval.Version, error) {
	pick := TargetOf(act)
	if name != "" {
		pick = func(r *approval.Record) *approval.Version { return r.Named(name) }
	}
	rec, err := w.find(id, func(r *approval.Record) bool { return pick(r) != nil })
	if err != nil {
		return Record{}, nil, err
	}
	v := pick(rec.Record)
	if v == nil {
		return Record{}, nil, w.nothingTo(act, rec, name)
	}
	if act == approval.Revert && v == rec.InForce() {
		return Record{}, nil, lang.Errorf("version %d of %s is in force already", v.Number, id)
	}
	return rec, v, nil
}

// TargetOf returns the function that picks the version to which an act applies by default.
func TargetOf(act approval.Act) func(*approval.Record) *approval.Version {
	switch act {
	case approval.Retire:
		return (*approval.Record).InForce
	case approval.Revert:
		return (*approval.Record).Previous
	case approval.Erase:
		return (*approval.Record).Latest
	default:
		return (*approval.Record).Pending
	}
}

// NoSuchVersion is the error for a name that [approval.Record.Named] does not know.
func (w *Workspace) NoSuchVersion(rec Record, name string) error {
	err := lang.Errorf("%s has no version %q", rec.ID, name)
	if w.InConversation {
		return err.WithHint("its versions are numbered up to %d", len(rec.Versions))
	}
	return err.WithHint("%s history %s lists them", w.Home.Command(), rec.ID)
}

// nothingTo explains why an item has no version to which the act could apply.
func (w *Workspace) nothingTo(act approval.Act, rec Record, name string) error {
	switch {
	case name != "":
		return w.NoSuchVersion(rec, name)
	case act == approval.Retire:
		return lang.Errorf("%s is not in force", rec.ID)
	case act == approval.Revert:
		return lang.Errorf("no earlier version of %s was ever in force", rec.ID).
			WithHint("name a version by its number, up to %d, or take it out of force with %s %s", len(rec.Versions), w.Command(approval.Retire), rec.ID)
	case w.FileProblems[rec.ID] != nil:
		return w.FileProblems[rec.ID]
	case rec.InForce() != nil:
		return lang.Errorf("%s is in force, and no change to it is waiting", rec.ID)
	}
	return lang.Errorf("no version of %s is waiting: version %d is %s", rec.ID, rec.Latest().Number, rec.Latest().State).
		WithHint("%s %s %d puts it in force", w.Command(approval.Revert), rec.ID, rec.Latest().Number)
}
