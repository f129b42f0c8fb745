package transcript

import (
	"os"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host/claude/paths"
)

// Find looks for a session's transcript in each of the folders that Claude Code keeps for projects.
func Find(h home.Home, id session.ID) (path string, ok bool) {
	folders, _ := os.ReadDir(projectsDir(h)) // without the folder there is no transcript
	for _, folder := range folders {
		path = usualPath(h, folder.Name(), id)
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			return path, true
		}
	}
	return "", false
}

// IsUsual reports whether path is one of those that [Find] tries.
func IsUsual(h home.Home, id session.ID, path string) bool {
	return path == usualPath(h, filepath.Base(filepath.Dir(path)), id)
}

func projectsDir(h home.Home) string { return filepath.Join(paths.UserDir(h), paths.Transcripts) }

func usualPath(h home.Home, folder string, id session.ID) string {
	return filepath.Join(projectsDir(h), folder, filepath.Base(string(id))+".jsonl")
}
