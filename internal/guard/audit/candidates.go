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

// suspects lists the files in constrained scopes that differ from HEAD. What a checkout, a pull or a merge
// brings is in the index too, so it is never judged. If the command itself staged or committed, and
// nothing else filled the index, the index is no longer what it was, and the earlier commit stands in.
func (in *inspection) suspects(ctx context.Context) ([]*suspect, error) {
	entries, err := in.repo.Status(ctx)
	if err != nil {
		return nil, err
	}
	ownIndex := in.command.stages && !in.command.fillsIndex && !in.midMerge()
	found := map[string]*suspect{}
	for _, e := range entries {
		s := &suspect{path: e.Path, blob: e.Index, head: e.Head, index: e.Index, taken: e.Conflict || !e.Unstaged}
		if ownIndex {
			s.from, s.blob, s.restaged, s.taken = e.From, e.Head, true, e.Conflict
		}
		found[e.Path] = s
	}
	if start := in.commitAtStart(); ownIndex && start != "" {
		committed, err := in.repo.Diff(ctx, start, "HEAD")
		if err != nil {
			return nil, err
		}
		for _, d := range committed {
			found[d.Path] = &suspect{path: d.Path, from: d.From, blob: d.Before, head: d.After, index: d.After, restaged: true}
		}
	}
	var suspects []*suspect
	for _, path := range slices.Sorted(maps.Keys(found)) {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if !strings.HasSuffix(path, "/") && in.Watches(path) { // with a slash it is a repository of its own
			suspects = append(suspects, found[path])
		}
	}
	return suspects, nil
}

// midMerge reports whether git has stopped part-way through bringing something.
func (in *inspection) midMerge() bool {
	return slices.ContainsFunc([]string{"MERGE_HEAD", "CHERRY_PICK_HEAD", "REVERT_HEAD", "SQUASH_MSG", "rebase-merge", "rebase-apply"}, func(name string) bool {
		_, err := os.Lstat(filepath.Join(in.Project.GitDir, name))
		return err == nil
	})
}

// commitAtStart is where HEAD stood before the command's own commits, or "" if it made none.
func (in *inspection) commitAtStart() string {
	log := filepath.Join(in.Project.GitDir, "logs", "HEAD")
	if info, err := os.Stat(log); in.command.commits == 0 || err != nil || info.ModTime().Before(in.command.began) {
		return ""
	}
	data, _ := os.ReadFile(log) // with no log, only what is not committed is audited
	lines := strings.Split(strings.TrimSpace(string(data)), "\n")
	start := ""
	for _, line := range slices.Backward(lines[max(0, len(lines)-in.command.commits):]) {
		entry, message, _ := strings.Cut(line, "\t")
		fields := strings.Fields(entry) // the old commit, the new one, who, when, and the zone
		if len(fields) < 4 || !strings.HasPrefix(message, "commit: ") && !strings.HasPrefix(message, "commit (amend): ") {
			break
		}
		// Of `git commit || git commit`, only one may have committed.
		if when, _ := strconv.ParseInt(fields[len(fields)-2], 10, 64); start != "" && when < in.command.began.Unix() {
			break
		}
		start = fields[0]
	}
	return start
}

// changedSinceStart goes by the file's times or, for one that is gone, by those of the nearest folder.
func (in *inspection) changedSinceStart(path string) bool {
	for file := in.file(path); project.Within(in.Project.Root, file); file = filepath.Dir(file) {
		if info, err := os.Lstat(file); err == nil {
			changed := info.ModTime()
			if in.command.marked {
				changed = lastTouched(file, info)
			}
			return !changed.Before(in.command.began)
		}
	}
	return false
}
