package audit

import (
	"context"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/rule/shell"
)

// A source is a change between two revisions that git may have applied to the files without committing it.
// What it adds is older work, and not the turn's.
type source struct {
	Base, Tip string // Base is "" for the merge base of Tip and HEAD
}

// noBase is the Base of a source whose files are all new.
const noBase = "-"

func (s source) id() string { return s.Base + s.Tip }

// noteGit notes the sources that a line names.
func (t *turn) noteGit(script shell.Script, worktrees []project.Project) {
	for _, c := range script.Commands {
		if c.Key() != "git" || len(c.Operands()) == 0 {
			continue
		}
		verb, operands := c.Operands()[0], c.Operands()[1:]
		sources := sourcesOf(c, verb, operands)
		if verb == "stash" {
			sources = t.noteStash(operands, worktrees)
		}
		for _, s := range sources {
			if !slices.Contains(t.Sources, s) {
				t.Sources = append(t.Sources, s)
			}
		}
	}
}

// sourcesOf lists what a git command may apply. An operand that is no revision is dropped when it is resolved.
func sourcesOf(git shell.Command, verb string, operands []string) (sources []source) {
	uncommitted := git.HasFlag("--squash", "--no-commit", "-n")
	if verb == "pull" && uncommitted {
		return []source{{Tip: "FETCH_HEAD"}}
	}
	if from := git.FlagValue("--source"); verb == "restore" && from != "" {
		return []source{{"HEAD", from}}
	}
	for i, operand := range operands {
		switch {
		case verb == "checkout" && i == 0 && len(operands) > 1:
			sources = append(sources, source{"HEAD", operand})
		case verb == "merge" && uncommitted:
			sources = append(sources, source{Tip: operand})
		case verb == "cherry-pick" && uncommitted:
			base, tip, isRange := strings.Cut(operand, "..")
			if !isRange {
				base, tip = operand+"^", operand
			}
			sources = append(sources, source{base, tip})
		case verb == "revert" && uncommitted:
			sources = append(sources, source{operand, operand + "^"})
		}
	}
	return sources
}

// noteStash names the stash that a command applies, while it is still there. A stash of this turn is no source:
// it may hold changes that have not been judged, so its files keep their records instead.
func (t *turn) noteStash(operands []string, worktrees []project.Project) (sources []source) {
	action := append(operands, "push")[0]
	if !slices.Contains([]string{"pop", "apply", "branch"}, action) {
		t.Stashed = t.Stashed || !slices.Contains([]string{"list", "show", "drop", "clear"}, action)
		return nil
	}
	// The last operand may be a number, or stash@{N}. Anything else reads as 0, which is the newest.
	n, _ := strconv.Atoi(strings.TrimSuffix(strings.TrimPrefix(operands[len(operands)-1], "stash@{"), "}"))
	for _, w := range worktrees {
		stashes := readReflog(filepath.Join(w.CommonDir, "logs", "refs", "stash"), 0)
		if at := len(stashes) - 1 - n; w.InGit() && n >= 0 && at >= 0 && (n > 0 || !t.Stashed) {
			id := stashes[at].new
			sources = append(sources, source{id + "^1", id}, source{noBase, id + "^3"}) // the third parent has the untracked files
		}
	}
	return sources
}

// inProgress lists the sources of a merge, a rebase or the like that has stopped halfway.
func inProgress(w project.Project) (sources []source) {
	for _, state := range []struct {
		file string
		source
	}{
		{"MERGE_HEAD", source{Tip: "MERGE_HEAD"}},
		{"CHERRY_PICK_HEAD", source{"CHERRY_PICK_HEAD^", "CHERRY_PICK_HEAD"}},
		{"REVERT_HEAD", source{"REVERT_HEAD", "REVERT_HEAD^"}},
		{"rebase-merge", source{"REBASE_HEAD^", "REBASE_HEAD"}},
		{"rebase-apply", source{"REBASE_HEAD^", "REBASE_HEAD"}},
	} {
		if safefile.Exists(filepath.Join(w.GitDir, state.file)) {
			sources = append(sources, state.source)
		}
	}
	return sources
}

// resolve turns revisions into the ids of commits, and drops the sources that name none.
func (s *scan) resolve(ctx context.Context, sources []source) (resolved []source) {
	for _, from := range sources {
		tip, err := s.repo.Commit(ctx, from.Tip)
		if err != nil {
			continue
		}
		base := from.Base
		switch base {
		case noBase:
		case "":
			base, err = s.repo.MergeBase(ctx, "HEAD", tip)
		default:
			base, err = s.repo.Commit(ctx, base)
		}
		if found := (source{base, tip}); err == nil && !slices.Contains(resolved, found) {
			resolved = append(resolved, found)
		}
	}
	return resolved
}
