package agents

import (
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/host/clients"
)

// Dir is where Claude Code looks for the agents of a folder.
func Dir(folder string) string { return clients.Default().ProjectFolders().In(folder).Agents }

// DirOfUser is where Claude Code looks for the agents of every project. ringi never writes there.
func DirOfUser(h home.Home) string { return clients.Default().UserFolders(h).Agents }

// File is where an agent's file belongs.
func File(folder, slug string) string {
	return clients.Default().ProjectFolders().In(folder).AgentFile(slug)
}

// Presence says whether an agent's file is still there.
type Presence uint8

// The answers of [Locate].
const (
	OutOfReach Presence = iota
	Present
	Gone
)

// Locate finds an agent's file in a folder. Like the host, it also finds one that was renamed or moved into a subfolder.
func Locate(folder, slug string) (string, Presence) {
	file := File(folder, slug)
	if _, err := os.Lstat(file); err == nil {
		return file, Present
	} else if !os.IsNotExist(err) || !reachable(folder) {
		return file, OutOfReach
	}
	for other, definition := range Installed(Dir(folder)) {
		if definition.Name == slug {
			return other, Present
		}
	}
	return file, Gone
}

// reachable reports whether a missing file can be taken as deleted. A disk that
// is not mounted leaves no folder, an empty folder or a broken link instead.
func reachable(folder string) bool {
	if entries, _ := os.ReadDir(folder); folder == "" || len(entries) == 0 { // unreadable is out of reach too
		return false
	}
	for _, dir := range []string{filepath.Dir(Dir(folder)), Dir(folder)} {
		if _, err := os.Lstat(dir); err == nil {
			if _, err := os.Stat(dir); err != nil {
				return false
			}
		}
	}
	return true
}

// Installed lists, by file, the agents that Claude Code would load from a directory.
func Installed(dir string) map[string]Definition {
	found := map[string]Definition{}
	_ = fs.WalkDir(os.DirFS(dir), ".", func(name string, _ fs.DirEntry, _ error) error { // what cannot be read does not load
		if strings.HasSuffix(name, ".md") {
			file := filepath.Join(dir, filepath.FromSlash(name))
			if definition, err := Load(file); err == nil {
				found[file] = definition
			}
		}
		return nil
	})
	return found
}
