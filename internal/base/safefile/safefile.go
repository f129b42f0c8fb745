// Package safefile changes files so that neither a crash nor another process loses anything.
package safefile

import (
	"bytes"
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/lang"
)

// Who may read a file, and the folders made for it.
const (
	Private fs.FileMode = 0o600
	Shared  fs.FileMode = 0o644
)

const unfinished = ".ringi-tmp"

// Write replaces a file in one step, and returns once the data is on disk.
// A file that exists keeps its mode, and a symlink keeps pointing at it.
func Write(path string, data []byte, mode fs.FileMode) error {
	return replace(path, data, mode, true)
}

// WriteDerived is [Write] for a private file that can be made again: it does not wait for the disk.
func WriteDerived(path string, data []byte) error {
	return replace(path, data, Private, false)
}

func replace(path string, data []byte, mode fs.FileMode, durable bool) error {
	if info, err := os.Lstat(path); err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}
	if info, err := os.Stat(path); err == nil {
		mode = info.Mode().Perm()
	} else if err := makeParent(path, mode); err != nil {
		return WriteError(path, err)
	}
	temp, err := os.CreateTemp(filepath.Dir(path), ".*"+unfinished)
	if err != nil {
		return WriteError(path, err)
	}
	_, err = temp.Write(data)
	if err = cmp.Or(err, temp.Chmod(mode)); err == nil && durable {
		err = temp.Sync()
	}
	if err = cmp.Or(err, temp.Close()); err == nil {
		err = rename(temp.Name(), path)
	}
	if err != nil {
		_ = os.Remove(temp.Name()) // the first error is the one to report
		return WriteError(path, err)
	}
	if durable {
		SyncFolder(filepath.Dir(path))
	}
	return nil
}

// WriteError says why a file could not be written, without the name of any temporary file.
func WriteError(path string, cause error) error {
	if failed, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = failed.Err
	} else if failed, ok := errors.AsType[*os.LinkError](cause); ok {
		cause = failed.Err
	}
	return lang.Errorf("cannot write %s: %w", path, cause).
		WithHint("check that the disk has room and that you may write there")
}

// IsUnfinished reports whether a name is that of a write's temporary file. A process that is killed leaves its own behind.
func IsUnfinished(name string) bool {
	return strings.HasPrefix(name, ".") && strings.HasSuffix(name, unfinished)
}

// makeParent makes the folder of a file, open to those who may read the file.
func makeParent(path string, mode fs.FileMode) error {
	return os.MkdirAll(filepath.Dir(path), mode|(mode&0o444)>>2)
}

// Update reads, changes and writes a file as one step under its lock.
// A missing file reads as nil. Nothing is written if change returns the same bytes.
func Update(path string, mode fs.FileMode, change func(old []byte) ([]byte, error)) error {
	return Locked(filepath.Join(filepath.Dir(path), ".ringi.lock"), func() error {
		old, err := ReadIfExists(path)
		if err != nil {
			return err
		}
		changed, err := change(old)
		if err != nil || bytes.Equal(old, changed) {
			return err
		}
		if len(changed) > MaxSize {
			return TooLarge(path, MaxSize) // a file past the limit could not be read back
		}
		return Write(path, changed, mode)
	})
}

// Exists reports whether anything has this name. A symbolic link counts, even if its target is missing.
func Exists(path string) bool {
	_, err := os.Lstat(path)
	return err == nil
}

// IsFolder reports whether a path is a folder, or a symbolic link to one.
func IsFolder(path string) bool {
	info, err := os.Stat(path)
	return err == nil && info.IsDir()
}

// Remove deletes a file, if there is one.
func Remove(path string) error {
	if err := os.Remove(path); !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	return nil
}
