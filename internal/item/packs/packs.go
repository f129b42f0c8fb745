// Package packs holds the ready-made rules that come with ringi. They are proposed and approved like any other.
package packs

import (
	"embed"

	"ringi/internal/item"
)

// The ids of the packs.
const (
	PersonalData        item.ID = "personal-data"
	DestructiveCommands item.ID = "destructive-commands"
)

//go:embed rules/*.md
var files embed.FS

// All lists the packs.
func All() []item.Item { return []item.Item{load(PersonalData), load(DestructiveCommands)} }

// load panics on a pack that is missing or faulty, since the files are part of the program.
func load(id item.ID) item.Item {
	name := string(id) + ".md"
	data, err := files.ReadFile("rules/" + name)
	if err != nil {
		panic(err)
	}
	pack, err := item.Parse(item.Rule, id, name, data)
	if err != nil {
		panic(err)
	}
	return pack
}
