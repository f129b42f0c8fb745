package notes

import (
	"errors"
	"os"
	"slices"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
	"ringi/internal/base/workday"
)

// OldestKept is the first day of the retention period.
func OldestKept(now time.Time, config home.Config) workday.Day {
	return workday.Of(now.AddDate(0, 0, -config.NotesRetentionDays))
}

// expire deletes the requests that ringi recorded before the retention period, and no other words.
func expire(h home.Home, config home.Config) (err error) {
	oldest := OldestKept(h.ConfirmedNow(), config)
	for _, day := range recordedDays(h) {
		if day.Before(oldest) {
			err = errors.Join(err, locked(h, func() error { return expireDay(h, config, day) }))
		}
	}
	return err
}

func recordedDays(h home.Home) (days []workday.Day) {
	entries, _ := os.ReadDir(h.Path(indexDir)) // without an index, nothing was recorded
	for _, entry := range entries {
		if day, ok := workday.Parse(entry.Name()); ok {
			days = append(days, day)
		}
	}
	return days
}

func expireDay(h home.Home, config home.Config, day workday.Day) error {
	if err := dropRequests(h, config, day, func(_ string, recorded bool) bool { return recorded }); err != nil {
		return err
	}
	// A session that was killed leaves its pending requests behind.
	err := dropPending(h, func(r pending) bool { return !workday.Of(r.Time).After(day) })
	return errors.Join(err, safefile.Remove(h.Path(indexDir, day.String())))
}

// dropRequests takes requests off the lines that ringi recorded on a day. Call it under the lock.
func dropRequests(h home.Home, config home.Config, day workday.Day, unwanted requestFilter) error {
	ix, err := readIndex(h, day)
	if err != nil {
		return err
	}
	recorded := ix.sessions()
	// Notes from before notes_home was set are still in the home.
	for _, dir := range slices.Compact([]string{config.NotesDir(), h.Path("notes")}) {
		file, err := openDayFile(dir, day)
		if err != nil {
			return err
		}
		for _, tag := range file.tags() {
			if rows := recorded.of(tag); rows != nil {
				file.drop(tag, rows, unwanted)
			}
		}
		if err := file.save(); err != nil {
			return err
		}
	}
	return nil
}
