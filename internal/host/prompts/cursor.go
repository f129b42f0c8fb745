package prompts

import (
	"hash/fnv"
	"os"
)

// checksumSpan is how many bytes before a cursor its checksum covers.
const checksumSpan = 512

// A Cursor is a place in a transcript, in a form to store. It holds a checksum of the
// bytes before the place, so it survives a move of the file but not a rewrite.
type Cursor struct {
	At       int64
	Checksum uint32
}

// CursorAt marks an offset in a transcript.
func CursorAt(path string, offset int64) Cursor {
	sum, _ := sumBefore(path, offset) // with a wrong sum, reading restarts at the beginning
	return Cursor{offset, sum}
}

// Offset is the place that a cursor names, or 0 if it was made for another file.
func Offset(path string, cursor Cursor) int64 {
	if cursor.At <= 0 {
		return 0
	}
	if sum, ok := sumBefore(path, cursor.At); !ok || sum != cursor.Checksum {
		return 0
	}
	return cursor.At
}

func sumBefore(path string, offset int64) (uint32, bool) {
	if !isFile(path) {
		return 0, false
	}
	file, err := os.Open(path)
	if err != nil {
		return 0, false
	}
	defer file.Close()
	before := make([]byte, min(offset, checksumSpan))
	_, err = file.ReadAt(before, offset-int64(len(before)))
	sum := fnv.New32a()
	_, _ = sum.Write(before) // a hash never fails
	return sum.Sum32(), err == nil
}
