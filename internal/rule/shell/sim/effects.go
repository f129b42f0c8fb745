package sim

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/scan"
)

// Emit records an effect on a file.
func (sh *Shell) Emit(e Effect) {
	sh.Spend(Words, 1)
	if !scan.IsKnown(e.Path) { // it lies behind a link whose target is not known
		sh.MarkUnforeseen()
		return
	}
	if e.Act&(rule.Read|rule.Delete) != 0 {
		e.After = UnknownText()
	}
	e.Named, e.Switches = filepath.Clean(e.Named), sh.Switches
	sh.Script.Effects = append(sh.Script.Effects, e)
}

// IsUnmatchedGlob reports whether name is a glob that matched nothing, which the shell passes on unchanged.
func IsUnmatchedGlob(name string, e Entry) bool {
	return e.Kind == Missing && strings.ContainsAny(name, "*?")
}

// Read records that a file is read, and returns its text.
func (sh *Shell) Read(name string, stdin Content) Content {
	if number, ok := strings.CutPrefix(name, pipePrefix); ok {
		if i, err := strconv.Atoi(number); err == nil && i >= 0 && i < len(sh.Disk.pipes) {
			return sh.Disk.pipes[i]
		}
	}
	named := sh.Abs(name)
	switch {
	case name == "-" || name == "/dev/stdin":
		return stdin
	case name == "/dev/null":
		return Content{}
	case named == "" || isDevice(name):
		return UnknownText()
	}
	path := sh.Disk.Resolve(named)
	e := sh.Disk.At(path)
	if !IsUnmatchedGlob(name, e) {
		sh.Emit(Effect{Act: rule.Read, Path: path, Named: named, Folder: e.Kind == Folder})
	}
	if e.Kind != File {
		return UnknownText()
	}
	e.Text.File = name
	return e.Text
}

// Search records that files or whole folders are read, and returns the text of the files. For picks, see [Effect].
func (sh *Shell) Search(names, picks []string) Content {
	before, texts := len(sh.Script.Effects), make([]Content, len(names))
	for i, name := range names {
		texts[i] = sh.Read(name, Content{})
	}
	if slices.ContainsFunc(picks, func(glob string) bool { return !scan.IsKnown(glob) }) {
		return Concat(texts...)
	}
	for i := before; i < len(sh.Script.Effects); i++ {
		sh.Script.Effects[i].Picks = picks
	}
	return Concat(texts...)
}

// ReadWhole is [Shell.Search] for a command that takes each file, as an upload does.
func (sh *Shell) ReadWhole(names, picks []string) {
	before := len(sh.Script.Effects)
	sh.Search(names, picks)
	for i := before; i < len(sh.Script.Effects); i++ {
		sh.Script.Effects[i].Whole = true
	}
}

// WithoutShowing runs read, and marks the reads that it records as [Effect.Unshown].
func (sh *Shell) WithoutShowing(read func()) {
	before := len(sh.Script.Effects)
	read()
	for i := before; i < len(sh.Script.Effects); i++ {
		sh.Script.Effects[i].Unshown = true
	}
}

// ReadAll reads files one after another, or stdin if there are none. It skips folders, as `cat *` does.
func (sh *Shell) ReadAll(names []string, stdin Content) Content {
	if len(names) == 0 {
		return stdin
	}
	texts := make([]Content, len(names))
	for i, name := range names {
		if texts[i] = UnknownText(); name == "-" || !sh.IsFolder(name) {
			texts[i] = sh.Read(name, stdin)
		}
	}
	return Concat(texts...)
}

// Write replaces the text of the file at an absolute path, or appends to it.
func (sh *Shell) Write(named string, text Content, appends bool) {
	sh.Edit(named, func(old Content) Content {
		if appends {
			return Concat(old, text)
		}
		return text
	})
}

// Edit changes the file at an absolute path, through any symlink.
func (sh *Shell) Edit(named string, change func(old Content) Content) {
	if named == "" {
		sh.MarkUnforeseen()
	}
	if named == "" || isDevice(named) {
		return
	}
	path := sh.Disk.Resolve(named)
	if e := sh.Disk.At(path); e.Kind != Folder {
		e.Kind, e.Text = File, change(e.Text)
		sh.Place(path, named, e)
	}
}

// Place puts an entry at a resolved path, and records the effect. named is the path as the command spelled it.
func (sh *Shell) Place(path, named string, e Entry) {
	sh.makeFolders(filepath.Dir(path))
	sh.Disk.put(path, e)
	effect := Effect{Act: rule.Change, Path: path, Named: named, Folder: e.Kind == Folder, After: UnknownText()}
	if sh.Disk.onDisk(path).Kind == Missing || e.Kind == Folder {
		effect.Act = rule.Create
	}
	if e.Origin != path {
		effect.From, effect.Moved = e.Origin, e.Moved && e.Origin != ""
	}
	if e.Kind == Symlink && scan.IsKnown(e.Target) {
		effect.LinksTo = sh.Disk.Resolve(path)
	}
	if e.Kind == File {
		effect.After = e.Text
		sh.Script.Unforeseen = sh.Script.Unforeseen || e.Text.HasUnknown
	}
	if sh.written == nil {
		sh.written = map[string][]int{}
	}
	// After a few writes to one file, only its last text is kept, so that the time stays linear.
	const maxVersions = 8
	if versions := sh.written[path]; len(versions) >= maxVersions && !effect.Folder {
		sh.Script.Effects[versions[len(versions)-1]].After = effect.After
		return
	}
	if scan.IsKnown(path) {
		sh.written[path] = append(sh.written[path], len(sh.Script.Effects))
	}
	sh.Emit(effect)
}

func (sh *Shell) makeFolders(path string) {
	if path != filepath.Dir(path) && sh.Disk.At(path).Kind == Missing {
		sh.makeFolders(filepath.Dir(path))
		sh.Disk.put(path, Entry{Kind: Folder})
	}
}

// Remove deletes a file, or a folder if folders is true.
func (sh *Shell) Remove(name string, folders bool) {
	named := sh.AbsTarget(name)
	if named == "" {
		sh.MarkUnforeseen()
		return
	}
	path := sh.Disk.ResolveParent(named)
	e := sh.Disk.At(path)
	if e.Kind == Folder && !folders || IsUnmatchedGlob(name, e) || isDevice(name) {
		return
	}
	_, madeHere := sh.Disk.Changed[path]
	if !madeHere || sh.Disk.onDisk(path).Kind != Missing {
		sh.Emit(Effect{Act: rule.Delete, Path: path, Named: named, Folder: e.Kind == Folder})
	}
	sh.Disk.put(path, Entry{})
}

// Mkdir creates folders, with their parents.
func (sh *Shell) Mkdir(names []string) {
	for _, name := range names {
		if named := sh.Abs(name); named != "" {
			sh.makeFolders(sh.Disk.Resolve(named))
		}
	}
}
