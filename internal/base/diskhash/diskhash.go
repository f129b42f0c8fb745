// Package diskhash is a constant map from strings to strings, stored in a file. A lookup takes
// two small reads, and each read is checked, so damage is noticed without reading the whole file.
//
// The file holds a header (the magic and the number of buckets), the offset of each bucket and of
// the end, and then the buckets. A bucket is a checksum followed by keys and values in turn.
package diskhash

import (
	"errors"
	"hash/crc32"
	"io"

	"ringi/internal/base/codec"
)

const (
	magic      = "ringi-t1"
	headerSize = len(magic) + codec.Uint32Size
)

// ErrDamaged says that a table is not as it was written.
var ErrDamaged = errors.New("the index is damaged")

// A Table reads what [Encode] wrote. The zero value is empty.
type Table struct {
	file    io.ReaderAt
	size    int64
	buckets uint32
	err     error
}

// Encode returns the file for a map.
func Encode(entries map[string]string) []byte {
	buckets := make([]codec.Writer, len(entries)/2+1)
	count := uint32(len(buckets))
	for key, value := range entries {
		bucket := &buckets[bucketOf(key, count)]
		bucket.Text(key)
		bucket.Text(value)
	}
	out := codec.Writer(magic)
	out.Uint32(count)
	offset := headerSize + codec.Uint32Size*(len(buckets)+1)
	for _, bucket := range buckets {
		out.Uint32(uint32(offset))
		offset += codec.Uint32Size + len(bucket)
	}
	out.Uint32(uint32(offset))
	for i, bucket := range buckets {
		out.Uint32(checksum(uint32(i), count, bucket))
		out = append(out, bucket...)
	}
	return out
}

// Open reads the header of a table of the given size.
func Open(file io.ReaderAt, size int64) *Table {
	t := &Table{file: file, size: size}
	if header := codec.Reader(t.read(0, int64(headerSize))); header.Take(len(magic)) == magic {
		t.buckets = header.Uint32()
	}
	if t.buckets == 0 {
		t.err = ErrDamaged
	}
	return t
}

// Get is the value of a key. It is "" if there is none, and after an error: see [Table.Err].
func (t *Table) Get(key string) string {
	if t.buckets == 0 || t.err != nil {
		return ""
	}
	for entries := t.bucket(bucketOf(key, t.buckets)); entries.More(); {
		if name, value := entries.Text(), entries.Text(); name == key {
			return value
		}
	}
	return ""
}

// Err is [ErrDamaged] once any read has failed. The values returned before that are correct.
func (t *Table) Err() error { return t.err }

// bucket reads the keys and values of the nth bucket.
func (t *Table) bucket(n uint32) codec.Reader {
	at := int64(headerSize) + codec.Uint32Size*int64(n)
	offsets := codec.Reader(t.read(at, at+2*codec.Uint32Size))
	data := t.read(int64(offsets.Uint32()), int64(offsets.Uint32()))
	bucket := codec.Reader(data)
	if len(data) < codec.Uint32Size || bucket.Uint32() != checksum(n, t.buckets, data[codec.Uint32Size:]) {
		t.err = ErrDamaged
		return ""
	}
	return bucket
}

// read is nil unless the file holds the whole range.
func (t *Table) read(from, to int64) []byte {
	if from >= to || to > t.size {
		return nil
	}
	data := make([]byte, to-from)
	if n, _ := t.file.ReadAt(data, from); n < len(data) {
		return nil
	}
	return data
}

// checksum includes the bucket's number and the count, so a damaged offset that points to another bucket is noticed.
func checksum(n, count uint32, data []byte) uint32 {
	return crc32.Update(^(n*fnvPrime + count), crc32.IEEETable, data)
}

const fnvOffset, fnvPrime = 2166136261, 16777619

// bucketOf hashes a key with FNV-1a.
func bucketOf(key string, count uint32) uint32 {
	hash := uint32(fnvOffset)
	for i := range len(key) {
		hash = (hash ^ uint32(key[i])) * fnvPrime
	}
	return hash % count
}
