package toolcall

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/lang"
)

// MaxFolderSize is the most files and folders that are looked at under one folder.
const MaxFolderSize = 100_000

// Walk calls visit with the act on each file in a folder, until visit returns false.
// It skips a subfolder if enter returns false for the path that the subfolder has after the act.
func (f File) Walk(enter func(path string) bool, visit func(File) bool) error {
	top, seen := f.Path, 0
	if f.Writes() {
		top = f.From
	}
	if top == "" {
		return nil
	}
	return filepath.WalkDir(top, func(source string, entry fs.DirEntry, err error) error {
		if seen++; seen > MaxFolderSize {
			return &lang.FileError{
				File:    top,
				Problem: lang.Msg("holds more files than the limit of %d", MaxFolderSize),
				Hint:    lang.Msg("act on a smaller folder"),
			}
		}
		path := filepath.Join(f.Path, source[len(top):])
		switch {
		case err != nil: // the command cannot reach what cannot be listed
		case entry.IsDir() && !enter(path):
			return fs.SkipDir
		case !entry.IsDir() && f.picks(path) && !visit(f.member(path, source)):
			return fs.SkipAll
		}
		return nil
	})
}

// picks reports whether the act includes a file. A glob may start at any depth, and the last that matches decides.
func (f File) picks(path string) bool {
	if len(f.Picks) == 0 {
		return true
	}
	path = filepath.ToSlash(path)
	for _, pick := range slices.Backward(f.Picks) {
		glob, excludes := strings.CutPrefix(pick, "!")
		glob = "**/" + strings.Trim(strings.TrimPrefix(glob, "./"), "/")
		// Folders above the one searched do not count, so excluding tmp does not exclude a project in /tmp.
		if doublestar.MatchUnvalidated(glob, path) || excludes && doublestar.MatchUnvalidated(glob+"/**", path[len(filepath.Dir(f.Path)):]) {
			return !excludes
		}
	}
	return !slices.ContainsFunc(f.Picks, func(pick string) bool { return !strings.HasPrefix(pick, "!") })
}

func (f File) member(path, source string) File {
	member := File{Act: f.Act, Path: path, Named: path, Moved: f.Moved}
	if f.Writes() {
		member.Act, member.From, member.Before, member.After = WriteAct(path), source, OnDisk(path), OnDisk(source)
	}
	return member
}
