package gemini

import (
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/host"
)

// spelled finds a file as Gemini CLI does: without a leading @ that is not part of a name, and with % escapes decoded.
func spelled(path string) func(cwd string) []string {
	return func(cwd string) []string {
		path := strings.ReplaceAll(path, "\x00", "")
		if rest, marked := strings.CutPrefix(path, "@"); marked {
			if first, _, _ := strings.Cut(filepath.ToSlash(path), "/"); !safefile.Exists(filepath.Join(cwd, first)) || first == "@" {
				path = strings.TrimLeft(rest, `/\`)
			}
		}
		if decoded, err := url.PathUnescape(strings.TrimPrefix(path, "file://")); err == nil && decoded != path {
			return []string{path, decoded}
		}
		return []string{path}
	}
}

// mostFolders is well above the 50 that Gemini CLI searches, since it does not count those that git ignores.
const mostFolders = 2000

// searched also finds the file that an edit is applied to when its relative path does not exist: one whose path ends in it.
func searched(path string) func(cwd string) []string {
	return func(cwd string) []string {
		paths := spelled(path)(cwd)
		if filepath.IsAbs(path) || slices.ContainsFunc(paths, func(p string) bool { return safefile.Exists(host.Under(cwd, p)) }) {
			return paths
		}
		var found []string
		for folders, n := []string{cwd}, 0; n < min(len(folders), mostFolders); n++ {
			entries, _ := os.ReadDir(folders[n]) // Gemini CLI cannot look there either
			for _, entry := range entries {
				switch name, full := entry.Name(), filepath.Join(folders[n], entry.Name()); {
				case entry.IsDir() && name != ".git" && name != "node_modules":
					folders = append(folders, full)
				case name == filepath.Base(paths[0]) && strings.HasSuffix(full, filepath.FromSlash(paths[0])):
					found = append(found, full)
				}
			}
		}
		if found == nil {
			return paths
		}
		return found
	}
}
