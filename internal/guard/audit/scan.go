package audit

import (
	"cmp"
	"context"
	"maps"
	"path/filepath"
	"slices"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/project"
)

// A scan is the audit of one worktree.
type scan struct {
	Auditor
	worktree project.Project
	repo     gitrepo.Repo
	found    *result

	turn      turn
	old, next baseline
	log       logPosition

	candidates map[string]*candidate
	nested     []project.Project
	moves      []source // of HEAD, other than by the turn's own commits
	named      []source // not yet resolved
	sources    []source

	gone    []Hit            // those of the deleted files, which may have moved to a new one
	folders map[string]stamp // those looked at so far
}

func newScan(a Auditor, worktree project.Project, found *result) *scan {
	old, _ := baselineFile.For(digest(worktree.Root)).Read(a.Call.Session())
	next := baseline{old.Rules, old.Log, map[string]record{}}
	maps.Copy(next.Files, old.Files)
	return &scan{
		Auditor: a, worktree: worktree, repo: gitrepo.At(worktree.Root, a.Call.Home.Env), found: found,
		old: old, next: next, candidates: map[string]*candidate{}, folders: map[string]stamp{},
	}
}

func (s *scan) save() error {
	return baselineFile.For(digest(s.worktree.Root)).Write(s.Call.Session(), s.next)
}

func (s *scan) file(path string) string {
	return filepath.Join(s.worktree.Root, filepath.FromSlash(path))
}

// gap notes, for the user, why something was not judged.
func (s *scan) gap(err error) {
	if err != nil {
		s.found.gaps = append(s.found.gaps, s.Call.Home.Language().Explain(err))
	}
}

// run judges the files that changed during the turn, and records the others as they are.
func (s *scan) run(ctx context.Context) error {
	candidates, err := s.watched(ctx)
	if err != nil {
		return err
	}
	// Deleted files come first, so that a moved file's matches are known to be old. Files that are only recorded come last.
	var deleted, changed, older []*candidate
	for _, c := range candidates {
		r, recorded := s.old.Files[c.path]
		switch {
		case !c.differs && !c.committed && (r.Tracked || c.stamp != stamp{} || s.turn.Stashed):
			s.forget(c) // it is back to what git has
		case recorded && c.differs && r.Stamp == c.stamp && s.old.Rules == s.Rules.Version():
		case !s.changedInTurn(c):
			older = append(older, c)
		case c.stamp == stamp{}:
			deleted = append(deleted, c)
		default:
			changed = append(changed, c)
		}
	}
	const batchSize = 200 // files whose texts are held at once
	for _, group := range [][]*candidate{deleted, changed} {
		for batch := range slices.Chunk(group, batchSize) {
			if err := s.judgeAll(ctx, batch); err != nil {
				return err
			}
		}
	}
	s.next.Log = s.log
	for _, c := range older {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		s.remember(c)
	}
	s.next.Rules = s.Rules.Version()
	return nil
}

// remember records a file that the turn has not changed. Past [maxRead] it reads no more of those that git does not list.
// A change to one of the rest is still judged, but all of its matches then count as new.
func (s *scan) remember(c *candidate) {
	if r, known := s.old.Files[c.path]; len(s.next.Files) >= maxRead && (c.ignored || !s.worktree.InGit()) && (!known || r.Digest == unread) {
		if s.Rules.Protects(s.file(c.path), false) { // so that its deletion is seen
			s.next.Files[c.path] = record{Stamp: c.stamp, Digest: unread}
		}
		return
	}
	// A file that has changed since it was stamped may hold the work of a call that has just begun.
	if ch, err := s.read(c); err == nil && stampOf(ch.file) == c.stamp {
		s.keep(ch)
	}
}

// watched lists the candidates that a constraint covers. It reads the turn only after it has stamped them:
// a call is noted there before it runs, so none can have changed a file unnoticed.
func (s *scan) watched(ctx context.Context) (watched []*candidate, err error) {
	if err := s.list(ctx); err != nil {
		return nil, err
	}
	for path := range s.old.Files {
		s.candidate(path)
	}
	seen := map[string]bool{}
	stampNew := func() {
		for path, c := range s.candidates {
			if !seen[path] && ctx.Err() == nil && s.Rules.Watches(s.file(path)) {
				c.stamp, watched = stampOf(s.file(path)), append(watched, c)
			}
			seen[path] = true
		}
	}
	stampNew()
	s.turn, _ = turnFile.Read(s.Call.Session())
	err = s.listCommits(ctx)
	stampNew()
	if s.worktree.InGit() {
		s.named = slices.Concat(s.named, s.turn.Sources, inProgress(s.worktree))
	}
	slices.SortFunc(watched, func(a, b *candidate) int { return cmp.Compare(a.path, b.path) })
	return watched, cmp.Or(err, ctx.Err())
}

// changedInTurn reports whether a file was touched after the turn's first call that may write.
func (s *scan) changedInTurn(c *candidate) bool {
	if s.turn.Since == 0 || c.stamp.Touched >= s.turn.Since {
		return s.turn.Since != 0
	}
	missing := c.stamp == stamp{}
	for folder := filepath.Dir(s.file(c.path)); project.Within(s.worktree.Root, folder); folder = filepath.Dir(folder) {
		f, known := s.folders[folder]
		if !known {
			f = stampOf(folder)
			s.folders[folder] = f
		}
		switch {
		case missing && f != stamp{}: // deleting a file changes its folder
			return f.Touched >= s.turn.Since
		case folder == s.worktree.Root:
			return false
		case f.Touched >= s.turn.Since && f.Touched != f.Modified: // the folder was moved, which its files do not show
			return true
		}
	}
	return false
}
