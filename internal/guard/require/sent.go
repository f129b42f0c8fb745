package require

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// A sentRef is a branch or a tag that a command sends.
type sentRef struct {
	remote string
	name   string   // "" for the branch that is checked out
	bases  []string // the names for what the other side has of it, best first
}

// sentBy lists what a push or a pull request sends. For any other command, it is the branch that is checked out.
func (t *Tree) sentBy(c shell.Command, earlier []shell.Step) []sentRef {
	switch verb, o := gitCall(c); {
	case verb == "push" && t.checkout.InGit():
		return t.pushed(o, slices.ContainsFunc(earlier, func(s shell.Step) bool { return printsBranch(s.Command) && len(s.Switches) == len(c.Switches) }))
	case opensPullRequest(c):
		ref := sentRef{remote: "origin", name: cmp.Or(c.FlagValue("--head"), c.FlagValue("-H"))}
		if base := cmp.Or(c.FlagValue("--base"), c.FlagValue("-B"), c.FlagValue("--target-branch")); base != "" {
			ref.bases = []string{"refs/remotes/origin/" + base, base}
		}
		return []sentRef{ref}
	}
	return []sentRef{{remote: "origin", bases: []string{"@{upstream}"}}}
}

// printsBranch reports whether a command prints the name of the branch that is checked out.
func printsBranch(c shell.Command) bool {
	verb, o := gitCall(c)
	return verb == "branch" && o.Has("--show-current") ||
		(verb == "symbolic-ref" || verb == "rev-parse") && slices.ContainsFunc(c.Args, func(word string) bool { return word == "HEAD" || word == "@" })
}

// pushed lists what a push sends. askedBranch says that the line has asked git for the current branch, so an unknown name is that.
func (t *Tree) pushed(o argv.Options, askedBranch bool) (refs []sentRef) {
	remote, specs := "origin", o.Words()
	if len(specs) > 0 {
		remote, specs = specs[0], specs[1:]
	}
	var folders []string
	if o.Has("--all --branches --mirror") {
		folders = append(folders, "refs/heads")
	}
	if o.Has("--tags --mirror") {
		folders = append(folders, "refs/tags")
	}
	if len(specs) == 0 && !o.Has("--tags") || o.Has("--all --branches --mirror") { // the line may yet commit to this branch
		specs = append(specs, "")
	}
	for _, spec := range specs {
		if name, target, _ := strings.Cut(strings.TrimPrefix(spec, "+"), ":"); strings.Contains(name, "*") || !scan.IsKnown(name) && !askedBranch {
			for _, match := range t.unpushedLike(name) {
				specs = append(specs, match+":"+target)
			}
		}
	}
	for i, spec := range append(specs, t.unpushed(folders)...) {
		name, target, _ := strings.Cut(strings.TrimPrefix(spec, "+"), ":")
		if deletes, isKeyword := name == "" && target != "", spec == "tag" && i+1 < len(specs); deletes || isKeyword {
			continue
		}
		ref := sentRef{remote: remote, name: name}
		if target = strings.TrimPrefix(cmp.Or(target, name), "refs/heads/"); target != "" && target != "HEAD" {
			ref.bases = []string{"refs/remotes/" + remote + "/" + target}
		}
		ref.bases = append(ref.bases, name+"@{upstream}")
		refs = append(refs, ref)
	}
	return refs
}

// unpushed lists the refs, in some folders such as refs/tags, whose commits no remote is known to have.
func (t *Tree) unpushed(folders []string) (names []string) {
	if len(folders) == 0 {
		return nil
	}
	ctx, cancel := t.context()
	defer cancel()
	commits, _ := t.repo.Run(ctx, "rev-list", "--branches", "--tags", "--not", "--remotes") // if git fails, listing the files reports it
	listed, _ := t.repo.Run(ctx, append([]string{"for-each-ref", "--format=%(refname:short) %(objectname) %(*objectname)"}, folders...)...)
	for line := range strings.Lines(listed) {
		if fields := strings.Fields(line); strings.Contains(commits, fields[len(fields)-1]) {
			names = append(names, fields[0])
		}
	}
	return names
}

// unpushedLike lists the unpushed branches and tags that a name with a * or an unknown part may stand for.
func (t *Tree) unpushedLike(name string) []string {
	folders := []string{"refs/heads", "refs/tags"}
	for _, folder := range folders {
		if rest, ok := strings.CutPrefix(name, folder+"/"); ok {
			name, folders = rest, []string{folder}
		}
	}
	like := globRegexp(strings.ReplaceAll(name, scan.Unknown, "*"))
	return slices.DeleteFunc(t.unpushed(folders), func(ref string) bool { return !like.MatchString(ref) })
}

func onlyDeletes(push argv.Options) bool {
	words := push.Words()
	return push.Has("--delete") || len(words) > 1 && !slices.ContainsFunc(words[1:], func(spec string) bool { return !strings.HasPrefix(spec, ":") })
}

// bringsCommits reports whether a git command may put commits, which cannot be foreseen, on the branch that a later one sends.
func bringsCommits(c, sender shell.Command) bool {
	switch verb, o := gitCall(c); verb {
	case "merge", "rebase", "cherry-pick", "revert", "am":
		return true
	case "pull": // the other side already has what comes from it
		_, sent := gitCall(sender)
		return len(o.Operands) > 1 && !slices.Equal(o.Words(), sent.Words())
	case "reset":
		return len(o.Operands) > 0 && !unstages(c)
	case "switch", "checkout":
		return !leavesFiles(c) && !slices.Contains(c.Args, "--")
	}
	return false
}
