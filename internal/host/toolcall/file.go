package toolcall

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"sync"
	"syscall"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell/sim"
)

// MaxFileSize is the most bytes of one file whose content is judged.
const MaxFileSize = 8 << 20

// ErrUnknown says that a file's new text cannot be known without running the command.
var ErrUnknown = errors.New("the text cannot be foreseen")

// A File is one thing that a call does to a file, or to all that is in a folder.
type File struct {
	Act    rule.When // exactly one of Create, Change, Delete and Read
	Path   string    // absolute, with symlinks followed as the act follows them
	Named  string    // absolute, as the call spelled it
	Folder bool

	From  string // what is copied or moved here
	Moved bool   // also set on the Delete of a file that is moved away

	LinksTo string // the target, if what is made is a symlink

	Picks   []string // globs that narrow the read of a folder; ! excludes
	Whole   bool     // that read takes all of each file, as an upload does
	Unshown bool     // the read gives a count, a checksum or a name, and none of the text
	Reverts bool     // it goes back to what git's index or last commit holds

	Interim  bool         // the line writes or deletes the file again later
	Switches []sim.Switch // the changes of branch before it in the command line
	// MadeOnlyBy reports whether such a command makes this act, as the line's only writer. It is nil for other tools.
	MadeOnlyBy func(CommandTest) bool

	Before, After Text // of a Create or a Change
}

// Writes reports whether the call creates or changes the file.
func (f File) Writes() bool { return f.Act == rule.Create || f.Act == rule.Change }

// A Text is the content of a file, with LF line ends, worked out only if a rule asks for it.
type Text func() (string, error)

func once(read Text) Text {
	return sync.OnceValues(func() (string, error) {
		s, err := read()
		return text.Normalize(s), err
	})
}

// Given is a text that is already known.
func Given(s string) Text { return once(func() (string, error) { return s, nil }) }

// OnDisk is the text of a file as the client reads it. It is empty if there is no such file.
func OnDisk(path string) Text {
	return once(func() (string, error) {
		info, err := os.Stat(path)
		switch {
		case missing(err) || err == nil && !info.Mode().IsRegular():
			return "", nil
		case err == nil && info.Size() > MaxFileSize:
			return "", TooLarge(path)
		}
		data, err := os.ReadFile(path)
		return text.FromUTF16(data), err
	})
}

// TooLarge says that a file is past [MaxFileSize].
func TooLarge(path string) error {
	return &lang.FileError{
		File:    path,
		Problem: lang.Msg("larger than the limit of %d MB", MaxFileSize>>20),
		Hint:    lang.Msg("split it, or leave it out of the rule's scope"),
	}
}

func missing(err error) bool {
	return errors.Is(err, fs.ErrNotExist) || errors.Is(err, syscall.ENOTDIR)
}

// locate finds a file as the client does: the path is cleaned first, and the system then follows the links.
// The result has no path if the call names no file on this machine.
func (c Analysis) locate(h home.Home, path string, maybeRemote bool) File {
	if path = Native(path); path == "" || maybeRemote && !filepath.IsAbs(path) {
		return File{}
	}
	path = project.Absolute(c.Cwd, h.ExpandTilde(path))
	return File{Named: path, Path: Resolve(path)}
}

func (f File) written(after Text) File {
	f.Act, f.After = WriteAct(f.Path), after
	if f.Before == nil {
		f.Before = OnDisk(f.Path)
	}
	return f
}

// WriteAct is what writing to a path does: it creates a file, or changes one.
func WriteAct(path string) rule.When {
	if _, err := os.Lstat(path); missing(err) {
		return rule.Create
	}
	return rule.Change
}
