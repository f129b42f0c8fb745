package upkeep

import (
	"context"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/gitrepo"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/review"
)

// searchTimeout bounds the search of a huge tree. The folders from the session's up to the root are searched whatever it costs.
const searchTimeout = 2 * time.Second

// PackageFiles lists the item files in a .ringi/ below the project's root, such as a package's in a monorepo, which are
// not in force. start is the folder in which work started.
func PackageFiles(w *review.Workspace, start string) (ignored []review.IgnoredFile) {
	if !w.Project.Exists() || w.Personal {
		return nil
	}
	ctx, cancel := context.WithTimeout(context.Background(), w.Home.TimeLimit(searchTimeout))
	defer cancel()
	folders := foldersWithMarker(ctx, w)
	for dir := project.Resolve(start); dir != w.Project.Root && project.Within(w.Project.Root, dir); dir = filepath.Dir(dir) {
		folders = append(folders, dir)
	}
	slices.Sort(folders)
	for _, dir := range slices.Compact(folders) {
		files := itemFilesIn(dir)
		if len(files) == 0 {
			continue
		}
		// A folder with a ledger is a project of its own, and its sessions report its files.
		holder, _ := project.Holding(w.Home, dir)
		if holder.Root == dir && (holder.InGit() || !holder.Key.IsUnplaced(w.Home)) {
			continue
		}
		for _, file := range files {
			shown := review.DisplayPath(w.Project, file)
			ignored = append(ignored, review.IgnoredFile{Path: shown, Why: &lang.FileError{
				File:    shown,
				Problem: lang.Msg("this is not in force: only the .ringi/ at the project's root is read"),
				Hint:    lang.Msg("move it there, and give it the scope %s/**", review.DisplayPath(w.Project, dir)),
			}})
		}
	}
	return ignored
}

// foldersWithMarker returns what it has found when the time is up.
func foldersWithMarker(ctx context.Context, w *review.Workspace) (folders []string) {
	root := w.Project.Root
	if w.Project.InGit() {
		// The index answers at once, while the untracked files need a walk of the tree.
		for _, which := range []string{"--cached", "--others"} {
			listing, _ := gitrepo.At(root, w.Home.Env).Run(ctx, "ls-files", "-z", which, "--exclude-standard", "--", "*/"+project.MarkerDir+"/*")
			for file := range strings.SplitSeq(listing, "\x00") {
				if dir, _, found := strings.Cut(file, "/"+project.MarkerDir+"/"); found {
					folders = append(folders, filepath.Join(root, dir))
				}
			}
		}
		return folders
	}
	// Outside git nothing says which folders are the project's own, so only the first levels are searched.
	const deepest = 2
	_ = fs.WalkDir(os.DirFS(root), ".", func(name string, entry fs.DirEntry, err error) error { // an unreadable folder has no items
		switch {
		case ctx.Err() != nil:
			return fs.SkipAll
		case err != nil || !entry.IsDir() || name == ".":
			return nil
		case entry.Name() == project.MarkerDir && name != project.MarkerDir:
			folders = append(folders, filepath.Join(root, path.Dir(name)))
		case strings.Count(name, "/") < deepest && !strings.HasPrefix(entry.Name(), ".") && entry.Name() != "node_modules":
			return nil
		}
		return fs.SkipDir
	})
	return folders
}

func itemFilesIn(dir string) (files []string) {
	for _, folder := range slices.Sorted(maps.Values(approval.Folders())) {
		entries, _ := os.ReadDir(filepath.Join(dir, folder)) // most folders lack these
		for _, entry := range entries {
			if !isIgnorable(entry.Name()) {
				files = append(files, filepath.Join(dir, folder, entry.Name()))
			}
		}
	}
	return files
}
