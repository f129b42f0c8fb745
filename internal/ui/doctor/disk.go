package doctor

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"time"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
)

const (
	lockPatience = 5 * time.Second
	// longestWrite is how old a temporary file must be before its writer counts as gone.
	longestWrite = 10 * time.Minute
)

func (c *checkup) folder() {
	info, err := os.Stat(c.home.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		c.add(Home, OK, lang.Msg("%s will be made when it is first needed", c.home.Dir))
		return
	}
	if c.failed(Home, err) {
		return
	}
	if c.probed, err = probe(c.home.Dir); err != nil {
		c.add(Home, Problem, lang.Msg("what is approved still holds, but nothing new can be recorded: %s", safefile.Unwritten(c.home.Dir, err)))
		return
	}
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		c.add(Home, Warning, lang.Msg("other users can look into %s", c.home.Dir).WithHint("chmod 700 it"))
		return
	}
	c.add(Home, OK, lang.Msg("%s", c.home.Dir))
}

// probe writes some data, since a full disk still takes an empty file.
func probe(dir string) (written time.Time, err error) {
	file, err := os.CreateTemp(dir, ".probe")
	if err != nil {
		return written, err
	}
	defer os.Remove(file.Name())
	defer file.Close()
	if _, err := file.Write(make([]byte, 16<<10)); err != nil {
		return written, err
	}
	info, err := file.Stat()
	if err != nil {
		return written, err
	}
	return info.ModTime(), file.Sync()
}

// leftovers deletes the temporary files of writes that were killed. They may hold words that have since been erased.
func (c *checkup) leftovers(p project.Project) {
	config, _ := c.home.Config() // reported already
	folders := []string{c.home.Dir, config.NotesDir(), filepath.Dir(config.AgentsIndex())}
	if p.Exists() {
		folders = append(folders, filepath.Join(p.Root, project.MarkerDir), filepath.Join(p.Root, ".claude", "skills"), filepath.Join(p.Root, ".claude", "agents"))
	}
	removed := 0
	for _, folder := range folders {
		for _, path := range filesNamed(folder, safefile.IsUnfinished) {
			if info, err := os.Lstat(path); err == nil && c.probed.Sub(info.ModTime()) > longestWrite && !c.failed(Home, safefile.Remove(path)) {
				removed++
			}
		}
	}
	if removed > 0 {
		c.add(Home, Warning, lang.Msg("deleted the temporary files of writes that were cut short: %d", removed))
	}
}

// locksAreFree looks for a process that is stuck. A lock's file that nobody holds is harmless.
func (c *checkup) locksAreFree() bool {
	for _, path := range filesNamed(c.home.Dir, func(name string) bool { return strings.HasSuffix(name, ".lock") }) {
		if c.failed(Locks, safefile.LockedWithin(lockPatience, path, func() error { return nil })) {
			return false
		}
	}
	return true
}

// filesNamed passes over what it cannot enter: other checks say when that matters.
func filesNamed(folder string, wanted func(name string) bool) (paths []string) {
	_ = filepath.WalkDir(project.Resolve(folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && wanted(entry.Name()) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
