package check

import (
	"context"
	"errors"
	"io/fs"
	"path"
	"path/filepath"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
)

// parseFile reads an item's file. Its errors use the name as given.
func parseFile(kind item.Kind, name string, data []byte) (item.Item, error) {
	id, err := item.IDOfFile(name)
	if err != nil {
		return item.Item{}, err
	}
	return item.Parse(kind, id, name, data)
}

// readRuleFile reads a file from git by the blob's name, or from disk if that is "". It is false if there is none.
func readRuleFile(ctx context.Context, repo gitrepo.Repo, p project.Project, file, blob string) ([]byte, bool, error) {
	if blob == "" {
		data, err := safefile.ReadAtMost(filepath.Join(p.Root, filepath.FromSlash(file)), safefile.MaxSize)
		if errors.Is(err, fs.ErrNotExist) {
			return nil, false, nil
		}
		return data, true, err
	}
	blobs, err := repo.Blobs(ctx, []string{blob})
	content, found := blobs[blob]
	return []byte(content), found, err
}

// brokenRules lists the rule files that a change leaves unreadable. Once merged, such a file would fail every later check.
func (c Checker) brokenRules(ctx context.Context, differences []gitrepo.Difference) (broken []Unchecked) {
	for _, d := range differences {
		if d.Deleted || path.Dir(d.Path) != rulesDir || !isRuleFile(path.Base(d.Path)) {
			continue
		}
		data, found, err := readRuleFile(ctx, c.repo(), c.Judge.Project, d.Path, d.After)
		if found && err == nil {
			_, err = parseFile(item.Rule, d.Path, data)
		}
		if err != nil {
			broken = append(broken, Unchecked{d.Path, err})
		}
	}
	return broken
}

// repaired looks at what the change has made of a rule file that is unreadable at the base. It is true if the file
// is gone, or is now a rule, which it returns. That rule can only add to what the base forbids.
func repaired(ctx context.Context, repo gitrepo.Repo, p project.Project, file string, staged bool) ([]item.Item, bool) {
	blob := ""
	if staged {
		blob = ":" + file
	}
	data, found, err := readRuleFile(ctx, repo, p, file, blob)
	if err != nil || !found {
		return nil, err == nil
	}
	it, err := parseFile(item.Rule, file, data)
	return []item.Item{it}, err == nil
}
