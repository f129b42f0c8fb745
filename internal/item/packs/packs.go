// Package packs holds the ready rules that come with ringi. They are proposed and approved like any other.
package packs

import (
	"embed"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

// The ids of the ready rules.
const (
	PersonalData        item.ID = "personal-data"
	DestructiveCommands item.ID = "destructive-commands"
	Databases           item.ID = "databases"
	Infrastructure      item.ID = "infrastructure"
	SecretFiles         item.ID = "secret-files"
)

//go:embed rules/*.md
var files embed.FS

// IDs lists the ready rules.
func IDs() []item.ID {
	return []item.ID{PersonalData, DestructiveCommands, Databases, Infrastructure, SecretFiles}
}

// All returns every ready rule in English.
func All() (all []item.Item) {
	for _, id := range IDs() {
		all = append(all, In(lang.English, id))
	}
	return all
}

// In returns one of the [IDs] with its title and its advice in l. It panics on a fault, since the files are part of the program.
func In(l lang.Language, id item.ID) item.Item {
	pack, err := item.Parse(item.Rule, id, string(id)+".md", []byte(rewrite(id, l.Translate)))
	if err != nil {
		panic(err)
	}
	return pack
}

// DigestIn is the digest of what [In] returns, without the cost of parsing it.
func DigestIn(l lang.Language, id item.ID) item.Digest {
	return item.DigestOf(rewrite(id, l.Translate))
}

// Prose lists the texts of the ready rules that the catalogues translate.
func Prose() (texts []string) {
	for _, id := range IDs() {
		rewrite(id, func(english string) string {
			texts = append(texts, english)
			return english
		})
	}
	return texts
}

// rewrite returns a ready rule's file with its title, each `instead` and its body translated.
func rewrite(id item.ID, translate func(string) string) string {
	data, err := files.ReadFile("rules/" + string(id) + ".md")
	if err != nil {
		panic(err)
	}
	front, body, _ := strings.Cut(text.Normalize(string(data)), "\n---\n")
	lines := strings.Split(front, "\n")
	for i, line := range lines {
		if key, value, _ := strings.Cut(line, ": "); slices.Contains([]string{"title", "instead"}, strings.TrimSpace(key)) {
			lines[i] = key + ": " + translate(value)
		}
	}
	return strings.Join(lines, "\n") + "\n---\n" + translate(strings.TrimSpace(body)) + "\n"
}

// IsOutdated reports whether a digest is that of a text which an earlier release shipped for a ready rule.
func IsOutdated(id item.ID, digest item.Digest) bool {
	switch digest {
	case "237dbba2195ba6ed581ef58bcbd2eaa8ead955712a6db65f7648651e676447ae":
		return id == PersonalData
	case "30f37350da9712a548f19b75edf5c1de311ad0eff781a279dbeeac56f7de1a1f":
		return id == DestructiveCommands
	}
	return false
}
