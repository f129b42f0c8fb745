package require

import (
	"cmp"
	"io/fs"
	"maps"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A forecast is how the files will stand when the line comes to a gate.
type forecast struct {
	tree              *Tree
	disk, index, head State
	tracked           map[string]bool
	skipped           map[string]toolcall.Text // what each file holds after a write that is not counted

	from, carried State // the command carries what differs between these two

	writer            *shell.Step // an earlier command that may have changed any file
	carriesUnforeseen bool        // the command may carry what the writer wrote
}

func (f *forecast) adviseSplit() lang.Message {
	return lang.Msg("`%s` may change files first, so give the rest of the line as a command of its own", text.VisibleLine(text.Clip(f.writer.String(), 80)))
}

// foresee plays the steps before the gate on the state of the files. runs are the commands that the requirement wants.
func (g *Gate) foresee(selected selection, runs []Run) (*forecast, error) {
	t := g.tree
	if t.checkout.InGit() && t.tracked == nil && purposeOf(g.line.Steps[g.at].Command) == publishes {
		go g.ends()
	}
	disk, err := t.now(selected)
	if err != nil {
		return nil, err
	}
	f := &forecast{tree: t, disk: disk, index: t.index.clone(), head: State{Head: disk.Head}.clone(), tracked: maps.Clone(t.tracked), skipped: map[string]toolcall.Text{}}
	gate, done := g.line.Steps[g.at], 0
	for i, step := range g.line.Steps[:g.at] {
		f.write(g, done, step.To, selected)
		done = max(done, step.To)
		if mayWrite(step, runs) {
			f.rewrite(&g.line.Steps[i], i)
		}
		if t.checkout.InGit() && step.Key() == "git" && t.concerns(step.Command) {
			f.stage(step.Command)
			f.carriesUnforeseen = f.carriesUnforeseen || f.writer != nil && purposeOf(gate.Command) == publishes && bringsCommits(step.Command, gate.Command)
		}
	}
	f.write(g, done, gate.From, selected)
	f.from, f.carried = f.disk, f.disk
	switch purpose := purposeOf(gate.Command); {
	case !t.checkout.InGit():
	case purpose == commits:
		f.from = f.head.clone()
		f.carriesUnforeseen = f.carriesUnforeseen || f.writer != nil && f.writer.Key() == "git" // as `git merge --squash` fills the index
		f.stage(gate.Command)
		f.carried = f.head
	case purpose == publishes:
		ends := g.ends()
		if f.from, f.carried = (State{Head: ends.base}), f.head; ends.tip != "" && ends.tip != disk.Head {
			f.carried = State{Head: ends.tip}
		}
		if ends.changes != nil {
			t.between[[2]string{ends.base, f.carried.Head}] = ends.changes
		}
	case runs == nil: // `run` is always due here, and need not know what has changed
		f.from = State{Head: g.ends().base}
	}
	return f, nil
}

// write applies some of the line's effects to the disk.
func (f *forecast) write(g *Gate, from, to int, selected selection) {
	for _, w := range f.tree.written(g.line.Effects, from, to, selected) {
		file, listed := f.disk.Files[w.path]
		if g.line.Effects[w.effect].Reverts {
			if f.tracked[w.path] {
				f.disk.Files[w.path] = f.index.Files[w.path]
			}
			continue
		}
		if g.sure && w.act != rule.Delete && g.line.MaySkip(w.effect, g.at) {
			f.skipped[w.path] = w.text
			continue
		}
		if w.act == rule.Change && f.holds(w) {
			continue
		}
		if !listed && w.act != rule.Create {
			file.Committed = "committed:" + w.path
			f.tree.texts[file.Committed], f.tracked[w.path] = toolcall.OnDisk(f.tree.abs(w.path)), true
		}
		if file.ID = ""; w.act != rule.Delete {
			file.ID = "effect " + strconv.Itoa(w.effect) + ":" + w.path
			f.tree.texts[file.ID] = w.text
		}
		f.disk.Files[w.path] = file
	}
}

// holds reports whether a file already has the text that a write gives it, as with `touch`, or a `sed` that finds nothing.
func (f *forecast) holds(w write) bool {
	current, skipped := f.skipped[w.path]
	if !skipped {
		current = f.tree.texts[f.disk.Files[w.path].ID]
	}
	if current == nil {
		current = toolcall.OnDisk(f.tree.abs(w.path))
	}
	after, err := w.text()
	if err != nil {
		return false
	}
	before, err := current()
	return err == nil && before == after
}

// rewrite notes that a step may have changed any file, so that what was staged before it is not what is on disk after it.
func (f *forecast) rewrite(step *shell.Step, at int) {
	f.writer = step
	for path, file := range f.disk.Files {
		if file.ID != "" && file.ID != file.Committed {
			id := "step " + strconv.Itoa(at) + ":" + path
			f.tree.texts[id], file.ID = f.tree.texts[file.ID], id
			f.disk.Files[path] = file
		}
	}
}

// A write is what one effect of a line does to one file of the project.
type write struct {
	effect int
	path   string
	act    rule.When
	text   toolcall.Text
}

// written lists what a range of effects does to the selected files, without those that git ignores.
func (t *Tree) written(effects []shell.Effect, from, to int, selected selection) []write {
	var writes []write
	var paths []string
	for i := from; i < to; i++ {
		e := effects[i]
		if e.Act == rule.Read {
			continue
		}
		for _, file := range filesOf(e) {
			if path, ok := t.project.Rel(file); ok && selected(path) && strings.HasPrefix(path, t.under) && !strings.HasPrefix(path, t.under+".git/") {
				writes, paths = append(writes, write{i, path, e.Act, toolcall.Foreseen(e)}), append(paths, path)
			}
		}
	}
	if !t.checkout.InGit() {
		return writes
	}
	ignored := t.ignored(paths)
	return slices.DeleteFunc(writes, func(w write) bool { return slices.Contains(ignored, w.path) })
}

// filesOf lists the files that an effect is on. Of a large folder it lists only the first.
func filesOf(e shell.Effect) []string {
	if !e.Folder {
		return []string{e.Path}
	}
	const most = 1000
	var files []string
	source := cmp.Or(e.From, e.Path)
	_ = filepath.WalkDir(source, func(file string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files = append(files, e.Path+file[len(source):])
		}
		if len(files) >= most {
			return filepath.SkipAll
		}
		return nil
	})
	return files
}
