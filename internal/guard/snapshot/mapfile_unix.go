//go:build unix

package snapshot

import (
	"io/fs"
	"syscall"
	"unsafe"
)

// mapFile maps a file, so that only the pages that are used cost anything.
// A snapshot is replaced whole and never written in place, so the text does not change.
func mapFile(path string) (string, error) {
	fd, err := syscall.Open(path, syscall.O_RDONLY|syscall.O_CLOEXEC|syscall.O_NONBLOCK, 0)
	if err != nil {
		return "", &fs.PathError{Op: "open", Path: path, Err: err}
	}
	defer func() { _ = syscall.Close(fd) }() // it was only read
	var info syscall.Stat_t
	if err := syscall.Fstat(fd, &info); err != nil {
		return "", &fs.PathError{Op: "stat", Path: path, Err: err}
	}
	if info.Size == 0 {
		return "", nil
	}
	data, err := syscall.Mmap(fd, 0, int(info.Size), syscall.PROT_READ, syscall.MAP_PRIVATE)
	if err != nil {
		return readFile(path) // not every disk can be mapped
	}
	return unsafe.String(unsafe.SliceData(data), len(data)), nil
}
