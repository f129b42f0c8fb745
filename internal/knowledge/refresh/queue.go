package refresh

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

const longestNote = 1000

// A Queue gives one actor access to the tasks on a project's items and on the person's own.
type Queue struct {
	Home    home.Home
	Project project.Project
	By      approval.Actor
}

// A taskList is the journal of the tasks on one ledger's items, with that ledger.
type taskList struct {
	key     project.Key
	store   approval.Store
	ledger  *approval.Ledger
	journal string
}

func (q Queue) taskList(key project.Key) (taskList, error) {
	store := approval.Open(q.Home, key)
	ledger, err := store.Load()
	return taskList{key, store, ledger, journalOf(q.Home, key)}, err
}

func journalOf(h home.Home, key project.Key) string {
	return filepath.Join(key.Dir(h), "refresh.jsonl")
}

func (s taskList) tasks() ([]Task, error) {
	history, err := journal.Read[change](s.journal)
	return s.replay(history), err
}

// update records the changes that next returns, under the journal's lock.
func (q Queue) update(s taskList, next func([]Task) ([]change, error)) error {
	return journal.Append(s.journal, func(history []entry) ([]entry, error) {
		changes, err := next(s.replay(history))
		entries := make([]entry, len(changes))
		for i, a := range changes {
			entries[i] = entry{At: q.Home.Now(), By: q.By, Act: a}
		}
		return entries, err
	})
}

// Tasks lists every task, the project's first and then the oldest first.
func (q Queue) Tasks() ([]Task, error) {
	var all []Task
	for _, key := range q.Project.Keys() {
		s, err := q.taskList(key)
		if err != nil {
			return nil, err
		}
		tasks, err := s.tasks()
		if err != nil {
			return nil, err
		}
		all = append(all, tasks...)
	}
	return all, nil
}

// Current lists the open tasks or all of them, once ringi has looked for causes of its own.
func (q Queue) Current(all bool) ([]Task, error) {
	if _, err := Detect(q.Home, q.Project); err != nil {
		return nil, err
	}
	tasks, err := q.Tasks()
	return slices.DeleteFunc(tasks, func(t Task) bool { return !all && t.State != Open }), err
}

// Request opens a task on an approved item. If there is one for that cause, it returns that one instead.
func (q Queue) Request(r Request) (id ID, opened bool, err error) {
	if r.Note = strings.TrimSpace(secrets.MaskLikely(text.Normalize(r.Note))); r.Note == "" || utf8.RuneCountInString(r.Note) > longestNote {
		return "", false, lang.Errorf("a refresh needs a note of at most %d characters", longestNote).
			WithHint("say what is no longer right")
	}
	s, current, err := q.inForce(r.Item)
	if err != nil {
		return "", false, err
	}
	if r.Patch != "" {
		if _, err := Apply(r.Patch, current); err != nil {
			return "", false, err
		}
		if secrets.MaskSure(r.Patch) != r.Patch {
			return "", false, lang.Errorf("the patch holds a secret, and ringi stores none").WithHint("leave the patch out, and say in the note what to change")
		}
	}
	err = q.update(s, func(tasks []Task) ([]change, error) {
		if i := slices.IndexFunc(tasks, r.isCoveredBy); i >= 0 {
			id = tasks[i].ID
			return nil, nil
		}
		openingChange := s.openingChange(r, len(tasks))
		id, opened = openingChange.Task, true
		return []change{openingChange}, nil
	})
	return id, opened, err
}

func (r Request) isCoveredBy(t Task) bool {
	return t.Unfinished() && t.Item == r.Item && t.Cause == r.Cause
}

func (s taskList) openingChange(r Request, serial int) change {
	record := s.ledger.Record(r.Item)
	digest := item.DigestOf(fmt.Sprint(s.journal, r.Item, r.Cause, serial))
	return change{Task: ID("r-" + digest[:8]), Verb: request, Request: r, Base: record.InForce().Digest, Since: len(record.History)}
}

func (q Queue) inForce(id item.ID) (taskList, item.Item, error) {
	for _, key := range q.Project.Keys() {
		s, err := q.taskList(key)
		if err != nil {
			return s, item.Item{}, err
		}
		if s.ledger.Record(id).InForce() != nil {
			verified, err := s.store.Verify(s.ledger, id)
			return s, verified.Item(), err
		}
	}
	return taskList{}, item.Item{}, lang.Errorf("no approved item is called %q", id).
		WithHint("a refresh is for what is in force; a proposal can simply be revised")
}

// Find is the task with that id, or else the only unfinished one on the item with that id.
func (q Queue) Find(name string) (Task, error) {
	tasks, err := q.Tasks()
	if err != nil {
		return Task{}, err
	}
	name = strings.ToLower(name)
	tasks = slices.DeleteFunc(tasks, func(t Task) bool { return string(t.ID) != name && (string(t.Item) != name || !t.Unfinished()) })
	switch len(tasks) {
	case 0:
		return Task{}, lang.Errorf("there is no refresh %q", name).WithHint("list them to see their ids")
	case 1:
		return tasks[0], nil
	}
	return Task{}, lang.Errorf("%s has %d refreshes", name, len(tasks)).WithHint("name one, such as %s", tasks[0].ID)
}

// Dismiss closes a task and leaves its item as it is.
func (q Queue) Dismiss(t Task, reason string) error {
	return q.close(t, func(*approval.Record) (change, error) {
		return change{Verb: dismiss, Reason: text.Clip(secrets.Mask(reason), longestNote)}, nil
	})
}

// Answer marks a task as answered by the version of its item that waits for a person.
func (q Queue) Answer(t Task) error {
	return q.close(t, func(r *approval.Record) (change, error) {
		if r.Pending() == nil {
			return change{}, lang.Errorf("no new version of %s waits", t.Item).WithHint("propose one first, or dismiss the refresh")
		}
		return change{Verb: answer, Base: r.Pending().Digest, Since: len(r.History)}, nil
	})
}

// CheckUnfinished refuses a task that is already resolved or dismissed.
func (t Task) CheckUnfinished() error {
	if t.Unfinished() {
		return nil
	}
	return lang.Errorf("%s is already %s", t.ID, t.State)
}

func (q Queue) close(t Task, with func(*approval.Record) (change, error)) error {
	if err := t.CheckUnfinished(); err != nil {
		return err
	}
	s, err := q.taskList(t.key)
	if err != nil {
		return err
	}
	return q.update(s, func([]Task) ([]change, error) {
		closing, err := with(s.ledger.Record(t.Item))
		closing.Task = t.ID
		return []change{closing}, err
	})
}

// Erase deletes every task on an item, since a note or a patch may repeat its text.
func (q Queue) Erase(id item.ID) error {
	tasks, err := q.Tasks()
	for _, t := range tasks {
		if t.Item == id {
			err = errors.Join(err, journal.Erase(journalOf(q.Home, t.key), func(e entry) bool { return e.Act.Task == t.ID }))
		}
	}
	return err
}
