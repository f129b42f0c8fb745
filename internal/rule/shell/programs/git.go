package programs

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// These subcommands change no file in the worktree. commit and push are left out, since their hooks may.
const readOnlyGitCommands = "status log diff show branch tag remote rev-parse rev-list ls-files ls-tree ls-remote blame grep describe " +
	"shortlog reflog cat-file fetch add config merge-base show-ref for-each-ref check-ignore version help"

func (c Command) git() (sim.Content, bool) {
	if c.program() != "git" {
		return sim.Content{}, false
	}
	own, verb, rest := argv.SplitGit(c.args())
	words := c.Words[len(c.Words)-len(rest):]
	for _, dir := range own.Values("-C") {
		c = c.In(dir)
	}
	for _, setting := range own.Values("-c") {
		if meaning, ok := strings.CutPrefix(setting, "alias."+verb+"="); ok {
			return c.gitAlias(meaning, words), true
		}
	}
	c.gitSwitch(verb, rest)
	switch {
	case verb == "rm":
		c.gitRemove(argv.GitGrammar(verb).Parse(c.ExpandGlobs(words)))
	case verb == "mv":
		if o := argv.GitGrammar(verb).Parse(c.ExpandGlobs(words)); !o.Has("-n") {
			c.With(sim.PlainWords("mv")).copyOrMove(o)
		}
	case verb == "commit":
		// The file that holds the message is part of what the command is given.
		c.noteUploads(slices.DeleteFunc(argv.GitGrammar(verb).Parse(rest).Values("-F --file"), func(name string) bool { return name == "-" })...)
		return c.MarkUnforeseen(), true
	case verb == "apply":
		return c.gitApply(argv.GitGrammar(verb).Parse(c.ExpandGlobs(words))), true
	case verb == "diff" && slices.Contains(rest, "--no-index"):
		c.Search(argv.GitGrammar(verb).Parse(c.ExpandGlobs(words)).Words(), nil)
	case scan.InList(printingGitCommands, verb):
		c.gitShow(verb, c.ExpandGlobs(words))
	case verb == "restore" || verb == "checkout":
		c.gitRestore(verb, c.ExpandGlobs(words))
		return c.MarkUnforeseen(), true
	case verb == "rev-parse" && len(rest) == 1 && rest[0] == "--show-toplevel":
		return sim.Literal(c.topLevel() + "\n"), true
	case verb == "rebase":
		for _, script := range argv.GitGrammar(verb).Parse(rest).Values("-x --exec") {
			c.NewShell(nil).RunBash(script, sim.Content{})
		}
		return c.MarkUnforeseen(), true
	case verb == "submodule" && len(rest) > 1 && rest[0] == "foreach":
		script := argv.Grammar{Complete: true, Ordered: true}.Parse(rest[1:]).Words()
		c.In(scan.Unknown).NewShell(nil).RunBash(strings.Join(script, " "), sim.Content{})
		return c.MarkUnforeseen(), true
	case verb != "" && !scan.InList(readOnlyGitCommands, verb):
		return c.MarkUnforeseen(), true
	}
	return sim.UnknownText(), true
}

// gitRestore follows the forms of restore and checkout that put back the files they name.
func (c Command) gitRestore(verb string, args []string) {
	o := argv.GitGrammar(verb).Parse(args)
	if o.Has("--staged") && !o.Has("--worktree") || o.Has("-b -B --orphan -t --track --detach --ours --theirs") {
		return
	}
	source, names := o.Value("--source"), o.Words()
	if verb == "checkout" && len(names) > 0 {
		dashes := slices.Index(args, "--")
		if dashes > o.Operands[0].Index || dashes < 0 && !c.spellsPath(names[0]) {
			source, names = names[0], names[1:]
		}
	}
	for _, name := range names {
		named := c.AbsTarget(c.fromTop(name))
		if named == "" {
			continue
		}
		path := c.Disk.ResolveParent(named)
		e := sim.Effect{Act: rule.Change, Path: path, Named: named, Reverts: source == "" || source == "HEAD", After: sim.UnknownText()}
		switch found := c.Disk.At(path); {
		case sim.IsUnmatchedGlob(name, found):
			continue
		case found.Kind == sim.Missing:
			e.Act = rule.Create
		default:
			e.Folder = found.Kind == sim.Folder
		}
		c.Emit(e)
	}
}

// spellsPath reports whether an operand of checkout is surely a path. A folder's name is not enough, since a
// branch may have the same one.
func (c Command) spellsPath(name string) bool {
	return c.KindOf(name) == sim.File || name == "." || strings.HasPrefix(name, "./") || strings.HasSuffix(name, "/")
}

// fromTop expands git's :/PATH, which starts at the root of the worktree.
func (c Command) fromTop(name string) string {
	if path, ok := strings.CutPrefix(name, ":/"); ok {
		return c.topLevel() + "/" + path
	}
	return name
}

// gitAlias follows an alias that the command itself defines.
func (c Command) gitAlias(meaning string, words []sim.Word) sim.Content {
	script, isScript := strings.CutPrefix(meaning, "!")
	if !isScript {
		script = "git " + meaning
	}
	return c.NewShell(append([]string{"git"}, sim.TextsOf(words)...)).RunBash(script+` "$@"`, c.Stdin)
}

func (c Command) gitRemove(o argv.Options) {
	if o.Has("--cached -n") {
		return
	}
	for _, name := range o.Words() {
		name = c.fromTop(name)
		names := []string{name}
		if strings.ContainsAny(name, "*?") { // git matches a glob itself, and its * crosses folders
			s := FileSearch{Roots: []string{folderOfGlob(name)}, MaxDepth: sim.MaxNesting, Understood: true}
			if s.Roots[0] == "." && !strings.HasPrefix(name, "./") {
				name = "./" + name
			}
			s.AddTest([]string{"-path", name})
			names = s.run(c.Shell)
		}
		for _, name := range names {
			c.Remove(name, o.Has("-r"))
		}
	}
}

func (c Command) topLevel() string {
	for dir := c.Dir; dir != "" && dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if c.Disk.At(filepath.Join(dir, ".git")).Kind != sim.Missing {
			return filepath.ToSlash(dir)
		}
	}
	return scan.Unknown
}
