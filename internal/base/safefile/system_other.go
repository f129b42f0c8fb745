//go:build !windows

package safefile

import "os"

func rename(from, to string) error { return os.Rename(from, to) }

// SyncFolder makes the names in a folder outlast a loss of power, where the file system can.
func SyncFolder(dir string) {
	if folder, err := os.Open(dir); err == nil {
		_, _ = folder.Sync(), folder.Close() // some network file systems refuse, and the change is made all the same
	}
}
