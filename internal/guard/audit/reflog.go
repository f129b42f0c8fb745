package audit

import (
	"cmp"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"ringi/internal/base/project"
)

// A step is one line of a reflog.
type step struct {
	old, new string // old is "" for a first commit
	seconds  int64
	action   string // such as "commit (amend)" or "checkout"
}

// headLog is the file of HEAD's reflog, or "" outside git.
func headLog(w project.Project) string {
	if !w.InGit() {
		return ""
	}
	return filepath.Join(w.GitDir, "logs", "HEAD")
}

// readReflog lists the steps after an offset, oldest first, or all if git has since shortened the log.
func readReflog(file string, offset int64) (steps []step) {
	data, _ := os.ReadFile(file) // there is no log before the first commit
	if offset <= int64(len(data)) {
		data = data[offset:]
	}
	for line := range strings.Lines(string(data)) {
		entry, message, _ := strings.Cut(line, "\t")
		fields := strings.Fields(entry) // the old commit, the new one, who, when, and the zone
		if len(fields) < 4 {
			continue
		}
		s := step{old: fields[0], new: fields[1]}
		if strings.Trim(s.old, "0") == "" {
			s.old = ""
		}
		s.seconds, _ = strconv.ParseInt(fields[len(fields)-2], 10, 64) // a damaged line counts as old
		s.action, _, _ = strings.Cut(message, ":")
		steps = append(steps, s)
	}
	return steps
}

// A logPosition is how far a reflog has been read.
type logPosition struct {
	Size int64  // of its file
	Last string // or else a digest of its newest line

	// Without a reflog:
	Turn    int64    // the Since of the turn that the rest is about
	Head    string   // the commit that was checked out
	Commits []string // those that have been judged
}

// newSteps lists the steps that HEAD has taken in this turn since the last audit, and notes how far it has read.
func (s *scan) newSteps(ctx context.Context) (steps []step) {
	if !s.worktree.InGit() {
		return nil
	}
	offset, exact, head := s.old.Log.Size, false, ""
	if i := slices.IndexFunc(s.turn.Worktrees, func(v visited) bool { return v.Root == s.worktree.Root }); i >= 0 {
		offset, exact, head = max(offset, s.turn.Worktrees[i].LogSize), true, s.turn.Worktrees[i].Head
	}
	switch s.log.Size = stampOf(headLog(s.worktree)).Size; {
	case s.log.Size == 0:
		if steps, exact = s.stepsFromGit(ctx), false; s.log.Last == "" {
			return s.stepsByDate(ctx, head)
		}
	case s.log.Size != offset:
		steps, exact = readReflog(headLog(s.worktree), offset), exact && offset < s.log.Size
	}
	// A commit may be given any date, so the date decides only where the offset cannot.
	return slices.DeleteFunc(steps, func(step step) bool {
		return s.turn.Since == 0 || !exact && step.seconds < s.turn.Since/int64(time.Second)
	})
}

// stepsFromGit asks git for a reflog that is not a file, as in a repository that uses reftable.
func (s *scan) stepsFromGit(ctx context.Context) (steps []step) {
	// It fails before the first commit.
	out, _ := s.repo.Run(ctx, "log", "--walk-reflogs", "--no-show-signature", "--max-count=1000", "--date=unix", "--format=%H %gd %gs", "HEAD", "--")
	for line := range strings.Lines(out) { // newest first
		id, rest, _ := strings.Cut(line, " HEAD@{")
		seconds, message, _ := strings.Cut(rest, "} ")
		if len(steps) > 0 {
			steps[len(steps)-1].old = id
		}
		if s.log.Last = cmp.Or(s.log.Last, digest(line)); digest(line) == s.old.Log.Last {
			break
		}
		next := step{new: id}
		next.seconds, _ = strconv.ParseInt(seconds, 10, 64) // a damaged line counts as old
		next.action, _, _ = strings.Cut(message, ":")
		steps = append(steps, next)
	}
	slices.Reverse(steps)
	return steps
}

// listCommits adds the files of the commits that were made since the last audit, which git's status no longer shows.
// Any other step of HEAD, such as a checkout or a pull, brings older work.
func (s *scan) listCommits(ctx context.Context) error {
	moving := false
	for _, step := range s.newSteps(ctx) {
		switch {
		case strings.HasPrefix(step.action, "commit"):
			if err := s.addCommit(ctx, step); err != nil {
				return err
			}
			moving = false
		case step.old == "" || step.new == "" || step.old == step.new:
		case step.action == "reset": // unless it was hard, the files stay as they were
			s.named = append(s.named, source{step.new, step.old})
			moving = false
		case moving:
			s.moves[len(s.moves)-1].Tip = step.new
		default:
			s.moves, moving = append(s.moves, source{step.old, step.new}), true
		}
	}
	return nil
}

func (s *scan) addCommit(ctx context.Context, commit step) error {
	differences, err := s.repo.Between(ctx, commit.old, commit.new)
	add := func(path, before, after string) {
		c := s.candidate(path)
		if !c.committed {
			c.committed, c.tracked, c.blob, c.firstMove = true, true, before, len(s.moves)
		}
		c.lastBlob, c.lastMove = after, len(s.moves)
	}
	for _, d := range differences {
		if d.From != "" {
			add(d.From, d.Before, "")
			d.Before = ""
		}
		add(d.Path, d.Before, d.After)
	}
	if commit.action == "commit (merge)" {
		if base, err := s.repo.MergeBase(ctx, commit.old, commit.new+"^2"); err == nil {
			s.named = append(s.named, source{base, commit.new + "^2"})
		}
	}
	return err
}
