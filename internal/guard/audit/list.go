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

// maxWalked is how many files the audit lists in a folder that git does not list for it.
const maxWalked = 20_000

// A candidate is a file that may have changed.
type candidate struct {
	path  string // from the worktree's root, with slashes
	stamp stamp

	differs bool // from HEAD, or it is outside git
	tracked bool
	ignored bool // so only `path` constraints apply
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

// list finds the files that git cannot vouch for, and the nested repositories.
func (s *scan) list(ctx context.Context) error {
	if !s.worktree.InGit() {
		if s.worktree.Key == "" { // it would read all of the user's files, and macOS would ask about each private folder
			return lang.Errorf("the session started in %s, which is not a project", s.worktree.Root).
				WithHint("start it in the folder that you work on")
		}
		return s.walk(ctx, s.worktree.Root, false)
	}
	entries, err := s.repo.StatusWithIgnored(ctx)
	if err != nil {
		return err
	}
	for _, e := range entries {
		file, folder := s.file(e.Path), strings.HasSuffix(e.Path, "/")
		switch {
		case e.Ignored && !s.Rules.Protects(file, folder):
		case e.Ignored && folder:
			s.gap(s.walk(ctx, file, true))
		case folder:
			s.nest(ctx, file)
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
	c.differs, c.ignored, c.asGitLeftIt = true, e.Ignored, e.Conflict || !e.Unstaged
	c.tracked = c.tracked || e.Conflict || e.Head+e.Index != ""
	switch {
	case e.From != "":
		old := s.candidate(e.From)
		old.differs, old.tracked, old.asGitLeftIt, old.blob = true, true, true, e.Head
	case e.Head != "":
		c.blob = e.Head
	}
}

// walk lists the files in a folder.
func (s *scan) walk(ctx context.Context, folder string, ignored bool) error {
	walked := 0
	return filepath.WalkDir(folder, func(file string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil: // the agent's commands cannot look there either
		case walked >= maxWalked:
			return lang.Errorf("%s has over %d files that are not in git", folder, maxWalked)
		case !entry.IsDir():
			walked++
			if path, ok := s.worktree.Rel(file); ok && (!ignored || s.Rules.Protects(file, false)) {
				c := s.candidate(path)
				c.differs, c.ignored = true, ignored
			}
		case entry.Name() == "node_modules" && file != folder:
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
