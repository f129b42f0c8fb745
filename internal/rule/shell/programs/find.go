package programs

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A FileSearch is a find command whose tests must all hold. If it is not Understood, its results are unknown.
type FileSearch struct {
	Roots              []string
	tests              []func(name string, isDir bool) bool
	MinDepth, MaxDepth int
	Understood         bool
	byName             bool // a test picks some names
}

func (c Command) find() (sim.Content, bool) {
	if c.program() != "find" {
		return sim.Content{}, false
	}
	words := withoutFindOptions(c.Words[1:])
	end := slices.IndexFunc(words, func(w sim.Word) bool { return strings.HasPrefix(w.Text, "-") || scan.InList("( !", w.Text) })
	if end < 0 {
		end = len(words)
	}
	s := FileSearch{Roots: c.ExpandGlobs(words[:end]), MaxDepth: sim.MaxNesting, Understood: true}
	if end == 0 {
		s.Roots = []string{"."}
	}
	return c.findActions(&s, words[end:]), true
}

// withoutFindOptions drops the options that stand before the folders, in GNU's find and in BSD's. The folders of BSD's -f stay.
func withoutFindOptions(words []sim.Word) []sim.Word {
	var folders []sim.Word
	for len(words) > 0 {
		switch flag, isFlag := strings.CutPrefix(words[0].Text, "-"); {
		case isFlag && flag == "f" && len(words) > 1:
			folders, words = append(folders, words[1]), words[2:]
		case isFlag && flag == "D" && len(words) > 1:
			words = words[2:]
		case isFlag && strings.Trim(flag, "HLPEXdsxO-"+scan.Digits) == "":
			words = words[1:]
		default:
			return append(folders, words...)
		}
	}
	return folders
}

// findActions goes through the expression. Each action applies to what the tests before it let through.
func (c Command) findActions(s *FileSearch, words []sim.Word) sim.Content {
	var out []sim.Content
	ending := "\n"
	for len(words) > 0 {
		used := 1
		switch name := words[0].Text; name {
		case "-delete":
			for _, found := range s.run(c.Shell) {
				c.Remove(found, false)
			}
			out = append(out, sim.Content{})
		case "-exec", "-execdir", "-ok", "-okdir":
			if used = slices.IndexFunc(words, func(w sim.Word) bool { return w.Text == ";" || w.Text == "+" }); used < 0 {
				used = len(words)
			}
			out = append(out, c.findExec(s, words[1:used], strings.HasSuffix(name, "dir")))
			used, s.Understood = min(used+1, len(words)), false // it is a test too
		case "-print0":
			ending = "\x00"
		case "-fprint", "-fprintf", "-fls":
			c.MarkUnforeseen()
		default:
			used = s.AddTest(sim.TextsOf(words[:min(3, len(words))]))
		}
		words = words[used:]
	}
	if out != nil {
		return sim.Concat(out...)
	}
	return s.Listing(c.Subshell(), ending)
}

// Listing returns what the search prints. A search of the whole tree, as in `find . | xargs grep`, does not count
// as reading each file, just as `grep -r` does not. So its names are computed only for a command that acts on
// them.
func (s *FileSearch) Listing(sh *sim.Shell, ending string) sim.Content {
	names := sim.Listing(func() []string { return s.run(sh) }, ending)
	names.OnDisk = !s.byName && slices.ContainsFunc(s.Roots, func(root string) bool {
		dir := sh.Abs(root)
		return dir == "" || project.Within(filepath.Clean(dir), sh.Dir)
	})
	return names
}

func (c Command) findExec(s *FileSearch, words []sim.Word, inItsFolder bool) sim.Content {
	var found []string
	if actsOnFiles(words) {
		found = s.run(c.Shell)
	}
	return c.Unroll(found, func(name string) sim.Content {
		if inItsFolder && scan.IsKnown(name) {
			return c.In(filepath.Dir(name)).With(filledIn(words, "{}", "./"+filepath.Base(name))).Run()
		} else if inItsFolder {
			return c.In(scan.Unknown).With(filledIn(words, "{}", name)).Run()
		}
		return c.With(filledIn(words, "{}", name)).Run()
	})
}

// AddTest adds one test, and returns how many words it used.
func (s *FileSearch) AddTest(words []string) int {
	name, wanted, used := words[0], true, 1
	if scan.InList("! -not", name) && len(words) > 1 {
		name, wanted, used = words[1], false, 2
	}
	if !scan.InList(argv.FindTests, name) || used == len(words) {
		s.Understood = s.Understood && scan.InList("-print -depth -d -a -and -xdev", name)
		return used
	}
	value := words[used]
	depth, _ := strconv.Atoi(value)
	fold := func(text string) string {
		if text = strings.ReplaceAll(text, "/", "\x00"); name[1] == 'i' {
			return strings.ToLower(text)
		}
		return text
	}
	glob := fold(text.BackslashBefore(value, "{}"))
	switch {
	case !scan.IsKnown(value):
		s.Understood = false
	case name == "-maxdepth":
		s.MaxDepth = depth
	case name == "-mindepth":
		s.MinDepth = depth
	case name == "-type" && scan.InList("f d", value):
		s.tests = append(s.tests, func(_ string, isDir bool) bool { return (isDir == (value == "d")) == wanted })
	case scan.InList("-name -iname -path -ipath -wholename", name):
		s.byName = s.byName || wanted && strings.Trim(value, "*.") != ""
		s.tests = append(s.tests, func(path string, _ bool) bool {
			if scan.InList("-name -iname", name) {
				path = filepath.Base(path)
			}
			return doublestar.MatchUnvalidated(glob, fold(path)) == wanted
		})
	default:
		s.Understood = false
	}
	return used + 1
}

// run lists what the search finds on the real disk. [scan.Unknown] stands for the names that it cannot tell, or
// that are past its limits.
func (s *FileSearch) run(sh *sim.Shell) []string {
	const mostSeen, mostFound = 20_000, 1000
	var found []string
	for _, root := range s.Roots {
		top := sh.Abs(root)
		if top == "" || !s.Understood {
			return append(found, scan.Unknown)
		}
		top = sh.Disk.ResolveParent(top)
		_ = filepath.WalkDir(top, func(path string, e fs.DirEntry, err error) error { // the function returns no error of its own
			if sh.FilesVisited++; err != nil || sh.FilesVisited > mostSeen || len(found) > mostFound {
				return filepath.SkipDir
			}
			below := filepath.ToSlash(path[len(strings.TrimSuffix(top, sim.Separator)):])
			name, depth := strings.TrimSuffix(root, "/")+below, strings.Count(below, "/")
			if depth >= s.MinDepth && !slices.ContainsFunc(s.tests, func(holds func(string, bool) bool) bool { return !holds(name, e.IsDir()) }) {
				found = append(found, name)
			}
			if e.IsDir() && depth >= s.MaxDepth {
				return filepath.SkipDir
			}
			return nil
		})
	}
	if sh.FilesVisited > mostSeen || len(found) > mostFound {
		found = append(found, scan.Unknown)
	}
	return found
}
