package session

import (
	"io/fs"
	"os"
	"strings"
	"time"

	"ringi/internal/base/safefile"
)

const (
	lockSuffix = ".lock"
	// writerWait is how long a writer waits for the lock.
	writerWait = 20 * time.Second
	// readerWait is how long a reader that found a partly written file waits for the writer to finish.
	readerWait = time.Second
)

// A name says which file of a session is meant. A use that needs a file for each item, call or agent adds a key.
type name struct{ use, key string }

func (n name) String() string {
	if n.key == "" {
		return n.use
	}
	return n.use + "-" + n.key
}

// Path is where the file lies in a session.
func (n name) Path(s Session) string { return s.Path(n.String()) }

// Keys lists the keys that have a file in a session, as they are spelt in the files' names.
func (n name) Keys(s Session) []string {
	entries, _ := os.ReadDir(s.Dir) // there is no folder before the first write
	var keys []string
	for _, entry := range entries {
		if key, ok := strings.CutPrefix(entry.Name(), n.use+"-"); ok && !strings.HasSuffix(key, lockSuffix) {
			keys = append(keys, key)
		}
	}
	return keys
}

// Modified is when the file was last written, by the disk's clock. It is false if there is no file.
func (n name) Modified(s Session) (time.Time, bool) {
	info, err := os.Stat(n.Path(s))
	if err != nil {
		return time.Time{}, false
	}
	return info.ModTime(), true
}

// locked runs work under a lock, and makes the session's folder if it is missing.
func (s Session) locked(lock string, wait time.Duration, work func() error) error {
	if s.home.Dir == "" {
		return safefile.WriteError(s.Dir, fs.ErrNotExist)
	}
	if err := s.home.Ensure(); err != nil {
		return err
	}
	return safefile.LockedWithin(wait, s.Path(lock)+lockSuffix, work)
}
