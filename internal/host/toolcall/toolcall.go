// Package toolcall works out the effects of a decoded tool call: the commands that it runs,
// the files that it reads and writes, with their text before and after, and the text that it sends.
//
// It links the shell parser. A hook that needs only what [host.Call] holds does not import it.
package toolcall

import (
	"cmp"
	"slices"
	"sync"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// An Analysis is a tool call together with its effects.
type Analysis struct {
	host.Call
	Cwd string

	Script shell.Script // of a tool that runs commands
	Files  []File       // those of the tool, or of its commands

	// Proof works out which of the commands surely succeed. It is set with Script, and reads the line again when first called.
	Proof func() shell.Proof
}

// Outline is a call whose effects are not worked out. That is enough for [Analysis.Identity] and [Analysis.Summary].
func Outline(call host.Call, cwd string) Analysis { return Analysis{Call: call, Cwd: Native(cwd)} }

// Read works out the effects of a call. With an error, it still returns those that it found.
func Read(h home.Home, call host.Call, cwd string) (Analysis, error) {
	c := Outline(call, cwd)
	for _, access := range call.Accesses {
		c.addAccess(h, access)
	}
	if call.Runs() {
		return c.running(h)
	}
	return c, nil
}

// Command works out the effects of a line that Bash runs.
func Command(h home.Home, line, cwd string) (Analysis, error) {
	return Read(h, host.ShellCall(line), cwd)
}

// Script parses the command line of a call that starts in a folder.
func Script(h home.Home, command host.Command, dir string) (shell.Script, error) {
	return shell.Parse(dialectOf(command), command.Line, dir, h)
}

// Prove works out what is sure about the command line of a call that starts in a folder.
func Prove(h home.Home, command host.Command, dir string) shell.Proof {
	return shell.Prove(dialectOf(command), command.Line, dir, h)
}

func dialectOf(command host.Command) shell.Dialect {
	if command.Shell == host.PowerShell {
		return shell.PowerShell
	}
	return shell.Bash
}

// running adds the commands of the call's line, and the files that they act on.
func (c Analysis) running(h home.Home) (Analysis, error) {
	script, err := Script(h, c.Command, c.Cwd)
	c.Script = script
	c.Proof = sync.OnceValue(func() shell.Proof { return Prove(h, c.Command, c.Cwd) })
	moved, last := map[string]bool{}, map[string]int{}
	for i, effect := range script.Effects {
		if effect.Act != rule.Read {
			last[effect.Path] = i
		}
		if effect.Moved && effect.From != "" {
			moved[effect.From] = true
		}
	}
	for i, effect := range script.Effects {
		c.Files = append(c.Files, File{
			Act: effect.Act, Path: effect.Path, Named: effect.Named, Folder: effect.Folder, From: effect.From, LinksTo: effect.LinksTo,
			Picks: effect.Picks, Whole: effect.Whole, Unshown: effect.Unshown, Reverts: effect.Reverts,
			Switches: effect.Switches, MadeOnlyBy: c.madeOnlyBy(i),
			Moved:   effect.Moved || effect.Act == rule.Delete && moved[effect.Path],
			Before:  OnDisk(effect.Path),
			After:   Foreseen(effect),
			Interim: last[effect.Path] > i,
		})
	}
	c.addPatches(h)
	return c, cmp.Or(err, c.checkOpenShell())
}

// Foreseen is the text that a command gives a file, or [ErrUnknown].
func Foreseen(effect shell.Effect) Text {
	return once(func() (string, error) {
		if text, known := effect.Text(); known {
			return text, nil
		}
		return "", ErrUnknown
	})
}

// filesOf is what one operation of a file tool does. A move is a deletion and a write.
func (c Analysis) filesOf(h home.Home, access host.Access) []File {
	file := c.locate(h, access.Path, access.MaybeRemote)
	var files []File
	switch access.Operation {
	case host.Read:
		file.Act, file.Folder, file.Picks, file.Whole = rule.Read, safefile.IsFolder(file.Path), access.Globs, access.Whole
		files = []File{file}
	case host.Write:
		files = []File{file.written(Given(access.Content))}
	case host.Edit:
		files = []File{file.edited(access.Replacements)}
	case host.EditCell:
		files = []File{file.cellEdited(access.Cell)}
	case host.Move:
		to := c.locate(h, access.To, access.MaybeRemote)
		file.Act, file.Moved, file.Folder = rule.Delete, true, safefile.IsFolder(file.Path)
		to.From, to.Moved, to.Folder = file.Path, true, file.Folder
		files = []File{file, to.written(OnDisk(file.Path))}
	case host.Insert:
		before := OnDisk(file.Path)
		files = []File{file.written(once(func() (string, error) {
			old, err := before()
			return old + "\n" + access.Content, err
		}))}
	case host.Modify:
		file.Folder = safefile.IsFolder(file.Path)
		files = []File{file.written(func() (string, error) { return "", ErrUnknown })}
	case host.Delete:
		file.Act, file.Folder = rule.Delete, safefile.IsFolder(file.Path)
		files = []File{file}
	case host.Rewrite:
		files = c.rewritten(file, c.locate(h, access.To, false), access.Rewrite)
	case host.List: // no rule is about the names in a folder
	}
	return slices.DeleteFunc(files, func(f File) bool { return f.Path == "" })
}
