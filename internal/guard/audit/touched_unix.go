//go:build unix

package audit

import (
	"io/fs"
	"time"

	"golang.org/x/sys/unix"
)

// lastTouched is when a file last changed in any way. A move or `cp -p` keeps its time of modification, but not this one.
func lastTouched(file string, info fs.FileInfo) time.Time {
	var stat unix.Stat_t
	if unix.Lstat(file, &stat) != nil {
		return info.ModTime()
	}
	return time.Unix(stat.Ctim.Unix())
}
