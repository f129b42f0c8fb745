package refresh

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/export"
)

// Detect opens a task on each of a project's items whose scope matches no file any more, that cites a file that
// is gone, or whose source has changed, and drops those whose cause has passed. It returns the new ones.
func Detect(h home.Home, p project.Project) (opened []Request, err error) {
	if !p.Exists() {
		return nil, nil
	}
	q := Queue{Home: h, Project: p, By: approval.Ringi(approval.Upkeep)}
	s, err := q.taskList(p.Key)
	if err != nil || len(s.ledger.Records()) == 0 {
		return nil, err
	}
	problems, inspectErr := q.inspect(s)
	err = q.update(s, func(tasks []Task) (changes []change, _ error) {
		for _, t := range tasks {
			resolved := !slices.ContainsFunc(problems, func(r Request) bool { return r.Item == t.Item && r.Cause == t.Cause })
			if t.By == q.By && resolved && t.State == Open {
				changes = append(changes, change{Task: t.ID, Verb: drop})
			}
		}
		for _, r := range problems {
			if !slices.ContainsFunc(tasks, func(t Task) bool { return r.isCoveredBy(t) || s.wasDismissed(r, t) }) {
				changes, opened = append(changes, s.openingChange(r, len(tasks))), append(opened, r)
			}
		}
		return changes, nil
	})
	return opened, errors.Join(inspectErr, err)
}

// wasDismissed reports whether someone dismissed this very request: on the same version, for the same files, in whatever language.
func (s taskList) wasDismissed(r Request, t Task) bool {
	_, files, _ := strings.Cut(r.Note, ": ")
	return t.State == Dismissed && !t.dropped && t.Item == r.Item && t.Cause == r.Cause &&
		t.Base == s.ledger.Record(r.Item).InForce().Digest && strings.HasSuffix(t.Note, ": "+files)
}

func (q Queue) inspect(s taskList) (problems []Request, err error) {
	known, stored := readWatches(q.Home, q.Project)
	watches, files, language := map[item.Digest]watch{}, newTree(q.Project), q.Home.Language()
	sources := evidence.SourcesIn(q.Project, export.Without)
	for _, r := range s.ledger.Records() {
		v := r.InForce()
		if v == nil {
			continue
		}
		w, watched := known[v.Digest]
		if !watched {
			it, readErr := s.store.Item(r, v)
			if err = errors.Join(err, readErr); readErr != nil {
				continue
			}
			if w = watchOf(it, v.Proposal); v.Decision.Actor.Channel == approval.Signature {
				w.ignoreMissing(files)
			}
		}
		problems = append(problems, w.problems(r.ID, files, sources, language)...)
		watches[v.Digest] = w
	}
	return problems, errors.Join(err, writeWatches(q.Home, q.Project, watches, stored))
}
