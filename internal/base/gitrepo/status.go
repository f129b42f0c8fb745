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
	Ignored  bool
	Intended bool // it is tracked but has no blob yet, as after `git add -N`
}

// Status lists what is changed or untracked, without what git ignores and without submodules.
func (r Repo) Status(ctx context.Context) ([]Entry, error) {
	return r.status(ctx, "no")
}

// StatusWithIgnored also lists what git ignores. A folder that is ignored as a whole is one entry, ending in a slash.
func (r Repo) StatusWithIgnored(ctx context.Context) ([]Entry, error) {
	return r.status(ctx, "matching")
}

func (r Repo) status(ctx context.Context, ignored string) ([]Entry, error) {
	out, err := r.Run(ctx, "status", "--porcelain=v2", "-z", "--untracked-files=all", "--ignore-submodules=all", "--renames", "--ignored="+ignored)
	return parseStatus(out), err
}

func parseStatus(out string) []Entry {
	var entries []Entry
	lines := records(out)
	for i := 0; i < len(lines); i++ {
		switch line := lines[i]; {
		case strings.HasPrefix(line, "? "), strings.HasPrefix(line, "! "):
			entries = append(entries, Entry{Path: line[2:], Unstaged: true, Ignored: line[0] == '!'})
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
	entry.Intended = fields[1] == ".A"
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

// Between lists what a commit changed from an earlier one, which is "" for none.
func (r Repo) Between(ctx context.Context, earlier, commit string) (_ []Difference, err error) {
	if earlier == "" {
		if earlier, err = r.EmptyTree(ctx); err != nil {
			return nil, err
		}
	}
	return r.Diff(ctx, earlier, commit)
}

// EmptyTree asks git for the id, which depends on the repository's hash function.
func (r Repo) EmptyTree(ctx context.Context) (string, error) {
	id, err := r.Run(ctx, "hash-object", "-t", "tree", "--stdin")
	return strings.TrimSpace(id), err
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
