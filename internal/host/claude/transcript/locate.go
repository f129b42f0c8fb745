package transcript

import (
	"cmp"
	"os"
	"path/filepath"

	"ringi/internal/base/home"
)

const pathFile = "transcript-path"

// Remember keeps the path of a conversation's transcript, which a hook is told and a command is not, unless [Of] would find it anyway.
func Remember(h home.Home, id home.SessionID, path string) error {
	s := h.Session(id)
	known, _ := s.Read(pathFile)
	if string(known) == path || known == nil && path == usualPath(h, filepath.Base(filepath.Dir(path)), id) {
		return nil
	}
	return s.Write(pathFile, []byte(path))
}

// Of is the path of a conversation's transcript: the one that a hook was told, else the one in the host's folder.
func Of(h home.Home, id home.SessionID) (path string, ok bool) {
	if told, _ := h.Session(id).Read(pathFile); isFile(string(told)) {
		return string(told), true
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

func usualPath(h home.Home, folder string, id home.SessionID) string {
	return filepath.Join(projectsDir(h), folder, filepath.Base(string(id))+".jsonl")
}

func isFile(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.Mode().IsRegular()
}
