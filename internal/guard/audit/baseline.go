package audit

import (
	"io"
	"math"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/hookio"
)

// A baseline holds, for one session and worktree, the last audited text of each file that differs from HEAD.
// Each is a file of its own: the format, the path, its blobs in HEAD and the index, and the text, with NULs between them.
type baseline struct {
	home home.Home
	dir  string
}

const (
	present = "v2 present"
	absent  = "v2 absent"
)

func openBaseline(call hookio.Call, p project.Project) *baseline {
	return &baseline{home: call.Home, dir: call.Session().Path("audited-" + digest(p.Root))}
}

func digest(s string) string { return text.Digest(s)[:24] }

func (b *baseline) file(s *suspect) string { return filepath.Join(b.dir, digest(s.path)) }

// A record is one file of a baseline.
type record struct {
	path, head, index string
	state
	kept time.Time
}

// How much of a record to read.
const (
	withoutText = 8 << 10
	withText    = math.MaxInt64
)

// readRecord is false for a file that is not there, is cut short, or has another format.
func readRecord(name string, most int64) (record, bool) {
	file, err := os.Open(name)
	if err != nil {
		return record{}, false
	}
	defer func() { _ = file.Close() }() // it was only read
	info, statErr := file.Stat()
	data, err := io.ReadAll(io.LimitReader(file, most))
	fields := strings.SplitN(string(data), "\x00", 5)
	if err != nil || statErr != nil || len(fields) < 5 || fields[0] != present && fields[0] != absent {
		return record{}, false
	}
	return record{fields[1], fields[2], fields[3], state{exists: fields[0] == present, text: fields[4]}, info.ModTime()}, true
}

// load is false if there is no text, or if git was given a newer one before the command.
func (b *baseline) load(s *suspect) (state, bool) {
	r, ok := readRecord(b.file(s), withText)
	return r.state, ok && (r.index == s.blob || s.restaged && r.head == s.blob)
}

func (b *baseline) save(s *suspect) error {
	if err := b.home.Ensure(); err != nil {
		return err
	}
	format := absent
	if s.now.exists {
		format = present
	}
	return safefile.WriteDerived(b.file(s), []byte(strings.Join([]string{format, s.path, s.head, s.index, s.now.text}, "\x00")))
}

// isCurrent reports whether the text was kept after the file, and git's own versions of it, last changed.
func (b *baseline) isCurrent(s *suspect, file string) bool {
	r, ok := readRecord(b.file(s), withoutText)
	if !ok || r.head != s.head || r.index != s.index {
		return false
	}
	info, err := os.Lstat(file)
	if err != nil {
		return !r.exists
	}
	return lastTouched(file, info).Before(r.kept)
}

// prune drops the texts of the files that are equal to HEAD again.
// It gives those that were untracked and are gone, of which git knows nothing.
func (b *baseline) prune(suspects []*suspect, isGone func(path string) bool) (vanished []*suspect) {
	wanted := make(map[string]bool, len(suspects))
	for _, s := range suspects {
		wanted[digest(s.path)] = true
	}
	entries, _ := os.ReadDir(b.dir) // there is no folder before the first text
	for _, entry := range entries {
		if wanted[entry.Name()] || strings.HasPrefix(entry.Name(), ".") { // a dot starts another audit's draft
			continue
		}
		file := filepath.Join(b.dir, entry.Name())
		if r, ok := readRecord(file, withoutText); ok && r.exists && r.index == "" && isGone(r.path) {
			vanished = append(vanished, &suspect{path: r.path})
		} else {
			_ = os.Remove(file) // it goes with the session at the latest
		}
	}
	return vanished
}
