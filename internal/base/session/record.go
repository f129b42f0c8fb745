package session

import (
	"errors"
	"hash/fnv"
	"os"

	"ringi/internal/base/codec"
	"ringi/internal/base/safefile"
)

// A record is one stored value: its length, a checksum, then the value. The checksum also covers the
// names and kinds of the type's fields, so a change to the type makes older records read as absent.
const headerSize = 2 * codec.Uint32Size

// A format encodes and decodes the records of one type.
type format[T any] struct{ shape codec.Writer }

func formatOf[T any]() (f format[T]) {
	codec.Shape[T](&f.shape)
	return f
}

func (f format[T]) encode(value T) []byte {
	var body, record codec.Writer
	codec.Encode(&body, value)
	record.Uint32(uint32(len(body)), f.checksum(body))
	return append(record, body...)
}

// decode reads the record at the start of data. Its size is 0 if there is no whole record of this type.
func (f format[T]) decode(data []byte) (value T, size int) {
	if len(data) < headerSize {
		return value, 0
	}
	header, body := codec.Reader(data[:headerSize]), data[headerSize:]
	length, sum := header.Uint32(), header.Uint32()
	if int64(length) > int64(len(body)) || f.checksum(body[:length]) != sum {
		return value, 0
	}
	r := codec.Reader(body[:length])
	return codec.Decode[T](&r), headerSize + int(length)
}

func (f format[T]) checksum(body []byte) uint32 {
	sum := fnv.New32a()
	_, _ = sum.Write(f.shape) // a hash never fails
	_, _ = sum.Write(body)
	return sum.Sum32()
}

// writeAt replaces everything from an offset to the end of a file. It writes in place,
// since making a new file and renaming it would take much of a hook's time.
func writeAt(path string, offset int, data []byte) error {
	file, err := os.OpenFile(path, os.O_RDWR|os.O_CREATE, safefile.Private)
	if err != nil {
		return safefile.WriteError(path, err)
	}
	info, err := file.Stat()
	if err == nil {
		_, err = file.WriteAt(data, int64(offset))
	}
	if end := int64(offset + len(data)); err == nil && info.Size() > end {
		err = file.Truncate(end)
	}
	if err = errors.Join(err, file.Close()); err != nil {
		return safefile.WriteError(path, err)
	}
	return nil
}
