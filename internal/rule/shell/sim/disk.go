package sim

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/rule/shell/scan"
)

// Separator separates the folders of a path on this system.
const Separator = string(filepath.Separator)

// A Kind says what a path names.
type Kind uint8

// The kinds of thing that a path can name.
const (
	Missing Kind = iota
	File
	Folder
	Symlink
)

// An Entry is the file, folder or symlink at one path.
type Entry struct {
	Kind   Kind
	Target string // of a symlink
	Text   Content
	Origin string // its path on the real disk, if it has one
	Moved  bool   // it was moved from Origin, and not copied
}

// A Disk is a view of the real disk with the changes that the command line has made so far.
type Disk struct {
	Changed  map[string]Entry
	children map[string][]string // for each folder, the paths in it that are changed or lead to a change
	isChild  map[string]bool     // the paths that children lists
	cache    map[string]Entry
	pipes    []Content
}

func (d *Disk) put(path string, e Entry) {
	if d.Changed == nil {
		d.Changed, d.children, d.isChild = map[string]Entry{}, map[string][]string{}, map[string]bool{}
	}
	if d.Changed[path].Kind == Folder || e.Kind == Missing && d.onDisk(path).Kind == Folder {
		for _, below := range d.changedUnder(path) {
			delete(d.Changed, below)
		}
	}
	d.Changed[path] = e
	for dir := filepath.Dir(path); dir != path && !d.isChild[path]; path, dir = dir, filepath.Dir(dir) {
		d.children[dir], d.isChild[path] = append(d.children[dir], path), true
	}
}

// changedUnder lists the changed paths under dir, each folder before its contents.
func (d *Disk) changedUnder(dir string) []string {
	var paths []string
	for _, path := range d.children[dir] {
		if _, changed := d.Changed[path]; changed {
			paths = append(paths, path)
		}
		paths = append(paths, d.changedUnder(path)...)
	}
	return paths
}

// At returns the entry at a path whose folders have been resolved.
func (d *Disk) At(path string) Entry {
	for dir := path; len(d.Changed) > 0 && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		switch e, ok := d.Changed[dir]; {
		case !ok:
		case dir == path:
			return e
		case e.Kind == Folder && e.Origin != "":
			below := d.onDisk(e.Origin + path[len(dir):])
			below.Moved = e.Moved
			return below
		default:
			return Entry{}
		}
	}
	return d.onDisk(path)
}

func (d *Disk) onDisk(path string) Entry {
	e, seen := d.cache[path]
	if seen {
		return e
	}
	switch info, err := os.Lstat(path); {
	case err != nil:
	case info.IsDir():
		e = Entry{Kind: Folder, Origin: path}
	case info.Mode()&(fs.ModeSymlink|fs.ModeIrregular) != 0: // a Windows junction is irregular
		if target, err := os.Readlink(path); err == nil {
			e = Entry{Kind: Symlink, Target: target}
			break
		}
		fallthrough
	default:
		e = Entry{Kind: File, Origin: path, Text: fromDisk(func() string { return readText(path) })}
	}
	if d.cache == nil {
		d.cache = map[string]Entry{}
	}
	d.cache[path] = e
	return e
}

func readText(path string) string {
	data, err := safefile.ReadAtMost(path, MaxText)
	if err != nil {
		return scan.Unknown
	}
	return text.FromUTF16(data)
}

// Resolve follows every symlink of an absolute path, and reads .. after doing so, as the system does.
func (d *Disk) Resolve(path string) string {
	const mostLinks = 40
	at, rest := splitRoot(path)
	for links := 0; rest != ""; {
		var name string
		name, rest, _ = strings.Cut(rest, Separator)
		next := filepath.Join(at, name)
		e := d.At(next)
		if e.Kind != Symlink || links == mostLinks {
			at = next
			continue
		}
		links++
		target := filepath.FromSlash(e.Target)
		if filepath.IsAbs(target) {
			at, target = splitRoot(target)
		}
		rest = target + Separator + rest
	}
	return at
}

// ResolveParent resolves every part of a path but the last. With a trailing slash it resolves that too.
func (d *Disk) ResolveParent(path string) string {
	dir, name := filepath.Split(path)
	return filepath.Join(d.Resolve(dir), name)
}

func splitRoot(path string) (root, rest string) {
	volume := filepath.VolumeName(path)
	return volume + Separator, path[len(volume):]
}

// Names lists the entries of a resolved folder.
func (d *Disk) Names(dir string) []string {
	var names []string
	if e := d.At(dir); e.Kind == Folder && e.Origin != "" {
		entries, _ := os.ReadDir(e.Origin) // a shell cannot match names in an unreadable folder either
		for _, Entry := range entries {
			names = append(names, Entry.Name())
		}
	}
	if len(d.Changed) == 0 {
		return names
	}
	for _, path := range d.children[dir] {
		if _, changed := d.Changed[path]; changed {
			names = append(names, filepath.Base(path))
		}
	}
	slices.Sort(names)
	return slices.DeleteFunc(slices.Compact(names), func(name string) bool {
		e, changed := d.Changed[filepath.Join(dir, name)]
		return changed && e.Kind == Missing
	})
}

// Subfolders lists the folders in a resolved folder, and with links the symlinks to folders too.
func (d *Disk) Subfolders(dir string, links bool) []string {
	var names []string
	if e := d.At(dir); e.Origin == dir && len(d.children[dir]) == 0 && !links {
		// The listing tells each name's kind, which saves a system call for each file.
		entries, _ := os.ReadDir(dir) // as in Names
		for _, entry := range entries {
			if entry.IsDir() {
				names = append(names, entry.Name())
			}
		}
		return names
	}
	return slices.DeleteFunc(d.Names(dir), func(name string) bool {
		path := filepath.Join(dir, name)
		if links {
			path = d.Resolve(path)
		}
		return d.At(path).Kind != Folder
	})
}

const pipePrefix = "/dev/fd/6"

// Pipe stores the output of a <(…), and returns a path from which it can be read.
func (d *Disk) Pipe(out Content) string {
	d.pipes = append(d.pipes, out)
	return pipePrefix + strconv.Itoa(len(d.pipes)-1)
}
