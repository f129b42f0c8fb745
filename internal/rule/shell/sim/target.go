package sim

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// A Target is an operand read as a path.
type Target struct {
	Path    string // absolute and clean; a glob is left as it was typed
	Slashed bool   // it is spelled as a folder, so a symlink there is followed
	Guessed bool   // the command's folder is not known, so the path starts at the project's root
}

// Targets lists the paths that a command's operands name. root is the project's root.
func (c Command) Targets(root string) (targets []Target) {
	dir := c.WorkDir()
	for _, name := range c.pathOperands(dir) {
		if fromTop, ok := strings.CutPrefix(name, ":/"); ok && c.Key() == "git" {
			name = root + "/" + fromTop
		}
		t := Target{Path: pathFrom(dir, name), Slashed: strings.HasSuffix(name, "/") || scan.InList(". ..", filepath.Base(name))}
		if len(name) > 1 && name[1] == ':' && scan.IsLetter(name[0]) && !filepath.IsAbs(name) { // a drive, on another system
			t.Path = filepath.Clean("/" + strings.ReplaceAll(name[2:], `\`, "/"))
		}
		if t.Path == "" {
			t.Path, t.Guessed = pathFrom(root, name), true
		}
		if t.Path != "" && name != "" {
			targets = append(targets, t)
		}
	}
	return targets
}

// pathOperands leaves out the operands that are known to be no paths.
func (c Command) pathOperands(dir string) []string {
	switch c.Key() {
	case "git":
		_, verb, rest := argv.SplitGit(c.Args)
		o := argv.GitGrammar(verb).Parse(rest)
		names := o.Words()
		if verb == "checkout" && len(names) > 0 && isRevision(names[0], o.Operands[0].Index, rest, dir) {
			return names[1:]
		}
		return names
	case "find":
		args := c.Args
		for len(args) > 0 && scan.InList("-H -L -P -E -X -d -s -x", args[0]) {
			args = args[1:]
		}
		if end := slices.IndexFunc(args, func(arg string) bool { return strings.HasPrefix(arg, "-") || scan.InList("( !", arg) }); end >= 0 {
			args = args[:end]
		}
		if len(args) == 0 {
			return []string{"."}
		}
		return args
	}
	return c.Operands()
}

// isRevision reports whether the first operand of git checkout, which is the nth of its words, may be a branch or a commit.
func isRevision(name string, n int, words []string, dir string) bool {
	if dashes := slices.Index(words, "--"); dashes >= 0 {
		return n < dashes
	}
	if strings.HasPrefix(name, ".") || strings.HasPrefix(name, ":/") || strings.HasSuffix(name, "/") || strings.Contains(name, "*") || filepath.IsAbs(name) {
		return false
	}
	// A branch may have a folder's name, so only a second operand shows that files are meant.
	_, err := os.Lstat(pathFrom(dir, name))
	return err != nil || n == len(words)-1
}
