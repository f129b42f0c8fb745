package agents

import (
	"cmp"
	"errors"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/workday"
	"ringi/internal/host/claude/permissions"
)

// A Roster is a person's agents, as seen from one project.
type Roster struct {
	*Index
	Book   Book
	Folder string // where a new agent goes, and where one is sought that has no record; "" outside any project
	Today  workday.Day

	HasAgentHome bool // Folder is the same in every project

	home     home.Home
	settings map[string]permissions.Settings
}

// Open reads the index and the records.
func Open(h home.Home, p project.Project) (*Roster, error) {
	// With a setting lost, files would be sought in the wrong folder and taken for deleted.
	config, configErr := h.Config()
	index, indexErr := ReadIndex(config.AgentsIndex())
	book, bookErr := readBook(h)
	return &Roster{
		Index: index, Book: book, Folder: cmp.Or(config.AgentHome, p.Root), Today: workday.Of(h.Now()),
		HasAgentHome: config.AgentHome != "", home: h, settings: map[string]permissions.Settings{},
	}, errors.Join(configErr, indexErr, bookErr)
}

// Update changes the index on disk, and brings the roster up to date with it.
func (r *Roster) Update(change func(*Index)) error {
	return updateIndex(r.home, r.file, func(index *Index) {
		change(index)
		r.Index = index
	})
}

// Remember changes an agent's record on disk, and in the roster.
func (r *Roster) Remember(slug string, change func(*Record)) error {
	return remember(r.home, slug, func(record *Record) {
		change(record)
		r.Book[slug] = *record
	})
}

// FolderOf is the folder in which an agent's file belongs.
func (r *Roster) FolderOf(slug string) string { return cmp.Or(r.Book[slug].Folder, r.Folder) }

// Health is how an adopted agent stands.
type Health struct {
	Folder, File string
	Presence     Presence
	Definition   Definition
	Broken       error             // why Claude Code would not load the file
	Gaps         []permissions.Gap // the tools that are no longer allowed
}

// Examine looks at an agent's file. The error is about the folder's settings, and Health holds the rest.
func (r *Roster) Examine(slug string) (Health, error) {
	health := Health{Folder: r.FolderOf(slug)}
	if health.Folder == "" {
		return health, nil
	}
	if health.File, health.Presence = Seek(health.Folder, slug); health.Presence != Present {
		return health, nil
	}
	if health.Definition, health.Broken = Load(health.File); len(health.Definition.Tools) == 0 {
		return health, nil
	}
	settings, known := r.settings[health.Folder]
	if !known {
		var err error
		if settings, err = permissions.Load(r.home, health.Folder); err != nil {
			return health, err
		}
		r.settings[health.Folder] = settings
	}
	for _, gap := range settings.Gaps(permissions.ParseList(health.Definition.Tools)) {
		// Someone else's agent, in a folder that allows nothing, has lost nothing.
		if gap.List != "" || r.Book[slug].Generated || len(settings.Allowed()) > 0 {
			health.Gaps = append(health.Gaps, gap)
		}
	}
	return health, nil
}
