package safefile

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"syscall"

	"ringi/internal/base/lang"
)

// MaxSize is the most bytes that a file with no limit of its own may have, if ringi is to read it whole.
const MaxSize = 64 << 20

// ReadIfExists reads a file of up to [MaxSize], or nil if there is none.
// A sandbox may hide a file behind the null device, which reads as empty.
func ReadIfExists(path string) ([]byte, error) { return ReadIfExistsUpTo(path, MaxSize) }

// ReadIfExistsUpTo is [ReadIfExists] for a file with a limit of its own.
func ReadIfExistsUpTo(path string, limit int64) ([]byte, error) {
	data, err := read(path, limit)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil
	}
	return data, err
}

// ReadAtMost reads a regular file that someone else wrote, and refuses one over the limit.
func ReadAtMost(path string, limit int64) ([]byte, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, notRegular(path)
	}
	return read(path, limit)
}

func read(path string, limit int64) ([]byte, error) {
	file, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0) // or opening a pipe would wait for ever
	if err != nil {
		return nil, err
	}
	defer file.Close()
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case info.IsDir() || info.Mode()&fs.ModeNamedPipe != 0:
		return nil, notRegular(path)
	case info.Size() > limit:
		return nil, TooLarge(path, limit)
	}
	data := bytes.NewBuffer(make([]byte, 0, info.Size()+bytes.MinRead))
	if _, err := data.ReadFrom(io.LimitReader(file, limit+1)); err != nil {
		return nil, err
	}
	if int64(data.Len()) > limit {
		return nil, TooLarge(path, limit)
	}
	return data.Bytes(), nil
}

func notRegular(path string) error {
	return &lang.FileError{File: path, Problem: lang.Msg("not a regular file")}
}

// TooLarge says that a file is past its limit.
func TooLarge(path string, limit int64) error {
	size, unit := limit>>10, "KB"
	if limit >= 1<<20 {
		size, unit = limit>>20, "MB"
	}
	return &lang.FileError{
		File:    path,
		Problem: lang.Msg("larger than the limit of %d %s", size, unit),
		Hint:    lang.Msg("shorten it, or split it"),
	}
}
