package check

import (
	"context"
	"errors"
	"maps"
	"path"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/team"
)

// CommittedItems are the items under .ringi/ in one commit.
type CommittedItems struct {
	Commit string
	Items  []item.Item

	BrokenRules, BrokenOthers error // why files were left out
}

func (c *CommittedItems) add(kind item.Kind, it item.Item, err error) {
	switch {
	case err == nil:
		c.Items = append(c.Items, it)
	case kind == item.Rule:
		c.BrokenRules = errors.Join(c.BrokenRules, err)
	default:
		c.BrokenOthers = errors.Join(c.BrokenOthers, err)
	}
}

// Items reads the items of every kind at a revision. With a [Team.Pin], they are the texts that this team had signed.
func (t Team) Items(ctx context.Context, revision string) (CommittedItems, error) {
	commit, err := commitOf(ctx, t.repo(), t.Project, revision)
	if err != nil {
		return CommittedItems{}, err
	}
	names, err := listFiles(ctx, t.repo(), "ls-tree", "-r", "-z", "--name-only", commit)
	if err != nil {
		return CommittedItems{}, err
	}
	files, err := teamFilesAt(ctx, t.repo(), commit)
	if err != nil {
		return CommittedItems{}, err
	}
	if len(files) < len(names) {
		return CommittedItems{}, lang.Errorf("this clone lacks the contents of some files in .ringi/ at %s", text.VisibleLine(revision)).
			WithHint("clone without --filter")
	}
	found := CommittedItems{Commit: commit}
	if t.Pin != "" {
		return t.addSigned(found, files)
	}
	for _, file := range files.paths() {
		if kind, id, ok := approval.ItemAt(file); ok && path.Dir(file) == approval.Folders()[kind] {
			it, err := item.Parse(kind, id, file, []byte(files[file]))
			found.add(kind, it, err)
		}
	}
	return found, nil
}

func (t Team) addSigned(found CommittedItems, files teamFiles) (CommittedItems, error) {
	history, _, err := team.Verify(t.Home.Env, files.statements(), t.Pin, nil)
	if err != nil {
		return found, err
	}
	verdicts := history.Verdicts()
	for _, id := range slices.Sorted(maps.Keys(verdicts)) {
		if v := verdicts[id]; v.InForce() && !v.Kind.LoadedByHost() {
			it, err := v.Approved()
			found.add(v.Kind, it, err)
		}
	}
	return found, nil
}
