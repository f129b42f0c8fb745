package project

import (
	"encoding/json"
	"os"
	"path/filepath"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
)

// The home keeps two facts about a path, in the folder of that path's key, and one about a project.
const (
	residentName = "resident"      // the key of the project at the path
	formerName   = "former"        // the key of the last project that left it
	locationName = "location.json" // a [Location]
)

func residentFile(h home.Home, folder string) string {
	return filepath.Join(pathKey(folder).Dir(h), residentName)
}

func formerFile(h home.Home, folder string) string {
	return filepath.Join(pathKey(folder).Dir(h), formerName)
}

// A Location says where a project was last seen, and where it was before.
type Location struct {
	Folder  string  `json:"folder"`
	Earlier []Visit `json:"earlier,omitempty"` // oldest first
}

// A Visit is a folder that a project has left, or was copied from.
type Visit struct {
	Folder string    `json:"folder"`
	Until  time.Time `json:"until"`
	Copied bool      `json:"copied,omitempty"`
}

// Location is the zero value if the home has none for the key.
func (k Key) Location(h home.Home) Location {
	var l Location
	if data, err := os.ReadFile(filepath.Join(k.Dir(h), locationName)); err != nil || json.Unmarshal(data, &l) != nil {
		return Location{}
	}
	return l
}

func (k Key) setLocation(h home.Home, l Location) error {
	data, err := json.Marshal(l)
	if err != nil {
		return err
	}
	return safefile.Write(filepath.Join(k.Dir(h), locationName), append(data, '\n'), safefile.Private)
}

// Follow turns a path that was recorded at some time, in a folder that the project has left since, into today's.
func (l Location) Follow(path string, recorded time.Time) string {
	for _, visit := range l.Earlier {
		// A project may have moved into a folder inside its old one.
		current := Within(l.Folder, path) && Within(visit.Folder, l.Folder)
		if Within(visit.Folder, path) && !recorded.After(visit.Until) && !current {
			return filepath.Join(l.Folder, path[len(visit.Folder):])
		}
	}
	return path
}

// Moves lists the folders that the project itself has left, without those from which it was copied.
func (l Location) Moves() []Visit {
	moves := l.Earlier
	for i, visit := range l.Earlier {
		if visit.Copied {
			moves = l.Earlier[i+1:]
		}
	}
	return moves
}

// goneTo is the location after a move or a copy.
func (l Location) goneTo(h home.Home, folder string, isCopy bool) Location {
	if l.Folder == "" || Same(l.Folder, folder) {
		return Location{folder, l.Earlier}
	}
	// A folder that a container shares with its host seems to move to and fro, and is listed once.
	earlier := slices.DeleteFunc(slices.Clone(l.Earlier), func(v Visit) bool { return Same(v.Folder, l.Folder) && !v.Copied })
	return Location{folder, append(earlier, Visit{l.Folder, h.Now(), isCopy})}
}

// holder is the folder in which a project was last seen, if that still has its id. Otherwise it is the zero value.
func (k Key) holder(h home.Home) Project {
	folder := k.Location(h).Folder
	if folder == "" {
		return Project{}
	}
	worktree, _ := worktreeAt(folder)
	for _, p := range []Project{worktree, {Root: folder}, {Root: folder, GitDir: folder, CommonDir: folder}} {
		if id, _ := p.readID(); p.Exists() && id == k {
			return p
		}
	}
	return Project{}
}

// IsUnplaced reports whether the home knows of no folder that has this key for its id.
func (k Key) IsUnplaced(h home.Home) bool { return !k.holder(h).Exists() }

// Former is the key of another project that was in p's folder before, or "".
func (p Project) Former(h home.Home) Key {
	if key := readKey(formerFile(h, p.Folder())); p.Exists() && key != p.Key {
		return key
	}
	return ""
}

// claim records that a project is in p's folder, and no longer where it was.
func (p Project) claim(h home.Home, key Key) error {
	folder, before := p.Folder(), key.Location(h)
	if left := before.Folder; left != "" && !Same(left, folder) && readKey(residentFile(h, left)) == key {
		if err := os.Rename(residentFile(h, left), formerFile(h, left)); err != nil {
			return err
		}
	}
	resident := readKey(residentFile(h, folder))
	if resident == key && Same(before.Folder, folder) {
		return nil
	}
	if resident != "" && resident != key {
		if err := writeKey(formerFile(h, folder), resident, safefile.Private); err != nil {
			return err
		}
	}
	if err := key.setLocation(h, before.goneTo(h, folder, false)); err != nil {
		return err
	}
	return writeKey(residentFile(h, folder), key, safefile.Private)
}
