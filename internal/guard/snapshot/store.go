package snapshot

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
)

// ErrStale says that the ledger has changed since the snapshot was compiled.
var ErrStale = errors.New("the compiled rules are older than the ledger")

// A Stamp is the state of a ledger as one stat call shows it. A ledger only grows, so each change gives a new stamp.
type Stamp struct{ size, modified int64 }

// StampOf is the stamp of a key's ledger: the zero value if there is none.
// Take it before reading the ledger, so that a line added meanwhile makes the snapshot stale.
func StampOf(h home.Home, key project.Key) (Stamp, error) {
	info, err := os.Stat(key.Ledger(h))
	switch {
	case errors.Is(err, fs.ErrNotExist):
		// If its backup copy exists, the ledger was lost. No snapshot has this stamp, so the guard compiles, which reports the loss.
		if _, err := os.Stat(safefile.CopyOf(key.Ledger(h))); err == nil {
			return Stamp{size: -1}, nil
		}
		return Stamp{}, nil
	case err != nil:
		return Stamp{}, err
	}
	return Stamp{info.Size(), info.ModTime().UnixNano()}, nil
}

// Path is where the snapshot of a key's ledger is kept.
func Path(h home.Home, key project.Key) string { return filepath.Join(key.Dir(h), "snapshot") }

// Open opens the snapshot of a key's ledger, if it is fresh. Without a ledger it is empty.
// It is for a hook: the file stays mapped until the process ends.
func Open(h home.Home, key project.Key) (*Snapshot, error) {
	stamp, err := StampOf(h, key)
	if err != nil || stamp == (Stamp{}) {
		return &Snapshot{}, err
	}
	data, err := mapFile(Path(h, key))
	if err != nil {
		return nil, err
	}
	s, err := decode(data)
	if err == nil && s.header.stamp != stamp {
		return nil, ErrStale
	}
	return s, err
}

func readFile(path string) (string, error) {
	data, err := os.ReadFile(path)
	return string(data), err
}
