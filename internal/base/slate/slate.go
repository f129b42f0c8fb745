// Package slate keeps the small files that a hook changes at every turn.
//
// It writes over them, since to make a new file and rename it takes much of a hook's time. A checksum
// tells a write that was cut short, so a slate is only for what can be lost, and has one writer.
package slate

import (
	"encoding/binary"
	"errors"
	"hash/fnv"
	"os"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
)

const headerSize = 8 // the length, then the checksum

// Read is what was last written, or "" if that is missing or damaged.
func Read(s home.Session, name string) string {
	data, _ := s.Read(name)
	if len(data) < headerSize {
		return ""
	}
	size, sum, content := binary.BigEndian.Uint32(data), binary.BigEndian.Uint32(data[4:]), data[headerSize:]
	if int64(size) > int64(len(content)) || checksum(content[:size]) != sum {
		return ""
	}
	return string(content[:size])
}

// Write replaces the content of one of a session's files, and leaves none of the old.
func Write(s home.Session, name string, content []byte) error {
	data := binary.BigEndian.AppendUint32(nil, uint32(len(content)))
	data = append(binary.BigEndian.AppendUint32(data, checksum(content)), content...)
	file, err := os.OpenFile(s.Path(name), os.O_RDWR|os.O_CREATE, safefile.Private)
	if err != nil { // its folder may be missing
		return s.Write(name, data)
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteAt(data, 0)
	}
	if err == nil && info.Size() > int64(len(data)) {
		err = file.Truncate(int64(len(data)))
	}
	return errors.Join(err, file.Close())
}

func checksum(content []byte) uint32 {
	sum := fnv.New32a()
	_, _ = sum.Write(content) // a hash never fails
	return sum.Sum32()
}
