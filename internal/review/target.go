package review

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
)

// Target finds the version that an act is about.
func (w *Workspace) Target(act approval.Act, id item.ID, name string) (Record, *approval.Version, error) {
	pick := TargetOf(act)
	if name != "" {
		pick = func(r *approval.Record) *approval.Version { return r.Named(name) }
	}
	f, err := w.find(id, func(r *approval.Record) bool { return pick(r) != nil })
	if err != nil {
		return Record{}, nil, err
	}
	v := pick(f.Record)
	if v == nil {
		return Record{}, nil, w.nothingTo(act, f, name)
	}
	if act == approval.Revert && v == f.InForce() {
		return Record{}, nil, lang.Errorf("version %d of %s is in force already", v.Number, id)
	}
	return f, v, nil
}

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
func (w *Workspace) NoSuchVersion(f Record, name string) error {
	return lang.Errorf("%s has no version %q", f.ID, name).WithHint("%s history %s lists them", w.Home.Command(), f.ID)
}

func (w *Workspace) nothingTo(act approval.Act, f Record, name string) error {
	ringi := w.Home.Command()
	switch {
	case name != "":
		return w.NoSuchVersion(f, name)
	case act == approval.Retire:
		return lang.Errorf("%s is not in force", f.ID)
	case act == approval.Revert:
		return lang.Errorf("no earlier version of %s was ever in force", f.ID).
			WithHint("name one from %s history %s, or take it out of force with retire", ringi, f.ID)
	case w.FileProblems[f.ID] != nil:
		return w.FileProblems[f.ID]
	case f.InForce() != nil:
		return lang.Errorf("%s is in force, and no change to it is waiting", f.ID)
	}
	return lang.Errorf("nothing of %s is waiting: version %d is %s", f.ID, f.Latest().Number, f.Latest().State).
		WithHint("%s revert %s %d puts it in force", ringi, f.ID, f.Latest().Number)
}
