package require

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/argv"
)

// A purpose is what a command does with the project's changes.
type purpose uint8

const (
	other purpose = iota
	commits
	publishes // a push, or a pull request
)

func purposeOf(c shell.Command) purpose {
	switch verb, _ := gitCall(c); {
	case verb == "commit":
		return commits
	case verb == "push" || opensPullRequest(c):
		return publishes
	}
	return other
}

func opensPullRequest(c shell.Command) bool {
	words := append(c.Operands(), "", "")
	return (c.Key() == "gh" && words[0] == "pr" || c.Key() == "glab" && words[0] == "mr") && (words[1] == "create" || words[1] == "new")
}

// ends are the commits between which a branch's changes lie.
type ends struct {
	base string // "" if the other side has nothing yet
	tip  string // "" for the branch that is checked out
}

// branchEnds finds what a push or a pull request sends, and what the other side already has.
// It uses nothing of the tree but git, so it can run while the files are listed.
func (g *Gate) branchEnds() (found ends) {
	c, _ := g.Command()
	remote, branch := "origin", ""
	var bases []string
	switch verb, o := gitCall(c); {
	case verb == "push":
		remote, branch, bases = pushed(o)
	case opensPullRequest(c):
		branch = cmp.Or(c.FlagValue("--head"), c.FlagValue("-H"))
		if base := cmp.Or(c.FlagValue("--base"), c.FlagValue("-B"), c.FlagValue("--target-branch")); base != "" {
			bases = []string{"refs/remotes/origin/" + base, base}
		}
	default:
		bases = []string{"@{upstream}"}
	}
	if branch != "" && branch != "HEAD" {
		found.tip = g.tree.commit(branch) // still "" for a branch that the line has yet to make
	}
	found.base = g.tree.forkPoint(cmp.Or(found.tip, "HEAD"), remote, bases)
	return found
}

// pushed reads the remote and the first branch of a push, and lists the names for what the remote has of it.
func pushed(o argv.Options) (remote, branch string, bases []string) {
	words := append(o.Words(), "", "")
	remote = cmp.Or(words[0], "origin")
	branch, target, _ := strings.Cut(strings.TrimPrefix(words[1], "+"), ":")
	if target = strings.TrimPrefix(cmp.Or(target, branch), "refs/heads/"); target != "" && target != "HEAD" {
		bases = []string{"refs/remotes/" + remote + "/" + target}
	}
	return remote, branch, append(bases, branch+"@{upstream}")
}

func onlyDeletes(push argv.Options) bool {
	words := push.Words()
	return push.Has("--delete") || len(words) > 1 && !slices.ContainsFunc(words[1:], func(spec string) bool { return !strings.HasPrefix(spec, ":") })
}

// forkPoint is the merge base of a commit with the first of bases that exists, or else with the default branch.
func (t *Tree) forkPoint(tip, remote string, bases []string) string {
	ctx, cancel := t.context()
	defer cancel()
	mergeBase := func(base string) string {
		out, _ := t.repo.Run(ctx, "merge-base", "--end-of-options", base, tip) // it fails if there is no such name
		return strings.TrimSpace(out)
	}
	for _, base := range bases {
		if fork := mergeBase(base); fork != "" {
			return fork
		}
	}
	var defaults []string
	for _, name := range slices.Compact([]string{remote, "origin"}) {
		defaults = append(defaults, "refs/remotes/"+name+"/HEAD", "refs/remotes/"+name+"/main", "refs/remotes/"+name+"/master")
	}
	defaults = append(defaults, "refs/heads/main", "refs/heads/master")
	// The branch that is checked out is marked with a *. It cannot stand for what the other side has.
	listed, _ := t.repo.Run(ctx, append([]string{"for-each-ref", "--format=%(refname)%(HEAD)"}, defaults...)...)
	for _, name := range defaults {
		if slices.Contains(strings.Fields(listed), name) {
			return mergeBase(name)
		}
	}
	return ""
}

// commit is the id of the commit that a revision names, or "".
func (t *Tree) commit(revision string) string {
	ctx, cancel := t.context()
	defer cancel()
	id, _ := t.repo.Commit(ctx, revision)
	return id
}
