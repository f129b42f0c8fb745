package shell

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule"
)

// These change no file in the worktree. A commit and a push are not among them, since their hooks may.
const gitLookers = "status log diff show branch tag remote rev-parse rev-list ls-files ls-tree ls-remote blame grep describe " +
	"shortlog reflog cat-file fetch add config merge-base show-ref for-each-ref check-ignore version help"

func (c call) git() (content, bool) {
	if c.program() != "git" {
		return content{}, false
	}
	own, verb, rest := gitLine(c.args())
	words := c.words[len(c.words)-len(rest):]
	for _, dir := range own.values("-C") {
		c = c.in(dir)
	}
	for _, setting := range own.values("-c") {
		if meaning, ok := strings.CutPrefix(setting, "alias."+verb+"="); ok {
			return c.gitAlias(meaning, words), true
		}
	}
	switch {
	case verb == "rm":
		c.gitRemove(gitGrammar(verb).parse(c.expandGlobs(words)))
	case verb == "mv":
		if o := gitGrammar(verb).parse(c.expandGlobs(words)); !o.has("-n") {
			c.with(plainWords("mv")).copyOrMove(o)
		}
	case verb == "apply":
		return c.gitApply(gitGrammar(verb).parse(c.expandGlobs(words))), true
	case verb == "diff" && slices.Contains(rest, "--no-index"):
		c.search(gitGrammar(verb).parse(c.expandGlobs(words)).words(), nil)
	case listed("show cat-file diff log blame grep", verb):
		c.gitShow(verb, gitGrammar(verb).parse(c.expandGlobs(words)))
	case verb == "restore" || verb == "checkout":
		c.gitRestore(verb, c.expandGlobs(words))
		return c.unforeseen(), true
	case verb == "rev-parse" && len(rest) == 1 && rest[0] == "--show-toplevel":
		return literal(c.topLevel() + "\n"), true
	case verb == "rebase":
		for _, script := range gitGrammar(verb).parse(rest).values("-x --exec") {
			c.newShell(nil).bash(script, content{})
		}
		return c.unforeseen(), true
	case verb == "submodule" && len(rest) > 1 && rest[0] == "foreach":
		script := grammar{closed: true, ordered: true}.parse(rest[1:]).words()
		c.in(Unknown).newShell(nil).bash(strings.Join(script, " "), content{})
		return c.unforeseen(), true
	case verb != "" && !listed(gitLookers, verb):
		return c.unforeseen(), true
	}
	return unknownText(), true
}

// gitShow counts it as a read when git prints a file that is named: its lines, its changes, or REV:PATH.
func (c call) gitShow(verb string, o options) {
	names := o.words()
	if verb == "grep" && !o.has("-e") && len(names) > 0 {
		names = names[1:]
	}
	printsLines := o.has("-p --patch") || verb != "log" && !o.has("--stat --numstat --shortstat --name-only --name-status --quiet --no-patch")
	for _, name := range names {
		_, path, versioned := strings.Cut(name, ":")
		switch {
		case path != "" && listed("show cat-file", verb) && strings.HasPrefix(path, "./"):
			c.read(path, content{})
		case path != "" && listed("show cat-file", verb):
			c.read(c.topLevel()+"/"+path, content{})
		case !versioned && printsLines && c.kindOf(name) == file:
			c.read(name, content{})
		}
	}
	for _, name := range o.values("--output") {
		c.write(c.aim(name), unknownText(), false)
	}
}

// gitRestore follows the forms of restore and checkout that put back the files they name.
func (c call) gitRestore(verb string, args []string) {
	o := gitGrammar(verb).parse(args)
	if o.has("--staged") && !o.has("--worktree") || o.has("-b -B --orphan -t --track --detach --ours --theirs") {
		return
	}
	source, names := o.value("--source"), o.words()
	if verb == "checkout" && len(names) > 0 {
		dashes := slices.Index(args, "--")
		if dashes > o.operands[0].index || dashes < 0 && !c.spellsPath(names[0]) {
			source, names = names[0], names[1:]
		}
	}
	for _, name := range names {
		named := c.aim(c.fromTop(name))
		if named == "" {
			continue
		}
		path := c.disk.resolveParent(named)
		e := Effect{Act: rule.Change, Path: path, Named: named, Reverts: source == "" || source == "HEAD", after: unknownText()}
		switch found := c.disk.at(path); {
		case unmatched(name, found):
			continue
		case found.kind == missing:
			e.Act = rule.Create
		default:
			e.Folder = found.kind == folder
		}
		c.emit(e)
	}
}

// spellsPath reports whether a word of checkout can be no branch. A branch may well have a folder's name.
func (sc *scope) spellsPath(name string) bool {
	return sc.kindOf(name) == file || name == "." || strings.HasPrefix(name, "./") || strings.HasSuffix(name, "/")
}

// fromTop reads git's :/PATH, which starts at the worktree's root.
func (sc *scope) fromTop(name string) string {
	if path, ok := strings.CutPrefix(name, ":/"); ok {
		return sc.topLevel() + "/" + path
	}
	return name
}

// gitAlias follows an alias that the command itself defines.
func (c call) gitAlias(meaning string, words []word) content {
	script, isScript := strings.CutPrefix(meaning, "!")
	if !isScript {
		script = "git " + meaning
	}
	return c.newShell(append([]string{"git"}, textsOf(words)...)).bash(script+` "$@"`, c.stdin)
}

func (c call) gitRemove(o options) {
	if o.has("--cached -n") {
		return
	}
	for _, name := range o.words() {
		name = c.fromTop(name)
		names := []string{name}
		if strings.ContainsAny(name, "*?") { // git matches a glob itself, and its * crosses folders
			fixed := name[:strings.IndexAny(name, "*?")]
			s := search{roots: []string{filepath.Dir(fixed + "x")}, maxDepth: MaxNesting, plain: true}
			if s.roots[0] == "." && !strings.HasPrefix(name, "./") {
				name = "./" + name
			}
			s.addTest([]string{"-path", name})
			names = s.run(c.scope)
		}
		for _, name := range names {
			c.remove(name, o.has("-r"))
		}
	}
}

func (sc *scope) topLevel() string {
	for dir := sc.dir; dir != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if sc.disk.at(filepath.Join(dir, ".git")).kind != missing {
			return filepath.ToSlash(dir)
		}
	}
	return Unknown
}
