package audit

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
)

// A baseline is one worktree as the session's last audit found it.
type baseline struct {
	Rules string      // the version that counted the hits
	Log   logPosition // in HEAD's reflog
	// Files has the watched files that git cannot give back: those that differ from HEAD, or all outside git.
	Files map[string]record
}

// A record is all that is kept of a file.
type record struct {
	Stamp   stamp
	Digest  string // "" for a file that was deleted
	Hits    []Hit
	Tracked bool
	Illicit bool     // its creation was reported, so deleting it is a repair
	Sources []string // the ids of the sources whose text it has taken in
}

// maxRead is how many files outside git the audit reads before they change.
const maxRead = 20_000

// unread is the digest in the record of a file past [maxRead].
const unread = "-"

// baselineFile is kept for each worktree.
var baselineFile = session.NewFile[baseline]("baseline")

func digest(s string) string { return text.Digest(s)[:24] }

// A version is a file at one moment. The zero value is no file.
type version struct {
	digest   string
	text     string // "" if it is binary or too large
	tooLarge bool   // and it is not binary
}

// versionOf does not refuse what is not UTF-8: a rule may still match the part that is.
func versionOf(data []byte) version {
	s := text.FromUTF16(data)
	if gitrepo.IsBinary(s) {
		return version{digest: digest(s)}
	}
	s = text.Normalize(s)
	return version{digest: digest(s), text: s}
}

// readVersion reads a file as git sees it, so a symlink holds its target's name.
func readVersion(file string) (version, error) {
	info, err := os.Lstat(file)
	switch {
	case errors.Is(err, fs.ErrPermission):
		return version{}, err
	case err == nil && info.Mode()&fs.ModeSymlink != 0:
		target, err := os.Readlink(file)
		return version{digest: digest(target)}, err
	case err != nil || !info.Mode().IsRegular():
		return version{}, nil
	}
	opened, err := os.Open(file)
	if err != nil {
		return version{}, err
	}
	defer func() { _ = opened.Close() }() // it was only read
	if info.Size() > toolcall.MaxFileSize {
		const enough = 8 << 10 // to tell text from binary data
		start, err := io.ReadAll(io.LimitReader(opened, enough))
		return version{digest: fmt.Sprint(info.Size(), info.ModTime().UnixNano()), tooLarge: versionOf(start).text != ""}, err
	}
	data, err := io.ReadAll(io.LimitReader(opened, toolcall.MaxFileSize))
	return versionOf(data), err
}

// deleteOldCopies deletes, in every session, the copies of files that earlier versions of ringi kept for the audit.
func deleteOldCopies(h home.Home) error {
	sessions, err := session.All(h)
	for _, s := range sessions {
		entries, _ := os.ReadDir(s.Dir) // another hook may be deleting an expired session
		for _, entry := range entries {
			if slices.ContainsFunc([]string{"audited-", "audit-text-"}, func(old string) bool { return strings.HasPrefix(entry.Name(), old) }) {
				err = errors.Join(err, os.RemoveAll(filepath.Join(s.Dir, entry.Name())))
			}
		}
	}
	return err
}
