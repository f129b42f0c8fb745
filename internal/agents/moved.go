package agents

import (
	"errors"
	"time"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
)

// followMove updates the records of the agents whose files have moved with a project.
func (r *Roster) followMove(p project.Project) (err error) {
	if !p.Exists() || len(r.Records) == 0 {
		return nil
	}
	location := p.Key.Location(r.home)
	location.Earlier = location.Moves()
	for slug, record := range r.Records {
		now := location.Follow(record.Folder, time.Time{})
		if now != record.Folder && !safefile.Exists(File(record.Folder, slug)) && safefile.Exists(File(now, slug)) {
			err = errors.Join(err, r.UpdateRecord(slug, func(record *Record) { record.Folder = now }))
		}
	}
	return err
}
