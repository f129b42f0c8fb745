package require

import (
	"cmp"
	"maps"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
)

// A credit says that a command succeeded, and left the files in this state.
type credit struct {
	State State
	// Definitions identifies the files that define the command. Git may ignore them, and State then leaves them out.
	Definitions string
}

// creditsFile holds the latest credits of one command in one project, newest first.
var creditsFile = session.NewFile[[]credit]("succeeded")

// The limits keep a gate quick: a credit from another commit takes a git process to compare.
const (
	maxCredits = 16
	maxCommits = 4
)

func (r Run) key() string {
	return text.Digest(strings.Join([]string{string(cmp.Or(r.tree.project.Key, project.Key(r.tree.project.Root))), r.Dir, r.Source}, "\x00") + r.tree.nestedKey())[:32]
}

func (r Run) definitionsID() string {
	var ids []string
	for _, file := range r.definitions() {
		ids = append(ids, digestOfFile(file))
	}
	return text.Digest(strings.Join(ids, " "))
}

func (t *Tree) creditsOf(r Run) []credit {
	credits, read := t.credits[r.key()]
	if !read && t.home.Dir != "" {
		credits, _ = creditsFile.For(r.key()).Read(session.Runs(t.home)) // a file that cannot be read earns nothing
		t.credits[r.key()] = credits
	}
	return credits
}

// creditFor looks for a success on the selected files as they are in a state.
func (t *Tree) creditFor(r Run, state State, selected selection) shortfall {
	var why lang.Message
	definitions := r.definitionsID()
	for _, c := range t.creditsOf(r) {
		differences, err := t.compare(c.State, state, selected)
		switch {
		case err == nil && len(differences) == 0 && c.Definitions == definitions:
			return shortfall{rank: met}
		case why.IsZero() && len(differences) > 0:
			why = lang.Msg("%s has changed since it last succeeded", text.VisibleLine(differences[0].path))
		}
	}
	if why.IsZero() { // the commit is gone, or a file that git ignores has changed
		why = lang.Msg("the files have changed since it last succeeded")
	}
	return shortfall{stale, why}
}

func (r Run) record(state State) error {
	latest := credit{state, r.definitionsID()}
	return creditsFile.For(r.key()).Update(session.Runs(r.tree.home), func(older []credit) []credit {
		kept, heads := []credit{latest}, map[string]bool{state.Head: true}
		for _, c := range older {
			same := c.Definitions == latest.Definitions && c.State.Head == state.Head && maps.Equal(c.State.Files, state.Files)
			if !same && len(kept) < maxCredits && (heads[c.State.Head] || len(heads) < maxCommits) {
				kept, heads[c.State.Head] = append(kept, c), true
			}
		}
		return kept
	})
}
