package shell

import (
	"path/filepath"
	"strings"

	"ringi/internal/rule"
)

// A transfer says how cp, mv and their kin place a file.
type transfer struct {
	moves      bool
	folders    bool
	keepsOld   bool // what is there already stays
	intoFolder bool // the destination is a folder, whether or not it exists
	ontoName   bool // the destination is the new name, even if it is a folder
}

// destinationOf is the absolute name that a source gets, or "".
func (sc *scope) destinationOf(source, destination string, t transfer) string {
	named := sc.aim(destination)
	if named == "" || t.ontoName {
		return named
	}
	found := sc.disk.at(sc.disk.resolve(named)).kind
	if t.intoFolder || found == folder || strings.HasSuffix(destination, "/") && !sc.isFolder(source) {
		return sc.aim(named + separator + filepath.Base(source))
	}
	return named
}

func (sc *scope) isFolder(name string) bool { return sc.kindOf(name) == folder }

// kindOf is what a name leads to, through any symlink.
func (sc *scope) kindOf(name string) kind {
	if named := sc.abs(name); named != "" {
		return sc.disk.at(sc.disk.resolve(named)).kind
	}
	return missing
}

func (sc *scope) transfer(source, destination string, t transfer) {
	from, e := sc.source(source, t)
	if unmatched(source, e) || e.kind == folder && !t.folders {
		return
	}
	if e.kind == missing {
		e = entry{kind: file, text: unknownText()} // an earlier program may have made it
	}
	named := sc.destinationOf(source, destination, t)
	if named == "" {
		sc.unforeseen()
	} else if !isDevice(named) && !sc.arrive(from, named, e, t) {
		return
	}
	if t.moves {
		// A draft that is moved is judged where it ends up.
		for _, i := range sc.written[from] {
			sc.script.Effects[i].after = unknownText()
		}
		sc.remove(strings.TrimSuffix(source, "/"), true)
	}
}

// source finds what is copied or moved. A move takes a symlink itself.
func (sc *scope) source(name string, t transfer) (string, entry) {
	named := sc.abs(name)
	switch {
	case named == "":
		return "", entry{}
	case isDevice(name):
		return "", entry{kind: file, text: sc.read(name, unknownText())}
	case t.moves:
		path := sc.disk.resolveParent(strings.TrimSuffix(named, separator))
		e := sc.disk.at(path)
		e.moved = e.moved || e.origin == path
		return path, e
	}
	sc.read(name, content{})
	path := sc.disk.resolve(named)
	e := sc.disk.at(path)
	e.moved = false
	return path, e
}

// arrive puts a source's entry at its destination, and reports whether it did.
func (sc *scope) arrive(from, named string, e entry, t transfer) bool {
	path := sc.disk.resolve(named)
	if t.moves {
		path = sc.disk.resolveParent(named)
	}
	old := sc.disk.at(path)
	if path == from || t.keepsOld && old.kind == file || old.kind == folder && e.kind != folder {
		return false
	}
	if e.kind != folder {
		sc.place(path, named, e)
		return true
	}
	madeHere := sc.disk.changedUnder(from)
	switch {
	case e.origin == "":
		sc.makeFolders(path)
	case old.kind == folder: // the two are merged, and what was there stays
		sc.emit(Effect{Act: rule.Create, Path: path, Named: named, Folder: true, From: e.origin, Moved: e.moved, after: unknownText()})
	default:
		sc.place(path, named, e)
	}
	for _, below := range madeHere {
		if child := sc.disk.changed[below]; child.kind == file || child.kind == symlink {
			sc.place(path+below[len(from):], named+below[len(from):], child)
		}
	}
	return true
}

// link makes a name lead to a target, so that a later write through it is followed.
func (sc *scope) link(named, target string) {
	if named == "" || !known(target) {
		sc.unforeseen()
	}
	if named != "" {
		sc.place(sc.disk.resolveParent(named), named, entry{kind: symlink, target: target})
	}
}
