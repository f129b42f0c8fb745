package gitrepo

import (
	"context"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
)

// Filtered finds the paths whose text goes through a filter between git and the disk, as with git-crypt or Git LFS.
func (r Repo) Filtered(ctx context.Context, paths []string) (map[string]bool, error) {
	filtered := map[string]bool{}
	if len(paths) == 0 {
		return filtered, nil
	}
	out, err := r.run(ctx, strings.Join(paths, "\x00")+"\x00", "check-attr", "-z", "--stdin", "filter")
	for fields := range slices.Chunk(strings.Split(out, "\x00"), 3) { // a path, "filter" and its value
		if len(fields) == 3 && fields[2] != "unspecified" && fields[2] != "unset" {
			filtered[fields[0]] = true
		}
	}
	return filtered, err
}

// CheckedOut is like [Repo.Blobs], but gives each text as a checkout would write it. paths has the path for each name.
func (r Repo) CheckedOut(ctx context.Context, paths map[string]string) (map[string]string, error) {
	blobs, err := r.Blobs(ctx, slices.Collect(maps.Keys(paths)))
	if err != nil || len(blobs) == 0 {
		return blobs, err
	}
	filtered, err := r.Filtered(ctx, slices.Collect(maps.Values(paths)))
	for name := range blobs {
		if err == nil && filtered[paths[name]] {
			blobs[name], err = r.smudged(ctx, name, paths[name])
		}
	}
	return blobs, err
}

func (r Repo) smudged(ctx context.Context, name, path string) (string, error) {
	return r.Run(ctx, "cat-file", "--filters", "--path="+path, name)
}

// RoundTrip is what a checkout would write if a file were committed as it is on disk. So it lacks what a clean
// filter strips. It adds no object to the repository.
func (r Repo) RoundTrip(ctx context.Context, path string) (content string, err error) {
	objects, err := r.Run(ctx, "rev-parse", "--git-path", "objects")
	if err != nil {
		return "", err
	}
	scratch, err := os.MkdirTemp("", "ringi-objects-")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(scratch)) }()
	// The repository's own objects are still needed, for attributes that are only in the index.
	r.env = r.env.With("GIT_OBJECT_DIRECTORY", scratch).With("GIT_ALTERNATE_OBJECT_DIRECTORIES", strconv.Quote(r.absolute(objects)))
	id, err := r.Run(ctx, "hash-object", "-w", "--", path)
	if err != nil {
		return "", err
	}
	return r.smudged(ctx, strings.TrimSpace(id), path)
}

// absolute completes a path that git has printed on a line.
func (r Repo) absolute(line string) string {
	path := filepath.FromSlash(strings.TrimRight(line, "\r\n"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(r.root, path)
}
