// Package gitrepo is the one place that runs git. It only reads, and each call ends with its context.
package gitrepo

import (
	"bytes"
	"context"
	"errors"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

// Repo is a git worktree. Paths to and from it are from its root, with slashes.
type Repo struct {
	root string
	env  home.Env
}

// At names the worktree at root. It touches no file.
func At(root string, env home.Env) Repo {
	// GIT_OPTIONAL_LOCKS=0 keeps a status from taking the index lock, which would make the user's own git commands fail.
	return Repo{root, env.With("GIT_OPTIONAL_LOCKS", "0").With("GIT_TERMINAL_PROMPT", "0").
		With("GIT_NO_LAZY_FETCH", "1").With("GIT_LFS_SKIP_SMUDGE", "1")}
}

// Fetching lets git download the texts that a partial clone lacks, as the user's own `git diff` would.
// It is for a command that a person runs, never for a hook.
func (r Repo) Fetching() Repo {
	return Repo{r.root, r.env.With("GIT_NO_LAZY_FETCH", "0").With("GIT_LFS_SKIP_SMUDGE", "0")}
}

// Run runs git in the worktree, and returns what it printed.
func (r Repo) Run(ctx context.Context, args ...string) (string, error) {
	return r.run(ctx, "", args...)
}

func (r Repo) run(ctx context.Context, stdin string, args ...string) (string, error) {
	cmd := exec.CommandContext(ctx, "git", append([]string{"-c", "core.quotePath=false"}, args...)...)
	var stdout, stderr bytes.Buffer
	cmd.Dir, cmd.Env, cmd.Stdout, cmd.Stderr = r.root, r.env, &stdout, &stderr
	if stdin != "" {
		cmd.Stdin = strings.NewReader(stdin)
	}
	switch err := runUntil(ctx, cmd); {
	case err == nil:
		return stdout.String(), nil
	case ctx.Err() != nil:
		return "", ctx.Err()
	case errors.Is(err, exec.ErrNotFound):
		return "", lang.Errorf("cannot find git").WithHint("install it, or add it to PATH")
	case strings.Contains(stderr.String(), "safe.directory"): // the setting's name is the same in every language
		return "", lang.Errorf("git refuses to read %s, because another user owns it (safe.directory)", r.root).
			WithHint("if you trust it, run: git config --global --add safe.directory %q", filepath.ToSlash(r.root))
	case stderr.Len() > 0:
		return "", lang.Errorf("git %s: %s", args[0], strings.TrimSpace(stderr.String()))
	default:
		return "", lang.Errorf("git %s: %w", args[0], err)
	}
}

// runUntil does not wait past the context for pipes that a filter of git's keeps open.
// [exec.Cmd.WaitDelay] would also cut the output of a git that ends in time, on a busy machine.
func runUntil(ctx context.Context, cmd *exec.Cmd) error {
	if err := cmd.Start(); err != nil {
		return err
	}
	done := make(chan error, 1)
	go func() { done <- cmd.Wait() }()
	select {
	case err := <-done:
		return err
	case <-ctx.Done():
		_ = cmd.Process.Kill() // now, since a hook is about to exit; it may be gone already
		return ctx.Err()
	}
}

// Files lists the tracked files and the others that git does not ignore. A tracked one may be gone from the disk.
func (r Repo) Files(ctx context.Context) ([]string, error) {
	out, err := r.Run(ctx, "ls-files", "-z", "--cached", "--others", "--exclude-standard")
	files := records(out)
	slices.Sort(files)
	return slices.Compact(files), err
}

// Commit is the full id of the commit that a revision names.
func (r Repo) Commit(ctx context.Context, revision string) (string, error) {
	out, err := r.Run(ctx, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}")
	return strings.TrimSpace(out), err
}

// MergeBase is the best common ancestor of a commit and a merge of the others.
func (r Repo) MergeBase(ctx context.Context, commit string, others ...string) (string, error) {
	out, err := r.Run(ctx, append([]string{"merge-base", "--end-of-options", commit}, others...)...)
	return strings.TrimSpace(out), err
}

// IsBinary tells binary data from text as git does: by a zero byte near the start.
func IsBinary(data string) bool {
	const sniffed = 8000
	return strings.IndexByte(data[:min(len(data), sniffed)], 0) >= 0
}

func records(out string) []string {
	return strings.FieldsFunc(out, func(r rune) bool { return r == 0 })
}

// Blobs reads many files with one process. A name is REV:PATH, :PATH for the index,
// or an object's id. One that names no file is absent from the result.
func (r Repo) Blobs(ctx context.Context, names []string) (map[string]string, error) {
	// The batch is by lines, so it cannot ask for a name that holds a line break.
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return strings.ContainsAny(name, "\r\n") })
	blobs := make(map[string]string, len(names))
	if len(names) == 0 {
		return blobs, nil
	}
	out, err := r.run(ctx, strings.Join(names, "\n")+"\n", "cat-file", "--batch=%(objectsize) %(objecttype)")
	for _, name := range names {
		var header string
		header, out, _ = strings.Cut(out, "\n")
		count, kind, _ := strings.Cut(header, " ")
		size, sizeErr := strconv.Atoi(count)
		if sizeErr != nil || strings.HasPrefix(header, name+" ") || size >= len(out) {
			continue // "NAME missing"
		}
		if kind == "blob" {
			blobs[name] = out[:size]
		}
		out = out[size+1:]
	}
	return blobs, err
}
