package agents

import (
	"cmp"
	"errors"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/workday"
	"ringi/internal/host/claude/permissions"
)

// A Roster is all of a person's agents, with their rows and records, opened from one project.
type Roster struct {
	*Index
	Records Records
	Folder  string // for new agents, and those with no recorded folder; "" outside any project
	Today   workday.Day

	HasAgentHome bool // Folder is the same in every project

	home     home.Home
	settings map[string]permissions.Settings
}

// Open reads the index and the records.
func Open(h home.Home, p project.Project) (*Roster, error) {
	// A bad setting must be an error, or files would be sought in the wrong folder and recorded as deleted.
	config, configErr := h.Config()
	index, indexErr := ReadIndex(config.AgentsIndex())
	records, recordsErr := readRecords(h)
	r := &Roster{
		Index: index, Records: records, Folder: cmp.Or(config.AgentHome, p.Root), Today: workday.Of(h.Now()),
		HasAgentHome: config.AgentHome != "", home: h, settings: map[string]permissions.Settings{},
	}
	return r, errors.Join(configErr, indexErr, recordsErr, r.followMove(p))
}

// Update changes the index on disk, and brings the roster up to date with it.
func (r *Roster) Update(change func(*Index)) error {
	return updateIndex(r.home, r.file, func(index *Index) {
		change(index)
		r.Index = index
	})
}

// UpdateRecord changes an agent's record on disk, and in the roster.
func (r *Roster) UpdateRecord(slug string, change func(*Record)) error {
	return updateRecord(r.home, slug, func(record *Record) {
		change(record)
		r.Records[slug] = *record
	})
}

// FolderOf is the folder in which an agent's file belongs.
func (r *Roster) FolderOf(slug string) string { return cmp.Or(r.Records[slug].Folder, r.Folder) }

// Health is the condition of an adopted agent's file.
type Health struct {
	Folder, File string
	Presence     Presence
	Definition   Definition
	Broken       error             // why Claude Code would not load the file
	Gaps         []permissions.Gap // the tools that are no longer allowed
}

// CheckHealth looks at an agent's file. An error means that the folder's settings could not be read; Health is still filled in.
func (r *Roster) CheckHealth(slug string) (Health, error) {
	health := Health{Folder: r.FolderOf(slug)}
	if health.Folder == "" {
		return health, nil
	}
	if health.File, health.Presence = Locate(health.Folder, slug); health.Presence != Present {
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
		// If ringi did not write the agent and the folder has no allow list, no permission was taken away.
		if gap.List != "" || r.Records[slug].Generated || len(settings.Allowed()) > 0 {
			health.Gaps = append(health.Gaps, gap)
		}
	}
	return health, nil
}
