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

// teamFiles maps paths to contents, for a project's signed statements and item files in a commit, the index or the
// worktree.
type teamFiles map[string]string

// listFiles runs a git command that lists files, and keeps the statements and item files.
func listFiles(ctx context.Context, repo gitrepo.Repo, command ...string) ([]string, error) {
	listing, err := repo.Run(ctx, append(command, project.MarkerDir+"/", approval.SkillsFolder()+"/")...)
	return slices.DeleteFunc(strings.Split(listing, "\x00"), func(file string) bool {
		_, _, isItem := approval.ItemAt(file)
		return !isItem && path.Dir(file) != team.Folder
	}), err
}

// teamFilesAt reads a commit, or the index for "".
func teamFilesAt(ctx context.Context, repo gitrepo.Repo, commit string) (teamFiles, error) {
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
	files := teamFiles{}
	for name, content := range blobs {
		files.put(strings.TrimPrefix(name, commit+":"), []byte(content))
	}
	return files, err
}

// addUnstaged reads from disk only the files that git reports as changed. The others keep their content from the
// index, because a link, a filter or a sparse checkout can make the disk differ from what teammates will pull.
func (s teamFiles) addUnstaged(ctx context.Context, repo gitrepo.Repo, root string) error {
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

func (s teamFiles) put(file string, content []byte) {
	s[file] = text.Normalize(text.FromUTF16(content))
}

func (s teamFiles) paths() []string { return slices.Sorted(maps.Keys(s)) }

func (s teamFiles) statements() (files []team.File) {
	for _, file := range s.paths() {
		if path.Dir(file) == team.Folder && team.IsStatement(path.Base(file)) {
			files = append(files, team.NewFile(path.Base(file), s[file], s[file+team.SignatureSuffix]))
		}
	}
	return files
}
