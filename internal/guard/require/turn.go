package require

import (
	"errors"
	"maps"
	"slices"

	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// A baseline is how the session, and the turn, found a project's files.
type baseline struct {
	Place         Place
	Session, Turn State
	Lines         map[string]lineSums // of the contents in Session that git does not have, if a rule has `if`

	// OfEdits says that the states hold only the files that the agent was seen to write. That is so outside
	// git, and until the next prompt for a project or a rule that was not there when the turn started.
	OfEdits bool
}

// There is one file of each for a place.
var (
	baselineFile = session.NewFile[baseline]("baseline")
	editsFile    = session.NewFile[baseline]("edits")
)

// stopsFile counts the times that this turn has ended with a requirement unmet.
var stopsFile = session.NewFile[int]("stops")

func (t *Tree) key() string { return text.Digest(t.project.Root + t.nestedKey())[:16] }

// A Watch is what the requirements before a stop look at.
type Watch struct {
	Scopes []rule.Scope
	Lines  bool // one of them has `if`
}

// Mark notes the state of the files in git at the start of a session or of a turn.
func (t *Tree) Mark(s session.Session, w Watch, newTurn bool) error {
	file := baselineFile.For(t.key())
	b, known := file.Read(s)
	if known && !newTurn || !t.checkout.InGit() {
		return nil
	}
	selected := t.within(w.Scopes...)
	now, err := t.now(selected)
	if err != nil {
		return err
	}
	if b.Turn = now; !known {
		b.Place, b.Session = t.place(), now
		for path, f := range now.Files {
			if w.Lines && selected(path) {
				b.keepLines(t, f.ID)
			}
		}
	}
	return errors.Join(file.Write(s, b), editsFile.For(t.key()).Remove(s))
}

func (b *baseline) keepLines(t *Tree, id string) {
	if content, err := t.text(id); err == nil && id != "" {
		if b.Lines == nil {
			b.Lines = map[string]lineSums{}
		}
		b.Lines[id] = sumLines(content)
	}
}

// IsMarked reports whether [Tree.Mark] has noted the state of the files in this session.
func (t *Tree) IsMarked(s session.Session) bool {
	_, marked := baselineFile.For(t.key()).Modified(s)
	return marked
}

// NoteEdits keeps how some files stand before the agent writes them, for a tree that is not marked.
func (t *Tree) NoteEdits(s session.Session, w Watch, paths []string) error {
	selected := t.within(w.Scopes...)
	if paths = slices.DeleteFunc(paths, func(path string) bool { return !selected(path) }); len(paths) == 0 {
		return nil
	}
	return editsFile.For(t.key()).Update(s, func(b baseline) baseline {
		b.Place, b.OfEdits, b.Session, b.Turn = t.place(), true, b.Session.clone(), b.Turn.clone()
		for _, path := range paths {
			if _, known := b.Turn.Files[path]; !known {
				b.Turn.Files[path] = File{ID: t.digest(path)}
			}
			if _, known := b.Session.Files[path]; !known {
				if b.Session.Files[path] = b.Turn.Files[path]; w.Lines {
					b.keepLines(t, b.Turn.Files[path].ID)
				}
			}
		}
		return b
	})
}

// NewTurn forgets what belongs to the last turn, and lists the places whose files the session has followed.
func NewTurn(s session.Session) ([]Place, error) {
	err := stopsFile.Remove(s)
	for _, key := range editsFile.Keys(s) {
		err = errors.Join(err, editsFile.For(key).Update(s, func(b baseline) baseline {
			b.Turn = State{}
			return b
		}))
	}
	return Followed(s), err
}

// Followed lists the places for which the session knows how it found the files.
func Followed(s session.Session) (places []Place) {
	for _, file := range []session.File[baseline]{baselineFile, editsFile} {
		for _, key := range file.Keys(s) {
			// A worktree may have been removed since.
			if b, ok := file.For(key).Read(s); ok && b.Place.exists() && !slices.Contains(places, b.Place) {
				places = append(places, b.Place)
			}
		}
	}
	return places
}

// Stop is the gate at the end of the turn. It is false if the session has not followed the files.
func (t *Tree) Stop(s session.Session) (*Gate, bool) {
	b, ok := baselineFile.For(t.key()).Read(s)
	if !ok {
		b, ok = editsFile.For(t.key()).Read(s)
	}
	g := &Gate{tree: t, turn: &b}
	if t.IsNested() {
		g.outer, _ = TreeOf(t.home, t.project).Stop(s)
	}
	return g, ok
}

// CountStop records that the turn has ended with a requirement unmet, and says how often it now has.
func CountStop(s session.Session) (count int, err error) {
	err = stopsFile.Update(s, func(earlier int) int {
		count = earlier + 1
		return count
	})
	return count, err
}

// since lists the selected files that differ from one of the baseline's states.
func (b *baseline) since(t *Tree, then State, selected selection) ([]difference, error) {
	if !b.OfEdits {
		now, err := t.now(selected)
		if err != nil {
			return nil, err
		}
		return t.compare(then, now, selected)
	}
	now := then.clone()
	for path := range now.Files {
		now.Files[path] = File{ID: t.digest(path)}
	}
	differences, err := t.compare(then, now, selected)
	if len(differences) == 0 || !t.checkout.InGit() {
		return differences, err
	}
	ignored := t.ignored(slices.Collect(maps.Keys(now.Files)))
	return slices.DeleteFunc(differences, func(d difference) bool { return slices.Contains(ignored, d.path) }), err
}
