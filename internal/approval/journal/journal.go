// Package journal keeps a history that only grows, as JSON lines that each say who did what, and when.
// Each line ends with a checksum, as in the ledger.
//
// It is for records that need no approval, such as findings. Decisions are in package approval.
package journal

import (
	"bytes"
	"encoding/json"
	"iter"
	"slices"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

const version = 1

// An Entry is one line of a journal.
type Entry[Act any] struct {
	Version int            `json:"v"`
	At      time.Time      `json:"at"`
	By      approval.Actor `json:"by"`
	Act     Act            `json:"act"`
}

// Read returns the entries of a journal, oldest first. A missing file has none.
func Read[Act any](path string) ([]Entry[Act], error) {
	data, err := safefile.ReadIfExists(path)
	if err != nil {
		return nil, err
	}
	return parse[Act](path, data)
}

// Append adds the entries that next returns. It calls next with the history while it holds the journal's lock, so
// whatever next checks is still true at the write.
func Append[Act any](path string, next func(history []Entry[Act]) ([]Entry[Act], error)) error {
	return safefile.Update(path, safefile.Private, func(old []byte) ([]byte, error) {
		history, err := parse[Act](path, old)
		if err != nil {
			return nil, err
		}
		added, err := next(history)
		if err != nil || len(added) == 0 {
			return old, err
		}
		return encode(old, added)
	})
}

// Erase deletes the entries that match. It is for a person who wants their words removed.
func Erase[Act any](path string, matches func(Entry[Act]) bool) error {
	return safefile.Update(path, safefile.Private, func(old []byte) ([]byte, error) {
		history, err := parse[Act](path, old)
		if err != nil {
			return nil, err
		}
		return encode(nil, slices.DeleteFunc(history, matches))
	})
}

// encode appends entries to the existing content of a journal, whose lines all get a checksum if they lack one.
func encode[Act any](before []byte, entries []Entry[Act]) ([]byte, error) {
	var out []byte
	for _, line := range linesOf(before) {
		if approval.SumMatches(line) {
			out = append(append(out, line...), '\n')
		} else {
			out = approval.AppendWithSum(out, line)
		}
	}
	var object bytes.Buffer
	encoder := json.NewEncoder(&object)
	encoder.SetEscapeHTML(false)
	for _, entry := range entries {
		object.Reset()
		entry.Version = version
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
		out = approval.AppendWithSum(out, object.Bytes())
	}
	return out, nil
}

// linesOf yields the lines that are not blank, with their numbers.
func linesOf(data []byte) iter.Seq2[int, []byte] {
	return func(yield func(int, []byte) bool) {
		number := 0
		for line := range bytes.Lines(bytes.TrimPrefix(data, []byte(text.BOM))) {
			number++
			if line = bytes.TrimSpace(line); len(line) > 0 && !yield(number, line) {
				return
			}
		}
	}
}

// intact reports whether a line has the right checksum, or was written without one. Such a line has no keys but an
// entry's own, which tells it from a line whose "sum" key is damaged.
func intact(line []byte) bool {
	if approval.SumMatches(line) {
		return true
	}
	var keys map[string]json.RawMessage
	err := json.Unmarshal(line, &keys)
	for _, own := range []string{"v", "at", "by", "act"} {
		delete(keys, own)
	}
	return err == nil && len(keys) == 0
}

// parse reads a journal. A damaged line is an error and is never skipped, since it may be the one that withdrew
// something.
func parse[Act any](path string, data []byte) ([]Entry[Act], error) {
	var entries []Entry[Act]
	for number, line := range linesOf(data) {
		var entry Entry[Act]
		err := json.Unmarshal(line, &entry)
		if entry.Version > version {
			return nil, &lang.FileError{
				File: path, Line: number,
				Problem: lang.Msg("a newer ringi wrote this line"),
				Hint:    lang.Msg("update ringi"),
			}
		}
		if err != nil || entry.Version < 1 || !intact(line) {
			return nil, &lang.FileError{
				File: path, Line: number,
				Problem: lang.Msg("this line is damaged"),
				Hint:    lang.Msg("restore the file from a backup, or delete the line"),
			}
		}
		entries = append(entries, entry)
	}
	return entries, nil
}
