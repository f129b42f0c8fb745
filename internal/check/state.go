package check

import (
	"context"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/gitrepo"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/team"
)

// A state is a project's statements and the files of its items, by their paths, as a commit does or would hold them.
type state map[string]string

// listFiles runs a git command that lists files, and keeps those of a state.
func listFiles(ctx context.Context, repo gitrepo.Repo, command ...string) ([]string, error) {
	listing, err := repo.Run(ctx, append(command, project.MarkerDir+"/", approval.SkillsFolder+"/")...)
	return slices.DeleteFunc(strings.Split(listing, "\x00"), func(file string) bool {
		_, _, isItem := approval.ItemAt(file)
		return !isItem && path.Dir(file) != team.Folder
	}), err
}

// stateAt reads a commit, or the index for "".
func stateAt(ctx context.Context, repo gitrepo.Repo, commit string) (state, error) {
	list := []string{"ls-tree", "-r", "-z", "--name-only", commit}
	if commit == "" {
		list = []string{"ls-files", "-z"}
	}
	names, err := listFiles(ctx, repo, list...)
	if err != nil {
		return nil, err
	}
	for i, file := range names {
		names[i] = commit + ":" + file
	}
	blobs, err := repo.Blobs(ctx, names)
	files := state{}
	for name, content := range blobs {
		files.put(strings.TrimPrefix(name, commit+":"), []byte(content))
	}
	return files, err
}

// addUnstaged takes from the disk only what git says has changed there. The rest stays as the index has
// it, since a link, a filter or a sparse checkout makes the disk differ from what a teammate will pull.
func (s state) addUnstaged(ctx context.Context, repo gitrepo.Repo, root string) error {
	changed, err := listFiles(ctx, repo, "ls-files", "-z", "--modified", "--others", "--exclude-standard")
	for _, file := range changed {
		delete(s, file) // what cannot be read is absent, and is reported if it should be there
		onDisk := filepath.Join(root, file)
		if info, err := os.Lstat(onDisk); err != nil || !info.Mode().IsRegular() {
			continue
		}
		if content, err := safefile.ReadAtMost(onDisk, 2*team.MaxSize); err == nil {
			s.put(file, content)
		}
	}
	return err
}

func (s state) put(file string, content []byte) { s[file] = text.Normalize(text.FromUTF16(content)) }

func (s state) paths() []string { return slices.Sorted(maps.Keys(s)) }

func (s state) statements() (files []team.File) {
	for _, file := range s.paths() {
		if path.Dir(file) == team.Folder && team.IsStatement(path.Base(file)) {
			files = append(files, team.NewFile(path.Base(file), s[file], s[file+team.SignatureSuffix]))
		}
	}
	return files
}
