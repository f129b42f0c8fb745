package safefile

import (
	"os"
	"time"
)

// rename tries for a second, since Windows refuses while a reader or a virus scanner has the file open.
func rename(from, to string) error {
	err := os.Rename(from, to)
	for pause := time.Millisecond; err != nil && pause < time.Second; pause *= 2 {
		time.Sleep(pause)
		err = os.Rename(from, to)
	}
	return err
}

// SyncFolder does nothing: Windows cannot flush a folder.
func SyncFolder(string) {}
