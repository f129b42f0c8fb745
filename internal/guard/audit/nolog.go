package audit

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/safefile"
	"ringi/internal/host/hookio"
)

// visit notes where a worktree's history stands. It starts git only if there is no reflog to tell that later.
func visit(call hookio.Invocation, root, log string) visited {
	v := visited{Root: root, Log: log, LogSize: stampOf(log).Size}
	if log != "" && v.LogSize == 0 && !safefile.Exists(filepath.Join(log, "..", "..", "reftable")) {
		ctx, cancel := context.WithTimeout(context.Background(), call.Home.TimeLimit(2*time.Second))
		defer cancel()
		v.Head, _ = gitrepo.At(root, call.Home.Env).Commit(ctx, "HEAD") // there may be no commit yet
	}
	return v
}

// stepsByDate stands in for a reflog that is switched off: a commit on any branch is the turn's if its date is.
// at is the commit that was checked out before the turn, or "".
func (s *scan) stepsByDate(ctx context.Context, at string) (steps []step) {
	head, err := s.repo.Commit(ctx, "HEAD")
	if s.turn.Since == 0 || err != nil {
		return nil
	}
	if s.old.Log.Turn == s.turn.Since {
		at, s.log.Commits = s.old.Log.Head, slices.Clone(s.old.Log.Commits)
	}
	s.log.Turn, s.log.Head = s.turn.Since, head
	args := []string{"rev-list", "--parents", "--topo-order", "--reverse", "--max-age=" + strconv.FormatInt(s.turn.Since/int64(time.Second), 10), "--branches", head}
	if at != "" {
		args = append(args, "^"+at)
	}
	out, err := s.repo.Run(ctx, append(args, "--")...)
	s.gap(err)
	for line := range strings.Lines(out) {
		ids := append(strings.Fields(line), "") // the commit, and its parents
		if slices.Contains(s.log.Commits, ids[0]) {
			continue
		}
		commit := step{old: ids[1], new: ids[0], action: "commit"}
		if len(ids) > 3 {
			commit.action = "commit (merge)"
		}
		if commit.old != at && at != "" && s.parentOf(ctx, at) == commit.old { // it amends that commit
			commit.old = at
		}
		steps, at = append(steps, step{old: at, new: commit.old}, commit), commit.new
		s.log.Commits = append(s.log.Commits, commit.new)
	}
	return append(steps, step{old: at, new: head})
}

// parentOf is "" for a first commit.
func (s *scan) parentOf(ctx context.Context, commit string) string {
	parent, _ := s.repo.Commit(ctx, commit+"^")
	return parent
}
