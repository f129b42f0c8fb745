package transcript

import (
	"cmp"
	"os"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
)

var pathFile = session.NewFile[string]("transcript-path")

// Remember keeps the path of a conversation's transcript, which a hook is told and a command is not, unless [Of] would find it anyway.
func Remember(h home.Home, id session.ID, path string) error {
	s := session.Of(h, id)
	known, _ := pathFile.Read(s)
	if known == path || known == "" && path == usualPath(h, filepath.Base(filepath.Dir(path)), id) {
		return nil
	}
	return pathFile.Write(s, path)
}

// Of is the path of a conversation's transcript: the one that a hook was told, else the one in the host's folder.
func Of(h home.Home, id session.ID) (path string, ok bool) {
	if told, _ := pathFile.Read(session.Of(h, id)); isFile(told) {
		return told, true
	}
	folders, _ := os.ReadDir(projectsDir(h)) // no folder is no transcript
	for _, folder := range folders {
		if path = usualPath(h, folder.Name(), id); isFile(path) {
			return path, true
		}
	}
	return "", false
}

func projectsDir(h home.Home) string {
	return filepath.Join(cmp.Or(h.Env.Get("CLAUDE_CONFIG_DIR"), filepath.Join(h.User, ".claude")), "projects")
}

func usualPath(h home.Home, folder string, id session.ID) string {
	return filepath.Join(projectsDir(h), folder, filepath.Base(string(id))+".jsonl")
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
