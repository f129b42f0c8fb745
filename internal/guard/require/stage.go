package require

import (
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// stage applies a git command to the index and to the last commit.
func (f *forecast) stage(c shell.Command) {
	verb, o := gitCall(c)
	if o.Has("--dry-run") {
		return
	}
	named := func(string) bool { return true }
	if len(o.Operands) > 0 {
		named = f.tree.pathspec(c, o)
	}
	switch verb {
	case "add", "stage":
		if len(o.Operands) > 0 || o.Has("--all --update --patch -i --pathspec-from-file") {
			f.copy(f.index, named, !o.Has("--update"))
		}
	case "rm", "mv": // their effects on the disk have been applied
		f.copy(f.index, named, verb == "mv")
	case "reset", "restore":
		if unstages(c) {
			f.unstage(named)
		}
	case "commit":
		f.commit(o, named)
	}
}

// unstages reports whether a command only takes changes out of the index.
func unstages(c shell.Command) bool {
	verb, o := gitCall(c)
	if verb == "restore" {
		return o.Has("--staged") && !o.Has("--worktree --source --patch -p")
	}
	if verb != "reset" || o.Has("--hard --soft --merge --keep --patch -p") {
		return false
	}
	// Any other first word may name a commit, to which the branch would move.
	return len(o.Operands) == 0 || o.First() == "HEAD" || slices.Index(c.Args, "--") == slices.Index(c.Args, o.First())-1 ||
		safefile.Exists(filepath.Join(FolderOf(c), o.First()))
}

func (f *forecast) unstage(named selection) {
	for path, file := range f.index.Files {
		if !named(path) {
			continue
		}
		committed, inLine := f.head.Files[path]
		if !inLine {
			committed = File{Committed: file.Committed, ID: file.Committed}
		}
		f.index.Files[path], f.tracked[path] = committed, committed.ID != ""
	}
}

func (f *forecast) commit(o argv.Options, named selection) {
	hasPaths := len(o.Operands) > 0 || o.Has("--pathspec-from-file")
	if hasPaths || o.Has("--all -p --patch --interactive") {
		f.copy(f.index, named, false)
	}
	if hasPaths && !o.Has("-i --include") {
		f.copy(f.head, named, false)
		return
	}
	f.head = f.index.clone()
}

// copy puts the named files into a state as they are on disk.
func (f *forecast) copy(into State, named selection, untrackedToo bool) {
	f.carriesUnforeseen = f.carriesUnforeseen || f.writer != nil
	for path, file := range f.disk.Files {
		if named(path) && (untrackedToo || f.tracked[path]) {
			into.Files[path], f.tracked[path] = file, true
		}
	}
}

// pathspec selects the files that a git command's operands name. With none that includes, it selects all.
func (t *Tree) pathspec(c shell.Command, o argv.Options) selection {
	var included, excluded []*regexp.Regexp
	for _, word := range o.Words() {
		if word == "HEAD" { // as in `git reset HEAD`
			continue
		}
		word, dir, excludes := withoutMagic(word, FolderOf(c), t.checkout.Root)
		word = project.Absolute(dir, toolcall.Native(word))
		rel, within := t.project.Rel(toolcall.Resolve(filepath.Dir(word)))
		switch rel = path.Join(rel, filepath.Base(word)); {
		case !scan.IsKnown(word) || dir == "" || toolcall.Resolve(word) == t.project.Root || strings.ContainsAny(rel, "{"):
			if !excludes {
				included = append(included, globRegexp("*"))
			}
		case excludes && within:
			excluded = append(excluded, globRegexp(rel))
		case !excludes:
			included = append(included, globRegexp(rel))
		}
	}
	return func(file string) bool {
		matches := func(re *regexp.Regexp) bool { return re.MatchString(file) }
		return (len(included) == 0 || slices.ContainsFunc(included, matches)) && !slices.ContainsFunc(excluded, matches)
	}
}

// withoutMagic takes the prefixes such as :/ and :(exclude) off a pathspec, and says where the rest starts.
func withoutMagic(word, dir, root string) (rest, from string, excludes bool) {
	magic := ""
	if long, ok := strings.CutPrefix(word, ":("); ok {
		magic, word, _ = strings.Cut(long, ")")
	} else if short, ok := strings.CutPrefix(word, ":"); ok {
		word = strings.TrimLeft(short, "/!^")
		magic = short[:len(short)-len(word)]
	}
	if strings.Contains(magic, "/") || strings.Contains(magic, "top") {
		dir = root
	}
	return word, dir, strings.ContainsAny(magic, "!^") || strings.Contains(magic, "exclude")
}

// globRegexp matches the paths that git would: a * crosses folders, and a folder stands for all that is in it.
// Brackets may be a set of letters or part of a name, as in app/[id].
func globRegexp(glob string) *regexp.Regexp {
	literal := strings.NewReplacer(`\*\*/`, ".*", `\*`, ".*", `\?`, ".").Replace(regexp.QuoteMeta(strings.ToValidUTF8(glob, "?")))
	withSets := regexp.MustCompile(`\\\[.*?\\\]`).ReplaceAllString(literal, "(?:.|$0)")
	return regexp.MustCompile("(?s)^" + withSets + "(/|$)")
}
