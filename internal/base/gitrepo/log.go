package gitrepo

import (
	"context"
	"strconv"
	"strings"
)

// A Commit is one commit, and what it did to its parent.
type Commit struct {
	ID, Parent  string // Parent is "" for a first commit, and for the oldest of a shallow clone
	Message     string
	Differences []Difference
}

// Subject is the first line of the message.
func (c Commit) Subject() string {
	subject, _, _ := strings.Cut(c.Message, "\n")
	return subject
}

// Log lists n commits with one process, newest first, after skipping some. It passes over merges.
func (r Repo) Log(ctx context.Context, skip, n int) ([]Commit, error) {
	log := func(renames string) (string, error) {
		return r.Run(ctx, "log", "-z", "--raw", "--root", "--no-abbrev", "--no-merges", "--no-show-signature", "--no-notes", "--no-color",
			"--encoding=UTF-8", "--ignore-submodules=all", renames, "-l400", "--format=%H %P%n%B",
			"--skip="+strconv.Itoa(skip), "--max-count="+strconv.Itoa(n), "HEAD", "--")
	}
	out, err := log("--find-renames")
	if err != nil && ctx.Err() == nil {
		out, err = log("--find-renames=100%") // a blobless clone has no texts to compare
	}
	return parseLog(out), err
}

// parseLog reads a header for each commit, followed by the records of [parseRaw].
func parseLog(out string) []Commit {
	var commits []Commit
	for lines := records(out); len(lines) > 0; {
		ids, message, _ := strings.Cut(lines[0], "\n")
		id, parent, _ := strings.Cut(ids, " ")
		end := 1
		for end < len(lines) && strings.HasPrefix(strings.TrimPrefix(lines[end], "\n"), ":") {
			if strings.Contains(lines[end], " R") {
				end++
			}
			end = min(end+2, len(lines))
		}
		commits = append(commits, Commit{id, parent, message, parseRaw(strings.Join(lines[1:end], "\x00"))})
		lines = lines[end:]
	}
	return commits
}

// IsShallow reports whether the clone lacks the start of its history.
func (r Repo) IsShallow(ctx context.Context) bool {
	out, _ := r.Run(ctx, "rev-parse", "--is-shallow-repository") // if git fails, so does whatever reads the history
	return strings.TrimSpace(out) == "true"
}
