package audit

import (
	"io/fs"
	"syscall"
	"time"
)

// lastTouched is when a file was last written or made. A copy keeps its source's time of modification.
func lastTouched(_ string, info fs.FileInfo) time.Time {
	if data, ok := info.Sys().(*syscall.Win32FileAttributeData); ok {
		if made := time.Unix(0, data.CreationTime.Nanoseconds()); made.After(info.ModTime()) {
			return made
		}
	}
	return info.ModTime()
}
