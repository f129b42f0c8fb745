package check

import (
	"context"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
)

// Staged checks what the next commit would hold.
func (c Checker) Staged(ctx context.Context) (Report, error) {
	c.oneCommit = true
	return c.sinceParents(ctx, c.inIndex)
}

// Uncommitted checks all that differs from HEAD on disk, new files too.
func (c Checker) Uncommitted(ctx context.Context) (Report, error) {
	return c.sinceParents(ctx, c.onDisk)
}

// Since checks all that has changed since this branch left a revision, committed or not.
func (c Checker) Since(ctx context.Context, revision string) (Report, error) {
	base, err := commitOf(ctx, c.repo(), c.Judge.Project, revision)
	if err != nil {
		return Report{}, err
	}
	fork := forkPoint(ctx, c.repo(), c.Judge.Home, c.Judge.Project, base)
	report, err := c.onDisk(ctx, fork)
	if err != nil {
		return Report{}, err
	}
	err = c.messages(ctx, &report, "HEAD", "^"+fork, "^"+base)
	return report, err
}

// change checks a change that is yet to be accepted: its files, and the rule files among them.
func (c Checker) change(ctx context.Context, differences []gitrepo.Difference) (Report, error) {
	broken := c.brokenRules(ctx, differences)
	report, err := c.diff(ctx, differences)
	report.Unchecked = append(broken, report.Unchecked...)
	return report, err
}

func (c Checker) inIndex(ctx context.Context, base string) (Report, error) {
	differences, err := c.repo().Diff(ctx, "--cached", base)
	if err != nil {
		return Report{}, err
	}
	return c.change(ctx, differences)
}

func (c Checker) onDisk(ctx context.Context, base string) (Report, error) {
	differences, err := c.repo().Diff(ctx, base)
	if err != nil {
		return Report{}, err
	}
	untracked, err := c.repo().Run(ctx, "ls-files", "-z", "--others", "--exclude-standard")
	if err != nil {
		return Report{}, err
	}
	for path := range strings.SplitSeq(untracked, "\x00") {
		if path != "" && !strings.HasSuffix(path, "/") { // a folder here is a repository of its own
			differences = append(differences, gitrepo.Difference{Path: path})
		}
	}
	if differences, err = c.pairMoves(ctx, differences); err != nil {
		return Report{}, err
	}
	return c.change(ctx, differences)
}

// pairMoves finds the files that were moved but not staged, which git shows as one deleted and one new.
func (c Checker) pairMoves(ctx context.Context, differences []gitrepo.Difference) ([]gitrepo.Difference, error) {
	paths := map[string]string{}
	for _, d := range differences {
		if d.Deleted && len(paths) < batchSize && c.Judge.Watches(d.Path) {
			paths[d.Before] = d.Path
		}
	}
	blobs, err := c.repo().CheckedOut(ctx, paths)
	if err != nil || len(blobs) == 0 {
		return differences, err
	}
	gone := map[string]gitrepo.Difference{}
	for _, d := range differences {
		if content := text.Normalize(textOf([]byte(blobs[d.Before]))); d.Deleted && content != "" {
			gone[content] = d
		}
	}
	moved := map[string]bool{}
	for i, d := range differences {
		if d.Before != "" || !c.Judge.Watches(d.Path) {
			continue
		}
		content, _ := ReadText(c.Judge.Project, d.Path) // a problem is reported when the file is checked
		if old, ok := gone[text.Normalize(content)]; ok && !moved[old.Path] && old.Path != d.Path {
			differences[i].From, differences[i].Before, moved[old.Path] = old.Path, old.Before, true
		}
	}
	return slices.DeleteFunc(differences, func(d gitrepo.Difference) bool { return d.Deleted && moved[d.Path] }), nil
}

// needGit fails if git cannot read the project. Other git commands would give a misleading cause.
func needGit(ctx context.Context, repo gitrepo.Repo, p project.Project) error {
	if p.InGit() {
		_, _, err := repo.Dirs(ctx)
		return err
	}
	return lang.Errorf("this folder is not in a git repository, so it has no changes or revisions").
		WithHint("only `check --all` works here")
}

func commitOf(ctx context.Context, repo gitrepo.Repo, p project.Project, revision string) (string, error) {
	if err := needGit(ctx, repo, p); err != nil {
		return "", err
	}
	commit, err := repo.Commit(ctx, revision)
	if err != nil {
		return "", lang.Errorf("cannot find the commit %q (%w)", revision, err).
			WithHint("check its spelling; in CI, fetch the history (fetch-depth: 0)")
	}
	return commit, nil
}
