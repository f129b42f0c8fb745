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
	"ringi/internal/host/clients"
)

// longestWrite is the age after which a temporary file is taken to be abandoned.
const longestWrite = 10 * time.Minute

func (e *examination) homeFolder() {
	info, err := os.Stat(e.home.Dir)
	if errors.Is(err, fs.ErrNotExist) {
		e.add(Home, OK, lang.Msg("%s will be made when it is first needed", e.home.Dir))
		return
	}
	if e.failed(Home, err) {
		return
	}
	if e.probeTime, err = probe(e.home.Dir); err != nil {
		e.add(Home, Problem, lang.Msg("what is approved still holds, but nothing new can be recorded: %s", safefile.WriteError(e.home.Dir, err)))
		return
	}
	if runtime.GOOS != "windows" && info.Mode().Perm()&0o077 != 0 {
		e.add(Home, Warning, lang.Msg("other users can read %s", e.home.Dir).WithHint("run chmod 700 on it"))
		return
	}
	e.add(Home, OK, lang.Msg("%s", e.home.Dir))
}

// probe tests that dir is writable. It writes some data, because a full disk still accepts an empty file.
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

// deleteTemporaryFiles removes what interrupted writes left behind, which may hold text that has since been
// erased.
func (e *examination) deleteTemporaryFiles(p project.Project) {
	config, _ := e.home.Config() // reported already
	folders := []string{e.home.Dir, config.NotesDir(), filepath.Dir(config.AgentsIndex())}
	if p.Exists() {
		generated := clients.Default().ProjectFolders().In(p.Root)
		folders = append(folders, filepath.Join(p.Root, project.MarkerDir), generated.Skills, generated.Agents)
	}
	removed := 0
	for _, folder := range folders {
		for _, path := range filesNamed(folder, safefile.IsUnfinished) {
			if info, err := os.Lstat(path); err == nil && e.probeTime.Sub(info.ModTime()) > longestWrite && !e.failed(Home, safefile.Remove(path)) {
				removed++
			}
		}
	}
	if removed > 0 {
		e.add(Home, Warning, lang.Msg("deleted the temporary files of interrupted writes: %d", removed))
	}
}

// locksAreFree reports a lock that a stuck process holds. A lock file that nobody holds is harmless.
func (e *examination) locksAreFree() bool {
	for _, path := range filesNamed(e.home.Dir, func(name string) bool { return strings.HasSuffix(name, ".lock") }) {
		if e.failed(Locks, safefile.LockedWithin(e.lockTimeout, path, func() error { return nil })) {
			return false
		}
	}
	return true
}

// filesNamed lists the matching files under a folder. It skips folders that it cannot read, which other checks
// report.
func filesNamed(folder string, wanted func(name string) bool) (paths []string) {
	_ = filepath.WalkDir(project.Resolve(folder), func(path string, entry fs.DirEntry, err error) error {
		if err == nil && entry.Type().IsRegular() && wanted(entry.Name()) {
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
