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

// A suspect is a file that differs from what git had before the command.
type suspect struct {
	path        string
	from        string // its earlier path, if git knows of a rename
	blob        string // what git had, or ""
	head, index string // its blobs there now
	restaged    bool   // the command staged, so blob is from a commit and not from the index
	taken       bool   // it is as git left it, so it is not the command's own work

	before, now state
}

// A state is a file at one moment.
type state struct {
	exists bool
	text   string // of a file that is binary or too large, a NUL and what tells its versions apart
}

// content is the text in which matches are sought.
func (s state) content() string {
	if strings.HasPrefix(s.text, "\x00") {
		return ""
	}
	return s.text
}

// An inspection is the audit of one worktree.
type inspection struct {
	Worktree
	command command
	repo    gitrepo.Repo
	seen    *baseline
	err     error
}

// keep holds on to the first error.
func (in *inspection) keep(err error) { in.err = cmp.Or(in.err, err) }

func inspect(ctx context.Context, call hookio.Call, c command, w Worktree) ([]string, error) {
	if !c.unforeseen && !slices.ContainsFunc(c.named, w.watchesFile) {
		return nil, nil
	}
	in := &inspection{Worktree: w, command: c, repo: gitrepo.At(w.Project.Root, call.Home.Env), seen: openBaseline(call, w.Project)}
	suspects, err := in.suspects(ctx)
	if err != nil {
		return nil, asSkip(err)
	}
	suspects = append(suspects, in.seen.prune(suspects, func(path string) bool { return !c.brings && in.isGone(path) })...)
	var changed, older []*suspect
	for _, s := range suspects {
		if c.unforeseen && !c.restores && !s.taken && in.changedSinceStart(s.path) {
			changed = append(changed, s)
		} else {
			older = append(older, s)
		}
	}
	objections := in.judge(ctx, changed)
	in.remember(ctx, older)
	return objections, in.err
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

func (in *inspection) file(path string) string {
	return filepath.Join(in.Project.Root, filepath.FromSlash(path))
}

// judge goes by batches, so that an audit that is cut short has still said something.
func (in *inspection) judge(ctx context.Context, changed []*suspect) []string {
	const batchSize = 100
	var objections []string
	gone := map[string]string{} // paths, by their texts: a new file with such a text was moved
	for batch := range slices.Chunk(in.goneFirst(changed), batchSize) {
		batch = in.load(ctx, batch)
		for _, s := range batch {
			if in.keep(ctx.Err()); ctx.Err() != nil {
				break
			}
			if s.before.exists && !s.now.exists {
				gone[s.before.text] = s.path
			}
			if s.before != s.now || s.from != "" {
				found, err := in.Judge(in.change(s, gone))
				objections = append(objections, found...)
				in.keep(err)
			}
			in.keep(in.seen.save(s))
		}
	}
	return objections
}

func (in *inspection) goneFirst(suspects []*suspect) []*suspect {
	var gone, present []*suspect
	for _, s := range suspects {
		if in.isGone(s.path) {
			gone = append(gone, s)
		} else {
			present = append(present, s)
		}
	}
	return append(gone, present...)
}

func (in *inspection) isGone(path string) bool {
	_, err := os.Lstat(in.file(path))
	return err != nil
}

// load reads both states of each file, and leaves out those that it cannot read.
func (in *inspection) load(ctx context.Context, changed []*suspect) []*suspect {
	var loaded, fromGit []*suspect
	var ids []string
	for _, s := range changed {
		if in.keep(ctx.Err()); ctx.Err() != nil {
			return nil
		}
		var err error
		s.now, err = readState(in.file(s.path))
		if in.keep(asSkip(err)); err != nil && s.now.text == "" {
			continue
		}
		loaded = append(loaded, s)
		if before, ok := in.seen.load(s); ok {
			s.before, s.from = before, ""
		} else if s.blob != "" {
			fromGit, ids = append(fromGit, s), append(ids, s.blob)
		}
	}
	blobs, err := in.repo.Blobs(ctx, ids)
	if err != nil {
		in.keep(asSkip(err))
		return nil
	}
	for _, s := range fromGit {
		s.before = state{exists: true, text: textOf([]byte(blobs[s.blob]))}
	}
	return loaded
}

func (in *inspection) change(s *suspect, moves map[string]string) Change {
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
	c.Foreseen = slices.ContainsFunc(in.command.named, func(named string) bool { return project.Within(named, in.file(s.path)) })
	return c
}

// remember keeps the texts of the files that are not judged, so that what they hold is never taken for new.
func (in *inspection) remember(ctx context.Context, older []*suspect) {
	for _, s := range older {
		if ctx.Err() != nil {
			return // nothing is missed by that: the next audit goes on with them
		}
		if in.seen.isCurrent(s, in.file(s.path)) {
			continue
		}
		var err error
		if s.now, err = readState(in.file(s.path)); err == nil || s.now.text != "" {
			in.keep(in.seen.save(s))
		}
	}
}

// readState gives, beside the error for a file that is too large, a state that still shows when it changes.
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
