// Package diskhash is a constant map from strings to strings, in a file that a fresh process
// can query with two small reads a key. Every read is checked, so damage is noticed without reading the whole.
//
// A file is a header (the magic, the number of buckets), the offset of each bucket and of the
// end, then the buckets. A bucket is a checksum, then keys and values in turn.
package diskhash

import (
	"encoding/binary"
	"errors"
	"hash/crc32"
	"io"
)

const (
	magic      = "ringi-t1"
	wordSize   = 4
	headerSize = len(magic) + wordSize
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

// Encode lays out a table.
func Encode(entries map[string]string) []byte {
	buckets := make([]Writer, len(entries)/2+1)
	count := uint32(len(buckets))
	for key, value := range entries {
		bucket := &buckets[bucketOf(key, count)]
		bucket.Text(key)
		bucket.Text(value)
	}
	out := binary.LittleEndian.AppendUint32([]byte(magic), count)
	offset := headerSize + wordSize*(len(buckets)+1)
	for _, bucket := range buckets {
		out = binary.LittleEndian.AppendUint32(out, uint32(offset))
		offset += wordSize + len(bucket)
	}
	out = binary.LittleEndian.AppendUint32(out, uint32(offset))
	for i, bucket := range buckets {
		out = binary.LittleEndian.AppendUint32(out, checksum(uint32(i), count, bucket))
		out = append(out, bucket...)
	}
	return out
}

// Open reads the header of a table of the given size.
func Open(file io.ReaderAt, size int64) *Table {
	t := &Table{file: file, size: size}
	if header := t.read(0, int64(headerSize)); header != nil && string(header[:len(magic)]) == magic {
		t.buckets = binary.LittleEndian.Uint32(header[len(magic):])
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
	for entries := Reader(t.bucket(bucketOf(key, t.buckets))); entries.More(); {
		if name, value := entries.Text(), entries.Text(); name == key {
			return value
		}
	}
	return ""
}

// Err is [ErrDamaged] once any read has failed. What was read before is sound, but may be incomplete.
func (t *Table) Err() error { return t.err }

func (t *Table) bucket(n uint32) []byte {
	at := int64(headerSize) + wordSize*int64(n)
	if span := t.read(at, at+2*wordSize); span != nil {
		data := t.read(int64(binary.LittleEndian.Uint32(span)), int64(binary.LittleEndian.Uint32(span[wordSize:])))
		if len(data) >= wordSize && binary.LittleEndian.Uint32(data) == checksum(n, t.buckets, data[wordSize:]) {
			return data[wordSize:]
		}
	}
	t.err = ErrDamaged
	return nil
}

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

// checksum covers a bucket's place too, so a wrong offset or count cannot pass off another bucket as this one.
func checksum(n, count uint32, data []byte) uint32 {
	return crc32.Update(^(n*fnvPrime + count), crc32.IEEETable, data)
}

const fnvOffset, fnvPrime = 2166136261, 16777619

func bucketOf(key string, count uint32) uint32 {
	hash := uint32(fnvOffset)
	for i := range len(key) {
		hash = (hash ^ uint32(key[i])) * fnvPrime
	}
	return hash % count
}
