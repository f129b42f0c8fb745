package session

import (
	"bytes"
	"reflect"

	"ringi/internal/base/safefile"
)

// A File holds one value in each session. T may be any type that [ringi/internal/base/codec.Encode] takes.
// All the keys of one file share a lock, so that short-lived keys leave no lock files behind.
type File[T any] struct{ name }

// NewFile declares a file. The name must not be the start of another use's name, up to a hyphen.
func NewFile[T any](use string) File[T] { return File[T]{name{use: use}} }

// For is the file of one key, such as the id of an item or of a tool call.
func (f File[T]) For(key string) File[T] { return File[T]{name{f.use, key}} }

// Read is the value last written. It is false if there is none, or if it cannot be read.
func (f File[T]) Read(s Session) (value T, ok bool) {
	value, ok, data := f.load(s)
	if !ok && len(data) > 0 { // another hook may be in the middle of a write
		_ = s.locked(f.use, readerWait, func() error {
			value, ok, _ = f.load(s)
			return nil
		})
	}
	return value, ok
}

func (f File[T]) load(s Session) (value T, ok bool, data []byte) {
	data, _ = safefile.ReadIfExists(f.Path(s)) // a file that cannot be read counts as absent
	value, size := formatOf[T]().decode(data)
	return value, size > 0, data
}

// Write replaces the value, and leaves nothing of the old one in the file.
func (f File[T]) Write(s Session, value T) error {
	record := formatOf[T]().encode(value)
	return s.locked(f.use, writerWait, func() error { return writeAt(f.Path(s), 0, record) })
}

// Update reads, changes and writes the value as one step. An absent value
// starts as the zero value, and the file is removed if the result is zero or empty.
func (f File[T]) Update(s Session, change func(T) T) error {
	return s.locked(f.use, writerWait, func() error {
		value, _, old := f.load(s)
		if value = change(value); isEmpty(reflect.ValueOf(value)) {
			return safefile.Remove(f.Path(s))
		}
		if record := formatOf[T]().encode(value); !bytes.Equal(record, old) {
			return writeAt(f.Path(s), 0, record)
		}
		return nil
	})
}

func isEmpty(v reflect.Value) bool { return v.IsZero() || v.Kind() == reflect.Slice && v.Len() == 0 }

// Take reads the value and removes it. Of several hooks that try at once, one gets it.
func (f File[T]) Take(s Session) (T, bool) {
	var value, none T
	ok := false
	err := f.removeAfter(s, func() { value, ok, _ = f.load(s) })
	if err != nil {
		return none, false // it is still there, and must not be acted on twice
	}
	return value, ok
}

// Remove deletes the value, if there is one.
func (f File[T]) Remove(s Session) error { return f.removeAfter(s, func() {}) }

func (f File[T]) removeAfter(s Session, read func()) error {
	if !safefile.Exists(f.Path(s)) {
		return nil
	}
	return s.locked(f.use, writerWait, func() error {
		read()
		return safefile.Remove(f.Path(s))
	})
}
