// Package journal keeps a history that only grows, as JSON lines that each say who did what, and when.
//
// It is for records that need no approval, such as findings. Decisions are in package approval.
package journal

import (
	"bytes"
	"encoding/json"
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

// encode appends entries to the existing content of a journal.
func encode[Act any](before []byte, entries []Entry[Act]) ([]byte, error) {
	out := bytes.NewBuffer(bytes.Clone(before))
	if len(before) > 0 && !bytes.HasSuffix(before, []byte("\n")) {
		out.WriteByte('\n')
	}
	encoder := json.NewEncoder(out)
	encoder.SetEscapeHTML(false)
	for _, entry := range entries {
		entry.Version = version
		if err := encoder.Encode(entry); err != nil {
			return nil, err
		}
	}
	return out.Bytes(), nil
}

// parse reads a journal. A damaged line is an error and is never skipped, since it may be the one that withdrew
// something.
func parse[Act any](path string, data []byte) ([]Entry[Act], error) {
	var entries []Entry[Act]
	number := 0
	for line := range bytes.Lines(bytes.TrimPrefix(data, []byte(text.BOM))) {
		if number++; len(bytes.TrimSpace(line)) == 0 {
			continue
		}
		var entry Entry[Act]
		err := json.Unmarshal(line, &entry)
		if entry.Version > version {
			return nil, &lang.FileError{
				File: path, Line: number,
				Problem: lang.Msg("a newer ringi wrote this line"),
				Hint:    lang.Msg("update ringi"),
			}
		}
		if err != nil || entry.Version < 1 {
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
