package gitrepo

import (
	"context"
	"strings"
)

// An Entry is a file that differs between HEAD, the index and the disk.
type Entry struct {
	Path string
	From string // its path in HEAD, if a rename is staged

	// Head and Index are the ids of its blobs there, or "" where it has none.
	Head, Index string

	Unstaged bool // the disk differs from the index, as it does for an untracked file
	Conflict bool
}

// Status lists what is changed or untracked, without what git ignores and without submodules.
func (r Repo) Status(ctx context.Context) ([]Entry, error) {
	out, err := r.Run(ctx, "status", "--porcelain=v2", "-z", "--untracked-files=all", "--ignore-submodules=all", "--renames")
	return parseStatus(out), err
}

func parseStatus(out string) []Entry {
	var entries []Entry
	lines := records(out)
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "? "):
			entries = append(entries, Entry{Path: line[2:], Unstaged: true})
		case line[0] == '1':
			entries = appendTracked(entries, line, 9, "")
		case line[0] == '2' && i+1 < len(lines):
			i++
			entries = appendTracked(entries, line, 10, lines[i])
		case line[0] == 'u':
			if fields := strings.SplitN(line, " ", 11); len(fields) == 11 {
				entries = append(entries, Entry{Path: fields[10], Unstaged: true, Conflict: true})
			}
		}
	}
	return entries
}

// appendTracked reads "1 XY sub mode mode mode head index path", which for a rename has a score before the path.
func appendTracked(entries []Entry, line string, width int, from string) []Entry {
	fields := strings.SplitN(line, " ", width)
	if len(fields) < width {
		return entries
	}
	entry := Entry{Path: fields[width-1], From: from, Head: blobID(fields[6]), Index: blobID(fields[7])}
	entry.Unstaged = !strings.HasSuffix(fields[1], ".")
	return append(entries, entry)
}

func blobID(id string) string {
	if strings.Trim(id, "0") == "" {
		return ""
	}
	return id
}

// A Difference is a file that two states of a repository do not share.
type Difference struct {
	Path string
	From string // its earlier path, if it was renamed

	// Before and After are the ids of its blobs, or "" where it has none. After is also "" for a file on disk.
	Before, After string
	Deleted       bool
}

// Diff lists the files that `git diff` would show for these revisions or flags, without submodules.
func (r Repo) Diff(ctx context.Context, what ...string) ([]Difference, error) {
	args := append([]string{"diff", "--raw", "-z", "--no-abbrev", "--find-renames", "--ignore-submodules=all"}, what...)
	out, err := r.Run(ctx, append(args, "--")...)
	return parseRaw(out), err
}

// parseRaw reads ":mode mode before after status", then a path, or two for a rename.
func parseRaw(out string) []Difference {
	var differences []Difference
	for lines := records(out); len(lines) >= 2; lines = lines[2:] {
		fields := strings.Fields(lines[0])
		if len(fields) != 5 {
			break
		}
		d := Difference{Path: lines[1], Before: blobID(fields[2]), After: blobID(fields[3]), Deleted: fields[4] == "D"}
		if fields[4][0] == 'R' && len(lines) > 2 {
			d.From, d.Path, lines = lines[1], lines[2], lines[1:]
		}
		differences = append(differences, d)
	}
	return differences
}
