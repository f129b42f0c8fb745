package require

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/base/gitrepo"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/sim"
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

	changes []gitrepo.Difference // from base to tip; nil if there are none, or if they are not known
}

// branchEnds finds what a push or a pull request sends, and what the other side already has.
// It uses nothing of the tree but git, so it can run while the files are listed.
func (g *Gate) branchEnds(ref sentRef) (found ends) {
	c, _ := g.Command()
	switchedTo := len(c.Switches) > 0 && c.Switches[len(c.Switches)-1].Branch == ref.name && c.Switches[len(c.Switches)-1].Sure == sim.Succeeded
	if ref.name != "" && ref.name != "HEAD" && !switchedTo {
		found.tip = g.tree.commit(ref.name) // still "" for a branch that the line has yet to make
	}
	found.base = g.tree.forkPoint(cmp.Or(found.tip, "HEAD"), ref.remote, ref.bases)
	ctx, cancel := g.tree.context()
	defer cancel()
	found.changes, _ = g.tree.commitDiff(ctx, found.base, cmp.Or(found.tip, "HEAD")) // a comparison asks again, and reports it
	return found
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
