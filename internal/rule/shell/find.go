package shell

import (
	"io/fs"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/project"
	"ringi/internal/base/text"
)

// A search is a find command whose tests are all plain, and all must hold.
type search struct {
	roots              []string
	tests              []func(name string, isDir bool) bool
	minDepth, maxDepth int
	plain              bool
	byName             bool // a test picks some names
}

func (c call) find() (content, bool) {
	if c.program() != "find" {
		return content{}, false
	}
	words := c.words[1:]
	for len(words) > 0 && listed("-H -L -P -E -x", words[0].text) {
		words = words[1:]
	}
	end := slices.IndexFunc(words, func(w word) bool { return strings.HasPrefix(w.text, "-") || listed("( !", w.text) })
	if end < 0 {
		end = len(words)
	}
	s := search{roots: c.expandGlobs(words[:end]), maxDepth: MaxNesting, plain: true}
	if end == 0 {
		s.roots = []string{"."}
	}
	return c.findActions(&s, words[end:]), true
}

// findActions goes through the expression. Each action applies to what the tests before it let through.
func (c call) findActions(s *search, words []word) content {
	var out []content
	ending := "\n"
	for len(words) > 0 {
		used := 1
		switch name := words[0].text; name {
		case "-delete":
			for _, found := range s.run(c.scope) {
				c.remove(found, false)
			}
			out = append(out, content{})
		case "-exec", "-execdir", "-ok", "-okdir":
			if used = slices.IndexFunc(words, func(w word) bool { return w.text == ";" || w.text == "+" }); used < 0 {
				used = len(words)
			}
			out = append(out, c.findExec(s, words[1:used], strings.HasSuffix(name, "dir")))
			used, s.plain = min(used+1, len(words)), false // it is a test too
		case "-print0":
			ending = "\x00"
		case "-fprint", "-fprintf", "-fls":
			c.unforeseen()
		default:
			used = s.addTest(textsOf(words[:min(3, len(words))]))
		}
		words = words[used:]
	}
	if out != nil {
		return concat(out...)
	}
	return s.listing(c.subshell(), ending)
}

// listing is what the search prints. To sweep a whole tree, as in `find . | xargs grep`, is no more a plain
// read of each file than `grep -r` is, so those names are worked out only for a command that acts on them.
func (s *search) listing(sc *scope, ending string) content {
	names := listing(func() []string { return s.run(sc) }, ending)
	names.onDisk = !s.byName && slices.ContainsFunc(s.roots, func(root string) bool {
		dir := sc.abs(root)
		return dir == "" || project.Within(filepath.Clean(dir), sc.dir)
	})
	return names
}

func (c call) findExec(s *search, words []word, inItsFolder bool) content {
	var found []string
	if actsOnFiles(words) {
		found = s.run(c.scope)
	}
	return c.unroll(found, func(name string) content {
		if inItsFolder && known(name) {
			return c.in(filepath.Dir(name)).with(filledIn(words, "{}", "./"+filepath.Base(name))).run()
		} else if inItsFolder {
			return c.in(Unknown).with(filledIn(words, "{}", name)).run()
		}
		return c.with(filledIn(words, "{}", name)).run()
	})
}

// addTest reads one test, and gives the number of its words.
func (s *search) addTest(words []string) int {
	name, wanted, used := words[0], true, 1
	if listed("! -not", name) && len(words) > 1 {
		name, wanted, used = words[1], false, 2
	}
	if !listed(findTests, name) || used == len(words) {
		s.plain = s.plain && listed("-print -depth -a -and -xdev", name)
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
	case !known(value):
		s.plain = false
	case name == "-maxdepth":
		s.maxDepth = depth
	case name == "-mindepth":
		s.minDepth = depth
	case name == "-type" && listed("f d", value):
		s.tests = append(s.tests, func(_ string, isDir bool) bool { return (isDir == (value == "d")) == wanted })
	case listed("-name -iname -path -ipath -wholename", name):
		s.byName = s.byName || wanted && strings.Trim(value, "*.") != ""
		s.tests = append(s.tests, func(path string, _ bool) bool {
			if listed("-name -iname", name) {
				path = filepath.Base(path)
			}
			return doublestar.MatchUnvalidated(glob, fold(path)) == wanted
		})
	default:
		s.plain = false
	}
	return used + 1
}

// run lists what the search finds on the real disk. Unknown stands for what it cannot, or does not stay to, tell.
func (s *search) run(sc *scope) []string {
	const mostSeen, mostFound = 20_000, 1000
	var found []string
	for _, root := range s.roots {
		top := sc.abs(root)
		if top == "" || !s.plain {
			return append(found, Unknown)
		}
		top = sc.disk.resolveParent(top)
		_ = filepath.WalkDir(top, func(path string, e fs.DirEntry, err error) error { // the function returns no error of its own
			if sc.seen++; err != nil || sc.seen > mostSeen || len(found) > mostFound {
				return filepath.SkipDir
			}
			below := filepath.ToSlash(path[len(strings.TrimSuffix(top, separator)):])
			name, depth := strings.TrimSuffix(root, "/")+below, strings.Count(below, "/")
			if depth >= s.minDepth && !slices.ContainsFunc(s.tests, func(holds func(string, bool) bool) bool { return !holds(name, e.IsDir()) }) {
				found = append(found, name)
			}
			if e.IsDir() && depth >= s.maxDepth {
				return filepath.SkipDir
			}
			return nil
		})
	}
	if sc.seen > mostSeen || len(found) > mostFound {
		found = append(found, Unknown)
	}
	return found
}
