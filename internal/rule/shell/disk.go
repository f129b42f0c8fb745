package shell

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

const separator = string(filepath.Separator)

type kind uint8

const (
	missing kind = iota
	file
	folder
	symlink
)

// An entry is what lies at one path.
type entry struct {
	kind   kind
	target string // of a symlink
	text   content
	origin string // where it lies on the real disk, if it does
	moved  bool   // from its origin, and not copied
}

// A disk is the real one, seen through the changes that the line has made so far.
type disk struct {
	changed map[string]entry
	toward  map[string][]string // for each folder, the paths in it that are changed or lead to a change
	listed  map[string]bool     // the paths in toward
	real    map[string]entry
	pipes   []content
}

func (d *disk) put(path string, e entry) {
	if d.changed == nil {
		d.changed, d.toward, d.listed = map[string]entry{}, map[string][]string{}, map[string]bool{}
	}
	if d.changed[path].kind == folder || e.kind == missing && d.onDisk(path).kind == folder {
		for _, below := range d.changedUnder(path) {
			delete(d.changed, below)
		}
	}
	d.changed[path] = e
	for dir := filepath.Dir(path); dir != path && !d.listed[path]; path, dir = dir, filepath.Dir(dir) {
		d.toward[dir], d.listed[path] = append(d.toward[dir], path), true
	}
}

// changedUnder lists each folder before what it holds.
func (d *disk) changedUnder(dir string) []string {
	var paths []string
	for _, path := range d.toward[dir] {
		if _, changed := d.changed[path]; changed {
			paths = append(paths, path)
		}
		paths = append(paths, d.changedUnder(path)...)
	}
	return paths
}

// at looks at a path whose folders are resolved.
func (d *disk) at(path string) entry {
	for dir := path; len(d.changed) > 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		switch e, ok := d.changed[dir]; {
		case !ok:
		case dir == path:
			return e
		case e.kind == folder && e.origin != "":
			below := d.onDisk(e.origin + path[len(dir):])
			below.moved = e.moved
			return below
		default:
			return entry{}
		}
	}
	return d.onDisk(path)
}

func (d *disk) onDisk(path string) entry {
	e, seen := d.real[path]
	if seen {
		return e
	}
	switch info, err := os.Lstat(path); {
	case err != nil:
	case info.IsDir():
		e = entry{kind: folder, origin: path}
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a Windows junction is irregular
		if target, err := os.Readlink(path); err == nil {
			e = entry{kind: symlink, target: target}
			break
		}
		fallthrough
	default:
		e = entry{kind: file, origin: path, text: fromDisk(func() string { return readText(path) })}
	}
	if d.real == nil {
		d.real = map[string]entry{}
	}
	d.real[path] = e
	return e
}

func readText(path string) string {
	data, err := safefile.ReadAtMost(path, maxText)
	if err != nil {
		return Unknown
	}
	return text.FromUTF16(data)
}

// resolve follows every symlink of an absolute path, and reads .. after doing so, as the system does.
func (d *disk) resolve(path string) string {
	const mostLinks = 40
	at, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, separator)
		next := filepath.Join(at, name)
		e := d.at(next)
		if e.kind != symlink || links == mostLinks {
			at = next
			continue
		}
		links++
		target := filepath.FromSlash(e.target)
		if filepath.IsAbs(target) {
			at, target = splitRoot(target)
		}
		rest = target + separator + rest
	}
	return at
}

// resolveParent leaves the last name as it is, unless a slash follows it.
func (d *disk) resolveParent(path string) string {
	dir, name := filepath.Split(path)
	return filepath.Join(d.resolve(dir), name)
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + separator, path[len(volume):]
}

// names lists a resolved folder.
func (d *disk) names(dir string) []string {
	var names []string
	if e := d.at(dir); e.kind == folder && e.origin != "" {
		entries, _ := os.ReadDir(e.origin) // what cannot be listed, a shell cannot match either
		for _, entry := range entries {
			names = append(names, entry.Name())
		}
	}
	if len(d.changed) == 0 {
		return names
	}
	for _, path := range d.toward[dir] {
		if _, changed := d.changed[path]; changed {
			names = append(names, filepath.Base(path))
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		e, changed := d.changed[filepath.Join(dir, name)]
		return changed && e.kind == missing
	})
}

const pipePrefix = "/dev/fd/6"

// pipe names the output of <(…).
func (d *disk) pipe(out content) string {
	d.pipes = append(d.pipes, out)
	return pipePrefix + strconv.Itoa(len(d.pipes)-1)
}
