package item

import (
	"cmp"
	"errors"
	"os"
	"strings"

	"go.yaml.in/yaml/v3"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// ReadFile reads and checks an item whose id is its file's name.
func ReadFile(kind Kind, path string) (Item, error) {
	id, err := IDOfFile(path)
	if err != nil {
		return Item{}, err
	}
	return ReadAs(kind, id, path, path)
}

// ReadAs reads and checks an item whose id is known. Errors show name in place of the path.
func ReadAs(kind Kind, id ID, path, name string) (Item, error) {
	const room = 2 * MaxSize // UTF-16 takes up to twice the bytes
	if info, err := os.Stat(path); err == nil && info.Size() > room {
		return Item{}, safefile.TooLarge(name, MaxSize)
	}
	data, err := safefile.ReadAtMost(path, room)
	if err != nil {
		return Item{}, err
	}
	return Parse(kind, id, name, data)
}

// Parse reads and checks an item, and reports every problem that it finds. It uses file only in errors.
func Parse(kind Kind, id ID, file string, data []byte) (Item, error) {
	if !kind.Known() {
		return Item{}, &lang.FileError{
			File:    file,
			Problem: lang.Msg("%q is not a kind of item", string(kind)),
			Hint:    lang.Msg("update ringi, if a newer one wrote it"),
		}
	}
	content, err := text.Decode(file, data)
	if err != nil {
		return Item{}, err
	}
	if len(content) > MaxSize {
		return Item{}, safefile.TooLarge(file, MaxSize)
	}
	r := &reader{file: file, hostReads: kind.LoadedByHost()}
	it := Item{ID: id, Kind: kind, File: file, Text: content, Digest: DigestOf(content)}
	if front, body := r.split(content); front != nil {
		it.Body = strings.TrimSpace(body)
		r.fill(&it, front)
	}
	if len(r.problems) > 0 {
		return Item{}, errors.Join(r.problems...)
	}
	if it.ID, err = ParseID(string(it.ID)); err != nil {
		return Item{}, lang.Errorf("%s: %w", file, err)
	}
	it.Title = cmp.Or(it.Title, string(it.ID))
	return it, nil
}

func (r *reader) fill(it *Item, front *yaml.Node) {
	traits := it.Kind.Traits()
	found := r.mapping(front, traits.keys(r, it))
	for _, key := range traits.required {
		if found[key] == nil {
			r.missing(front, key)
		}
	}
	if it.Kind == Exception && it.Exception.IsZero() {
		r.missing(front, "lines")
	} else if it.Kind != Exception && it.Body == "" && it.Title == "" && found["forbid"] == nil && found["require"] == nil {
		r.fail(front.Line, lang.Msg("there is no text"),
			lang.Msg("write it below the second ---"))
	}
}
