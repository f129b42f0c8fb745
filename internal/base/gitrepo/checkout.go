package gitrepo

import (
	"cmp"
	"context"
	"strings"
)

// Checkout is the commit that is checked out, or "" before the first one, and the files that differ from it.
// It takes one process, and lists a rename as two entries.
func (r Repo) Checkout(ctx context.Context) (head string, entries []Entry, err error) {
	out, err := r.Run(ctx, "status", "--porcelain=v2", "-z", "--branch", "--no-ahead-behind", "--untracked-files=all", "--ignore-submodules=all", "--no-renames")
	if rest, ok := strings.CutPrefix(out, "# branch.oid "); ok && !strings.HasPrefix(rest, "(") {
		head, _, _ = strings.Cut(rest, "\x00")
	}
	return head, parseStatus(out), err
}

// HashFiles gives the id that each file's blob would have if it were staged, with its line ends converted. It stores nothing.
func (r Repo) HashFiles(ctx context.Context, paths []string) ([]string, error) {
	if len(paths) == 0 {
		return nil, nil
	}
	var list strings.Builder
	escape := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "\n", `\n`, "\r", `\r`)
	for _, path := range paths {
		list.WriteString(`"` + escape.Replace(path) + "\"\n")
	}
	out, err := r.run(ctx, list.String(), "hash-object", "--stdin-paths")
	return strings.Fields(out), err
}

// HashText gives the id of a blob with that text, such as the target of a symlink.
func (r Repo) HashText(ctx context.Context, content string) (string, error) {
	out, err := r.run(ctx, content, "hash-object", "--stdin")
	return strings.TrimSpace(out), err
}

// Ignored lists those of the paths that git ignores.
func (r Repo) Ignored(ctx context.Context, paths []string) []string {
	if len(paths) == 0 {
		return nil
	}
	out, _ := r.run(ctx, strings.Join(paths, "\x00")+"\x00", "check-ignore", "-z", "--stdin") // it fails if there are none
	return records(out)
}

// CommitDiff is [Repo.Between] for a caller that compares contents: a rename is two differences, and either commit may be "".
func (r Repo) CommitDiff(ctx context.Context, from, to string) (_ []Difference, err error) {
	var empty string
	if from == "" || to == "" {
		if empty, err = r.EmptyTree(ctx); err != nil {
			return nil, err
		}
	}
	out, err := r.Run(ctx, "diff-tree", "-r", "-z", "--raw", "--no-renames", "--ignore-submodules=all", cmp.Or(from, empty), cmp.Or(to, empty))
	return parseRaw(out), err
}
