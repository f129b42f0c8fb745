package audit

import (
	"context"
	"io/fs"
	"path/filepath"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
)

// A candidate is a file that may have changed.
type candidate struct {
	path  string // from the worktree's root, with slashes
	stamp stamp

	differs bool // from HEAD, or it is outside git
	tracked bool
	ignored bool // by git
	byPath  bool // it is ignored and no scope names it, so only `path` constraints apply
	// asGitLeftIt says that it is in conflict or wholly staged, as after a merge.
	asGitLeftIt bool

	blob      string // what git had before the turn's own commits, or ""
	committed bool   // one of those commits changed it
	lastBlob  string // what the last of them left
	// firstMove and lastMove count the moves of HEAD before the first and the last of those commits.
	firstMove, lastMove int
}

// candidate finds or adds the candidate for a path.
func (s *scan) candidate(path string) *candidate {
	if s.candidates[path] == nil {
		s.candidates[path] = &candidate{path: path}
	}
	return s.candidates[path]
}

// list finds the files that may differ from git's version, and the nested repositories.
func (s *scan) list(ctx context.Context) error {
	if !s.worktree.InGit() {
		if s.worktree.Key == "" { // it would read all of the user's files, and macOS would ask about each private folder
			return lang.Errorf("the session started in %s, which is not a project", s.worktree.Root).
				WithHint("start it in the folder that you work on")
		}
		return s.walk(ctx, s.worktree.Root, func(path string) {
			if s.Rules.Watches(s.file(path)) {
				s.candidate(path).differs = true
			}
		})
	}
	entries, err := s.repo.StatusWithIgnored(ctx)
	if err != nil {
		return err
	}
	for _, e := range entries {
		switch file, folder := s.file(e.Path), strings.HasSuffix(e.Path, "/"); {
		case folder && safefile.Exists(filepath.Join(file, ".git")):
			s.nest(ctx, file)
		case e.Ignored && folder:
			if scoped := s.Rules.Scopes(file, true); scoped || s.Rules.Protects(file, true) {
				s.gap(s.walk(ctx, file, func(path string) { s.addIgnored(path, scoped) }))
			}
		case e.Ignored:
			s.addIgnored(e.Path, true)
		default:
			s.addEntry(e)
		}
	}
	submodules, err := s.repo.Submodules(ctx)
	for _, path := range submodules {
		s.nest(ctx, s.file(path))
	}
	return err
}

// addEntry adds a line of git's status. A rename deletes one file and creates another.
func (s *scan) addEntry(e gitrepo.Entry) {
	c := s.candidate(e.Path)
	c.differs, c.asGitLeftIt = true, e.Conflict || !e.Unstaged
	c.tracked = c.tracked || e.Conflict || e.Head+e.Index != ""
	switch {
	case e.From != "":
		old := s.candidate(e.From)
		old.differs, old.tracked, old.asGitLeftIt, old.blob = true, true, true, e.Head
	case e.Head != "":
		c.blob = e.Head
	}
}

// addIgnored adds a file that git ignores, if a rule names it. inScope is false in an ignored folder that no scope names.
func (s *scan) addIgnored(path string, inScope bool) {
	if inScope = inScope && s.Rules.Scopes(s.file(path), false); inScope || s.Rules.Protects(s.file(path), false) {
		c := s.candidate(path)
		c.differs, c.ignored, c.byPath = true, true, !inScope
	}
}

// walk lists the files in a folder that git does not list.
func (s *scan) walk(ctx context.Context, folder string, add func(path string)) error {
	return filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // the agent's commands cannot look there either
		case !entry.IsDir():
			if path, ok := s.worktree.Rel(file); ok {
				add(path)
			}
		case entry.Name() == "node_modules" && file != folder && !s.Rules.Scopes(file, true) && !s.Rules.Protects(file, true):
			return filepath.SkipDir
		case file != folder && safefile.Exists(filepath.Join(file, ".git")):
			s.nest(ctx, file)
			return filepath.SkipDir
		}
		return ctx.Err()
	})
}

// nest queues a repository inside this one. It leaves out a linked worktree, where another session may be at work.
func (s *scan) nest(ctx context.Context, folder string) {
	if !safefile.Exists(filepath.Join(folder, ".git")) || !project.Within(s.worktree.Root, folder) || folder == s.worktree.Root {
		return
	}
	gitDir, commonDir, err := gitrepo.At(folder, s.Call.Home.Env).Dirs(ctx)
	if s.gap(err); err == nil && gitDir == commonDir {
		s.nested = append(s.nested, project.Project{Root: folder, GitDir: gitDir, CommonDir: commonDir})
	}
}
