package session

import (
	"slices"

	"ringi/internal/base/safefile"
)

// A Log holds a list that grows in each session. Adding to it writes only the new entries.
// Each key has a lock of its own.
type Log[T any] struct{ name }

// NewLog declares a log. See [NewFile] for the name and for T.
func NewLog[T any](use string) Log[T] { return Log[T]{name{use: use}} }

// For is the log of one key, such as the id of a subagent.
func (l Log[T]) For(key string) Log[T] { return Log[T]{name{l.use, key}} }

// Read lists the entries, oldest first. It stops at an addition that is damaged or not yet complete.
func (l Log[T]) Read(s Session) []T {
	data, _ := safefile.ReadIfExists(l.Path(s)) // a file that cannot be read counts as absent
	entries, _ := decodeLog[T](data)
	return entries
}

// Append reads the entries and adds those that next returns, as one step.
func (l Log[T]) Append(s Session, next func(entries []T) []T) error {
	return s.locked(l.String(), writerWait, func() error {
		data, err := safefile.ReadIfExists(l.Path(s))
		if err != nil {
			return err
		}
		entries, size := decodeLog[T](data)
		return l.add(s, size, next(entries))
	})
}

// Restart drops all entries and adds those that first returns, as one step.
func (l Log[T]) Restart(s Session, first func() []T) error {
	return s.locked(l.String(), writerWait, func() error {
		if err := safefile.Remove(l.Path(s)); err != nil {
			return err
		}
		return l.add(s, 0, first())
	})
}

func (l Log[T]) add(s Session, offset int, entries []T) error {
	if len(entries) == 0 {
		return nil
	}
	return writeAt(l.Path(s), offset, formatOf[[]T]().encode(entries))
}

// decodeLog reads one record for each addition, and says how many bytes were whole.
func decodeLog[T any](data []byte) (entries []T, size int) {
	format := formatOf[[]T]()
	var additions [][]T
	for added, n := format.decode(data); n > 0; added, n = format.decode(data[size:]) {
		additions, size = append(additions, added), size+n
	}
	if len(additions) == 1 { // a hook pays for each page of memory that it touches
		return additions[0], size
	}
	return slices.Concat(additions...), size
}
