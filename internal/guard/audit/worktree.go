package audit

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/hookio"
	"ringi/internal/rule"
)

// maxFileSize is the size past which a file's text is not audited.
const maxFileSize = 4 << 20

// A candidate is a file that differs from what git had before the command.
type candidate struct {
	path         string
	from         string // its earlier path, if git knows of a rename
	blob         string // what git had, or ""
	head, index  string // its blobs in HEAD and in the index now
	restaged     bool   // the command staged, so blob is from a commit and not from the index
	writtenByGit bool   // it is as git left it, so it is not the command's own work

	before, now state
}

// A state is a file at one moment.
type state struct {
	exists bool
	text   string // of a file that is binary or too large, a NUL and a value that differs between versions
}

// content is the text in which matches are sought.
func (s state) content() string {
	if strings.HasPrefix(s.text, "\x00") {
		return ""
	}
	return s.text
}

// An worktreeAudit is the audit of one worktree.
type worktreeAudit struct {
	Worktree
	command  command
	repo     gitrepo.Repo
	baseline *baseline
	err      error
}

// noteError keeps the first error.
func (a *worktreeAudit) noteError(err error) { a.err = cmp.Or(a.err, err) }

func auditWorktree(ctx context.Context, call hookio.Invocation, c command, w Worktree) ([]string, error) {
	if !c.unforeseen && !slices.ContainsFunc(c.named, w.watchesFile) {
		return nil, nil
	}
	a := &worktreeAudit{Worktree: w, command: c, repo: gitrepo.At(w.Project.Root, call.Home.Env), baseline: openBaseline(call, w.Project)}
	candidates, err := a.candidates(ctx)
	if err != nil {
		return nil, asSkip(err)
	}
	candidates = append(candidates, a.baseline.prune(candidates, func(path string) bool { return !c.checksOut && a.isDeleted(path) })...)
	var changed, older []*candidate
	for _, s := range candidates {
		if c.unforeseen && !c.restores && !s.writtenByGit && a.changedSinceStart(s.path) {
			changed = append(changed, s)
		} else {
			older = append(older, s)
		}
	}
	objections := a.judge(ctx, changed)
	a.remember(ctx, older)
	return objections, a.err
}

func (w Worktree) watchesFile(file string) bool {
	path, ok := w.Project.Rel(file)
	return ok && w.Watches(path)
}

func asSkip(err error) error {
	if err == nil || errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	return &skipError{lang.Msg("%s", err)}
}

func (a *worktreeAudit) file(path string) string {
	return filepath.Join(a.Project.Root, filepath.FromSlash(path))
}

// judge applies the rules in batches, so that an audit that is cut short still reports what it found.
func (a *worktreeAudit) judge(ctx context.Context, changed []*candidate) []string {
	const batchSize = 100
	var objections []string
	gone := map[string]string{} // paths, by their texts: a new file with such a text was moved
	for batch := range slices.Chunk(a.deletedFirst(changed), batchSize) {
		batch = a.load(ctx, batch)
		for _, s := range batch {
			if a.noteError(ctx.Err()); ctx.Err() != nil {
				break
			}
			if s.before.exists && !s.now.exists {
				gone[s.before.text] = s.path
			}
			if s.before != s.now || s.from != "" {
				found, err := a.Judge(a.change(s, gone))
				objections = append(objections, found...)
				a.noteError(err)
			}
			a.noteError(a.baseline.save(s))
		}
	}
	return objections
}

func (a *worktreeAudit) deletedFirst(candidates []*candidate) []*candidate {
	var gone, present []*candidate
	for _, s := range candidates {
		if a.isDeleted(s.path) {
			gone = append(gone, s)
		} else {
			present = append(present, s)
		}
	}
	return append(gone, present...)
}

func (a *worktreeAudit) isDeleted(path string) bool {
	_, err := os.Lstat(a.file(path))
	return err != nil
}

// load reads both states of each file, and leaves out those that it cannot read.
func (a *worktreeAudit) load(ctx context.Context, changed []*candidate) []*candidate {
	var loaded, fromGit []*candidate
	var ids []string
	for _, s := range changed {
		if a.noteError(ctx.Err()); ctx.Err() != nil {
			return nil
		}
		var err error
		s.now, err = readState(a.file(s.path))
		if a.noteError(asSkip(err)); err != nil && s.now.text == "" {
			continue
		}
		loaded = append(loaded, s)
		if before, ok := a.baseline.load(s); ok {
			s.before, s.from = before, ""
		} else if s.blob != "" {
			fromGit, ids = append(fromGit, s), append(ids, s.blob)
		}
	}
	blobs, err := a.repo.Blobs(ctx, ids)
	if err != nil {
		a.noteError(asSkip(err))
		return nil
	}
	for _, s := range fromGit {
		s.before = state{exists: true, text: textOf([]byte(blobs[s.blob]))}
	}
	return loaded
}

func (a *worktreeAudit) change(s *candidate, moves map[string]string) Change {
	c := Change{Path: s.path, Act: rule.Change, From: s.from, Before: s.before.content(), After: s.now.content()}
	switch {
	case !s.now.exists:
		c.Act = rule.Delete
	case s.from != "":
		c.Act = rule.Create
	case !s.before.exists:
		if c.Act, c.From = rule.Create, moves[s.now.text]; c.From != "" {
			c.Before = c.After
		}
	}
	c.Foreseen = slices.ContainsFunc(a.command.named, func(named string) bool { return project.Within(named, a.file(s.path)) })
	return c
}

// remember stores the texts of the files that are not judged, so that a later audit does not take their matches
// for new ones.
func (a *worktreeAudit) remember(ctx context.Context, older []*candidate) {
	for _, s := range older {
		if ctx.Err() != nil {
			return // nothing is missed by that: the next audit goes on with them
		}
		if a.baseline.isCurrent(s, a.file(s.path)) {
			continue
		}
		var err error
		if s.now, err = readState(a.file(s.path)); err == nil || s.now.text != "" {
			a.noteError(a.baseline.save(s))
		}
	}
}

// readState reads a file. For one that is too large it returns an error, and also a state that shows when the file
// changes.
func readState(file string) (state, error) {
	switch info, err := os.Lstat(file); {
	case err != nil || info.IsDir():
		return state{}, nil
	case info.Mode()&fs.ModeSymlink != 0: // as git sees it
		target, err := os.Readlink(file)
		return state{exists: true, text: target}, err
	case info.Size() > maxFileSize:
		return state{exists: true, text: fmt.Sprint("\x00", info.Size(), info.ModTime().UnixNano())},
			lang.Errorf("%q is larger than the limit of %d MB", file, maxFileSize>>20)
	}
	data, err := safefile.ReadAtMost(file, maxFileSize)
	if err != nil {
		return state{}, err
	}
	return state{exists: true, text: textOf(data)}, nil
}

// textOf does not refuse what is not UTF-8: a rule may still match the part that is.
func textOf(data []byte) string {
	s := text.FromUTF16(data)
	if gitrepo.IsBinary(s) {
		return "\x00" + digest(s)
	}
	return text.Normalize(s)
}
