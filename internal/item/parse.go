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
	"ringi/internal/host/claude/permissions"
)

// ReadFile reads and checks an item whose id is its file's name.
func ReadFile(kind Kind, path string) (Item, error) {
	id, err := IDOfFile(path)
	if err != nil {
		return Item{}, err
	}
	return ReadAs(kind, id, path, path)
}

// ReadAs reads and checks an item whose id is known. The name is what errors call the file.
func ReadAs(kind Kind, id ID, path, name string) (Item, error) {
	const room = 2 * MaxSize // for UTF-16
	if info, err := os.Stat(path); err == nil && info.Size() > room {
		return Item{}, safefile.TooLarge(name, MaxSize)
	}
	data, err := safefile.ReadAtMost(path, room)
	if err != nil {
		return Item{}, err
	}
	return Parse(kind, id, name, data)
}

// Parse reads and checks an item, and reports every problem that it finds. The file's name is for the errors.
func Parse(kind Kind, id ID, file string, data []byte) (Item, error) {
	content, err := text.Decode(file, data)
	if err != nil {
		return Item{}, err
	}
	if len(content) > MaxSize {
		return Item{}, safefile.TooLarge(file, MaxSize)
	}
	r := &reader{file: file}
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
	found := r.mapping(front, r.fieldsOf(it))
	if r.exactKeys && r.blankStart {
		r.fail(1, lang.Msg("Claude Code does not load a file that starts with a blank line"),
			lang.Msg("make --- the first line"))
	}
	required := map[Kind][]string{Skill: {"name", "description"}, Agent: {"name", "description", "tools"}}
	for _, key := range required[it.Kind] {
		if found[key] == nil {
			r.missing(front, key)
		}
	}
	if it.Body == "" && it.Title == "" && found["forbid"] == nil {
		r.fail(front.Line, lang.Msg("there is no text"),
			lang.Msg("write it below the second ---"))
	}
}

// fieldsOf lists the keys that the item's kind has, each with where its value goes.
func (r *reader) fieldsOf(it *Item) []field {
	knowledge := []field{
		{"title", func(n *yaml.Node) { it.Title = text.OneLine(r.text(n)) }},
		{"scope", func(n *yaml.Node) { it.Scope = each(r, n, r.scopeGlob) }},
		{"priority", func(n *yaml.Node) { it.Priority = oneOf(r, n, High, Normal, Low) }},
		{"evidence", func(n *yaml.Node) { it.Evidence = each(r, n, r.text) }},
	}
	loadedByHost := []field{
		{"name", func(n *yaml.Node) { r.name(it, n) }},
		{"description", func(n *yaml.Node) { it.Description = r.text(n) }},
	}
	switch it.Kind {
	case Rule:
		return append(knowledge, field{"forbid", func(n *yaml.Node) { it.Forbid = each(r, n, r.constraint) }})
	case Preference:
		return append(knowledge, field{"quote", func(n *yaml.Node) { it.Quote = r.text(n) }})
	case Skill:
		r.exactKeys = true
		return loadedByHost
	case Agent:
		r.exactKeys = true
		return append(loadedByHost,
			field{"tools", func(n *yaml.Node) { it.Tools = permissions.Split(strings.Join(each(r, n, r.text), ",")) }},
			field{"model", func(n *yaml.Node) { it.Model = r.text(n) }},
			field{"source_notes", func(n *yaml.Node) { it.SourceNotes = each(r, n, r.text) }},
			field{"created_at", func(n *yaml.Node) { r.text(n) }},
		)
	default:
		return knowledge
	}
}

func (r *reader) name(it *Item, n *yaml.Node) {
	name := ID(r.text(n))
	if it.ID == "" {
		it.ID = Slug(string(name))
	}
	if name != it.ID && name != "" {
		r.fail(n.Line, lang.Msg("the name %q is not the id %q", name, it.ID),
			lang.Msg("make the name and the file's name the same, in kebab case"))
	}
}
