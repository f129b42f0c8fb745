package audit

import (
	"context"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/project"
)

// candidates lists the files that a constraint covers and that differ from HEAD. What a checkout, pull or merge
// writes is also in the index, so it is never judged. If the command itself staged or committed, and git did not
// otherwise fill the index, files are compared with the commit from before the command.
func (a *worktreeAudit) candidates(ctx context.Context) ([]*candidate, error) {
	entries, err := a.repo.Status(ctx)
	if err != nil {
		return nil, err
	}
	ownIndex := a.command.stages && !a.command.fillsIndex && !a.midMerge()
	found := map[string]*candidate{}
	for _, e := range entries {
		s := &candidate{path: e.Path, blob: e.Index, head: e.Head, index: e.Index, writtenByGit: e.Conflict || !e.Unstaged}
		if ownIndex {
			s.from, s.blob, s.restaged, s.writtenByGit = e.From, e.Head, true, e.Conflict
		}
		found[e.Path] = s
	}
	if start := a.commitAtStart(); ownIndex && start != "" {
		committed, err := a.repo.Diff(ctx, start, "HEAD")
		if err != nil {
			return nil, err
		}
		for _, d := range committed {
			found[d.Path] = &candidate{path: d.Path, from: d.From, blob: d.Before, head: d.After, index: d.After, restaged: true}
		}
	}
	var candidates []*candidate
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !strings.HasSuffix(path, "/") && a.Watches(path) { // with a slash it is a repository of its own
			candidates = append(candidates, found[path])
		}
	}
	return candidates, nil
}

// midMerge reports whether a merge, a rebase or the like is in progress.
func (a *worktreeAudit) midMerge() bool {
	return slices.ContainsFunc([]string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "SQUASH_MSG", "rebase-merge", "rebase-apply"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(a.Project.GitDir, name))
		return err == nil
	})
}

// commitAtStart is where HEAD stood before the command's own commits, or "" if it made none.
func (a *worktreeAudit) commitAtStart() string {
	log := filepath.Join(a.Project.GitDir, "logs", "HEAD")
	if info, err := os.Stat(log); a.command.commits == 0 || err != nil || info.ModTime().Before(a.command.began) {
		return ""
	}
	data, _ := os.ReadFile(log) // with no log, only what is not committed is audited
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	start := ""
	for _, line := range slices.Backward(lines[max(0, len(lines)-a.command.commits):]) {
		entry, message, _ := strings.Cut(line, "\t")
		fields := strings.Fields(entry) // the old commit, the new one, who, when, and the zone
		if len(fields) < 4 || !strings.HasPrefix(message, "commit: ") && !strings.HasPrefix(message, "commit (amend): ") {
			break
		}
		// Of `git commit || git commit`, only one may have committed.
		if when, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64); start != "" && when < a.command.began.Unix() {
			break
		}
		start = fields[0]
	}
	return start
}

// changedSinceStart reports whether a file changed after the command began. For a deleted file it uses the time of
// the nearest folder.
func (a *worktreeAudit) changedSinceStart(path string) bool {
	for file := a.file(path); project.Within(a.Project.Root, file); file = filepath.Dir(file) {
		if info, err := os.Lstat(file); err == nil {
			changed := info.ModTime()
			if a.command.exactStart {
				changed = lastTouched(file, info)
			}
			return !changed.Before(a.command.began)
		}
	}
	return false
}
