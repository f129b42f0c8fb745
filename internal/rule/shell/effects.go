package shell

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule"
)

func (sc *scope) emit(e Effect) {
	sc.spend(Words, 1)
	if !known(e.Path) { // it lies behind a link whose target is not known
		sc.unforeseen()
		return
	}
	if e.Act&(rule.Read|rule.Delete) != 0 {
		e.after = unknownText()
	}
	e.Named = filepath.Clean(e.Named)
	sc.script.Effects = append(sc.script.Effects, e)
}

// unmatched reports whether a name is a glob that the shell left as it was.
func unmatched(name string, e entry) bool {
	return e.kind == missing && strings.ContainsAny(name, "*?")
}

// read notes that a file is read, and gives its text.
func (sc *scope) read(name string, stdin content) content {
	if number, ok := strings.CutPrefix(name, pipePrefix); ok {
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(sc.disk.pipes) {
			return sc.disk.pipes[i]
		}
	}
	named := sc.abs(name)
	switch {
	case name == "-" || name == "/dev/stdin":
		return stdin
	case name == "/dev/null":
		return content{}
	case named == "" || isDevice(name):
		return unknownText()
	}
	path := sc.disk.resolve(named)
	e := sc.disk.at(path)
	if !unmatched(name, e) {
		sc.emit(Effect{Act: rule.Read, Path: path, Named: named, Folder: e.kind == folder})
	}
	if e.kind != file {
		return unknownText()
	}
	return e.text
}

// search reads files and whole folders. picks are those of [Effect].
func (sc *scope) search(names, picks []string) {
	before := len(sc.script.Effects)
	for _, name := range names {
		sc.read(name, content{})
	}
	if slices.ContainsFunc(picks, func(glob string) bool { return !known(glob) }) {
		return
	}
	for i := before; i < len(sc.script.Effects); i++ {
		sc.script.Effects[i].Picks = picks
	}
}

// readAll reads files one after another, or stdin if there are none. A folder, as in `cat *`, gives nothing away.
func (sc *scope) readAll(names []string, stdin content) content {
	if len(names) == 0 {
		return stdin
	}
	texts := make([]content, len(names))
	for i, name := range names {
		if texts[i] = unknownText(); name == "-" || !sc.isFolder(name) {
			texts[i] = sc.read(name, stdin)
		}
	}
	return concat(texts...)
}

// write gives the file at an absolute path a new text, or more of it.
func (sc *scope) write(named string, text content, appends bool) {
	sc.edit(named, func(old content) content {
		if appends {
			return concat(old, text)
		}
		return text
	})
}

// edit changes the file at an absolute path, through any symlink.
func (sc *scope) edit(named string, change func(old content) content) {
	if named == "" {
		sc.unforeseen()
	}
	if named == "" || isDevice(named) {
		return
	}
	path := sc.disk.resolve(named)
	if e := sc.disk.at(path); e.kind != folder {
		e.kind, e.text = file, change(e.text)
		sc.place(path, named, e)
	}
}

// place puts an entry at a resolved path.
func (sc *scope) place(path, named string, e entry) {
	sc.makeFolders(filepath.Dir(path))
	sc.disk.put(path, e)
	effect := Effect{Act: rule.Change, Path: path, Named: named, Folder: e.kind == folder, after: unknownText()}
	if sc.disk.onDisk(path).kind == missing || e.kind == folder {
		effect.Act = rule.Create
	}
	if e.origin != path {
		effect.From, effect.Moved = e.origin, e.moved && e.origin != ""
	}
	if e.kind == symlink && known(e.target) {
		effect.LinksTo = sc.disk.resolve(path)
	}
	if e.kind == file {
		effect.after = e.text
		sc.script.Unforeseen = sc.script.Unforeseen || e.text.vague
	}
	if sc.written == nil {
		sc.written = map[string][]int{}
	}
	// A file that is built line by line is judged once, so that the time stays linear.
	const mostDrafts = 8
	if drafts := sc.written[path]; len(drafts) >= mostDrafts && !effect.Folder {
		sc.script.Effects[drafts[len(drafts)-1]].after = effect.after
		return
	}
	if known(path) {
		sc.written[path] = append(sc.written[path], len(sc.script.Effects))
	}
	sc.emit(effect)
}

func (sc *scope) makeFolders(path string) {
	if path != filepath.Dir(path) && sc.disk.at(path).kind == missing {
		sc.makeFolders(filepath.Dir(path))
		sc.disk.put(path, entry{kind: folder})
	}
}

// remove deletes a name. A folder goes only if folders may.
func (sc *scope) remove(name string, folders bool) {
	named := sc.aim(name)
	if named == "" {
		sc.unforeseen()
		return
	}
	path := sc.disk.resolveParent(named)
	e := sc.disk.at(path)
	if e.kind == folder && !folders || unmatched(name, e) || isDevice(name) {
		return
	}
	_, madeHere := sc.disk.changed[path]
	if !madeHere || sc.disk.onDisk(path).kind != missing {
		sc.emit(Effect{Act: rule.Delete, Path: path, Named: named, Folder: e.kind == folder})
	}
	sc.disk.put(path, entry{})
}
