package transcript

import (
	"fmt"
	"hash/fnv"
	"os"
)

const (
	cursorFormat = "1 %d %08x\n"
	cursorProof  = 512
)

// Cursor is a place in a transcript, in a form to store. It holds a checksum of the
// bytes before the place, so it survives a move of the file but not a rewrite.
func Cursor(path string, offset int64) []byte {
	sum, _ := sumBefore(path, offset) // without a sum, the cursor leads to the start
	return fmt.Appendf(nil, cursorFormat, offset, sum)
}

// Offset is the place that a [Cursor] names, or 0 if it is missing, damaged or of another file.
func Offset(path string, cursor string) int64 {
	var offset int64
	var want uint32
	if _, err := fmt.Sscanf(cursor, cursorFormat, &offset, &want); err != nil || offset <= 0 {
		return 0
	}
	if sum, ok := sumBefore(path, offset); !ok || sum != want {
		return 0
	}
	return offset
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
	before := make([]byte, min(offset, cursorProof))
	_, err = file.ReadAt(before, offset-int64(len(before)))
	sum := fnv.New32a()
	_, _ = sum.Write(before) // a hash never fails
	return sum.Sum32(), err == nil
}
