package sim

import (
	"path/filepath"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
)

// A Transfer says how a program such as cp or mv places a file.
type Transfer struct {
	Moves      bool
	Folders    bool
	KeepsOld   bool // what is there already stays
	IntoFolder bool // the destination is a folder, whether or not it exists
	OntoName   bool // the destination is the new name, even if it is a folder
}

// DestinationOf returns the absolute path that a source ends up at, or "" if it is not known.
func (sh *Shell) DestinationOf(source, destination string, t Transfer) string {
	named := sh.AbsTarget(destination)
	if named == "" || t.OntoName {
		return named
	}
	found := sh.Disk.At(sh.Disk.Resolve(named)).Kind
	if t.IntoFolder || found == Folder || strings.HasSuffix(destination, "/") && !sh.IsFolder(source) {
		return sh.AbsTarget(named + Separator + filepath.Base(source))
	}
	return named
}

// IsFolder reports whether a name leads to a folder.
func (sh *Shell) IsFolder(name string) bool { return sh.KindOf(name) == Folder }

// KindOf returns the kind of thing that a name leads to, following symlinks.
func (sh *Shell) KindOf(name string) Kind {
	if named := sh.Abs(name); named != "" {
		return sh.Disk.At(sh.Disk.Resolve(named)).Kind
	}
	return Missing
}

// Transfer copies or moves one source to a destination.
func (sh *Shell) Transfer(source, destination string, t Transfer) {
	from, e := sh.source(source, t)
	if IsUnmatchedGlob(source, e) || e.Kind == Folder && !t.Folders {
		return
	}
	if e.Kind == Missing {
		e = Entry{Kind: File, Text: UnknownText()} // an earlier program may have made it
	}
	named := sh.DestinationOf(source, destination, t)
	if named == "" {
		sh.MarkUnforeseen()
	} else if !isDevice(named) && !sh.placeAtDestination(from, named, e, t) {
		return
	}
	if t.Moves {
		// A file that the line wrote and then moved is judged at its new path.
		for _, i := range sh.written[from] {
			sh.Script.Effects[i].After = UnknownText()
		}
		sh.Remove(strings.TrimSuffix(source, "/"), true)
	}
}

// source finds the entry that is copied or moved. A move takes a symlink itself, and not its target.
func (sh *Shell) source(name string, t Transfer) (string, Entry) {
	named := sh.Abs(name)
	switch {
	case named == "":
		return "", Entry{}
	case isDevice(name):
		return "", Entry{Kind: File, Text: sh.Read(name, UnknownText())}
	case t.Moves:
		path := sh.Disk.ResolveParent(strings.TrimSuffix(named, Separator))
		e := sh.Disk.At(path)
		e.Moved = e.Moved || e.Origin == path
		return path, e
	}
	sh.Read(name, Content{})
	path := sh.Disk.Resolve(named)
	e := sh.Disk.At(path)
	e.Moved = false
	return path, e
}

// placeAtDestination puts a source's entry at its destination, and reports whether it did.
func (sh *Shell) placeAtDestination(from, named string, e Entry, t Transfer) bool {
	path := sh.Disk.Resolve(named)
	if t.Moves {
		path = sh.Disk.ResolveParent(named)
	}
	old := sh.Disk.At(path)
	if path == from || t.KeepsOld && old.Kind == File || old.Kind == Folder && e.Kind != Folder {
		return false
	}
	if e.Kind != Folder {
		sh.Place(path, named, e)
		return true
	}
	madeHere := sh.Disk.changedUnder(from)
	switch {
	case e.Origin == "":
		sh.makeFolders(path)
	case old.Kind == Folder: // the two are merged, and what was there stays
		sh.Emit(Effect{Act: rule.Create, Path: path, Named: named, Folder: true, From: e.Origin, Moved: e.Moved, After: UnknownText()})
	default:
		sh.Place(path, named, e)
	}
	for _, below := range madeHere {
		if child := sh.Disk.Changed[below]; child.Kind == File || child.Kind == Symlink {
			sh.Place(path+below[len(from):], named+below[len(from):], child)
		}
	}
	return true
}

// Link creates a symlink, so that a later write through it is followed.
func (sh *Shell) Link(named, target string) {
	if named == "" || !scan.IsKnown(target) {
		sh.MarkUnforeseen()
	}
	if named != "" {
		sh.Place(sh.Disk.ResolveParent(named), named, Entry{Kind: Symlink, Target: target})
	}
}
