package review

import (
	"errors"

	"ringi/internal/approval"
	"ringi/internal/item"
)

// An Inherited item is in force here, but is not decided here: it is a revision's, or belongs to a project around this one.
type Inherited struct {
	approval.Verified
	Root string // of the project around this one; "" for a revision's item
	Name string // its id, after the way up to Root if it has one, as in ../no-console
}

// Inherited lists the items in force that are in none of the workspace's own ledgers. With an error, it returns those that it could read.
func (w *Workspace) Inherited() (all []Inherited, err error) {
	if w.Personal {
		return nil, nil
	}
	if w.Project.Revision != "" {
		var inForce []approval.Verified
		inForce, err = w.Store(w.Project.Revision).InForce()
		for _, v := range inForce {
			all = append(all, Inherited{v, "", string(v.Item().ID)})
		}
	}
	for _, outer := range w.Project.WithOuter()[1:] {
		inForce, outerErr := w.Store(outer.Key).InForce()
		for _, v := range inForce {
			if kind := v.Item().Kind; kind.Traits().Delivery != item.ByHost {
				all = append(all, Inherited{v, outer.Root, w.Project.WayUpTo(outer) + string(v.Item().ID)})
			}
		}
		err = errors.Join(err, outerErr)
	}
	return all, err
}
