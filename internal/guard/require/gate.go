package require

import (
	"maps"
	"slices"
	"sync"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
)

// A Gate is a point before which requirements must be met: a command, the end of a turn, or a diff that is checked.
type Gate struct {
	tree *Tree

	line shell.Proof // of a command, which is the step at
	at   int
	ends func() ends
	sure bool // a write that the line may skip does not count

	turn  *baseline
	given []difference

	outer *Gate // at the end of a turn, that of the project around a nested repository
}

// A Need says which changes call for a requirement.
type Need struct {
	Scope rule.Scope
	When  rule.When
	If    string
}

// Before lists the gates of one step of a line: one, or one for each ref that a push sends. There is
// none if the step is no concern of the project: it works on another repository, or only shows what it would do.
func (t *Tree) Before(line shell.Proof, at int) (gates []*Gate) {
	c := line.Steps[at].Command
	if isIdle(c) || !t.concerns(c) {
		return nil
	}
	for _, ref := range t.sentBy(c, line.Steps[:at]) {
		g := &Gate{tree: t, line: line, at: at}
		g.ends = sync.OnceValue(func() ends { return g.branchEnds(ref) })
		gates = append(gates, g)
	}
	return gates
}

func (t *Tree) concerns(c shell.Command) bool {
	dir, onRepository := FolderOf(c), c.Key() == "git" || c.Key() == "gh" || c.Key() == "glab"
	if t.IsNested() { // any other command concerns the project as a whole
		holder, _ := project.Holding(t.home, dir)
		return onRepository && dir != "" && project.Same(holder.Root, t.checkout.Root)
	}
	if dir == "" || dir == t.project.Root {
		return true
	}
	holder, found := project.Holding(t.home, dir)
	if !found {
		return !onRepository || project.Within(t.project.Root, dir)
	}
	return project.Same(holder.Root, t.project.Root) || !onRepository && holder.Key != t.project.Key
}

// FolderOf is the resolved folder in which a command does its work, or "" if that is not known.
func FolderOf(c shell.Command) string {
	dir := c.WorkDir()
	if dir == "" || !scan.IsKnown(dir) {
		return ""
	}
	return toolcall.Resolve(dir)
}

func isIdle(c shell.Command) bool {
	if c.HasFlag("--help") {
		return true
	}
	verb, o := gitCall(c)
	return verb != "" && o.Has("-h") || verb == "commit" && o.Has("--dry-run") || verb == "push" && (o.Has("--dry-run") || onlyDeletes(o)) ||
		verb == "tag" && (len(o.Operands) == 0 || o.Has("--list"))
}

// gitCall is git's subcommand and its words. The subcommand is "" for any other program.
func gitCall(c shell.Command) (string, argv.Options) {
	if c.Key() != "git" {
		return "", argv.Options{}
	}
	_, verb, rest := argv.SplitGit(c.Args)
	return verb, argv.GitGrammar(verb).Parse(rest)
}

// Command is the command that waits at the gate. It is false for any other gate.
func (g *Gate) Command() (shell.Command, bool) {
	if len(g.line.Steps) == 0 {
		return shell.Command{}, false
	}
	return g.line.Steps[g.at].Command, true
}

// Tree is the files on which the gate is judged.
func (g *Gate) Tree() *Tree { return g.tree }

// IsStop reports whether the gate is the end of a turn.
func (g *Gate) IsStop() bool { return g.turn != nil }

// A Change is one file of a diff.
type Change struct {
	Path          string
	Act           rule.When // exactly one of Create, Change and Delete
	Before, After toolcall.Text
}

// Checking is the gate of a diff.
func (t *Tree) Checking(changes []Change) *Gate {
	g := &Gate{tree: t, given: []difference{}}
	for _, c := range changes {
		d := difference{path: c.Path}
		if c.Act != rule.Create {
			d.before = "before:" + c.Path
			t.texts[d.before] = c.Before
		}
		if c.Act != rule.Delete {
			d.after = "after:" + c.Path
			t.texts[d.after] = c.After
		}
		g.given = append(g.given, d)
	}
	return g
}

// changes lists the selected files that have changed, as this gate counts changes.
func (g *Gate) changes(selected selection) ([]difference, error) {
	switch {
	case g.given != nil:
		return slices.DeleteFunc(slices.Clone(g.given), func(d difference) bool { return !selected(d.path) }), nil
	case g.turn != nil:
		return g.turn.since(g.tree, g.turn.Session, selected)
	case !g.tree.checkout.InGit():
		return nil, nil
	}
	f, err := g.foresee(selected, nil)
	if err != nil {
		return nil, err
	}
	return g.tree.compare(f.from, f.carried, selected)
}

// Cause is the first changed file that calls for a requirement, or "".
func (g *Gate) Cause(n Need) (string, error) {
	inScope := g.tree.within(n.Scope)
	var earlier map[string]lineSums
	if g.turn != nil {
		if inTurn, err := g.turn.since(g.tree, g.turn.Turn, inScope); len(inTurn) == 0 {
			return "", err
		}
		earlier = g.turn.Lines
	}
	changes, err := g.changes(inScope)
	if changes = slices.DeleteFunc(changes, func(d difference) bool { return d.act()&n.When == 0 }); len(changes) == 0 {
		return "", err
	}
	first := 0
	if n.If != "" {
		if first, err = g.tree.firstGaining(n.If, changes, earlier); first < 0 {
			return "", err
		}
	}
	return changes[first].path, nil
}

// Unforeseen says how to split a line whose gate may carry what an earlier command writes, since what that is cannot be known.
// It is the zero message for any other gate, and for a need that only some changes call for.
func (g *Gate) Unforeseen(n Need, runs []Run) (lang.Message, error) {
	if g.at == 0 || !g.tree.checkout.InGit() || n.If != "" || n.When != rule.Write {
		return lang.Message{}, nil
	}
	f, err := g.foresee(g.tree.within(n.Scope), runs)
	if err != nil || !f.carriesUnforeseen {
		return lang.Message{}, err
	}
	return f.adviseSplit(), nil
}

// Changes reports whether a file that matches a glob is created or changed too.
// What a commit that is being amended has changed counts.
func (g *Gate) Changes(glob string) (bool, error) {
	matches := func(path string) bool { return g.tree.letters.Match(glob, norm.NFC.String(path)) }
	if !g.tree.letters.MayMatchIn(glob, g.tree.under) {
		return g.changesOutside(matches)
	}
	changes, err := g.changes(matches)
	if c, _ := g.Command(); len(changes) == 0 && err == nil && c.HasFlag("--amend") {
		changes, err = g.tree.compare(State{Head: g.tree.commit("HEAD^")}, State{Head: g.tree.disk.Head}, matches)
	}
	return slices.ContainsFunc(changes, func(d difference) bool { return d.after != "" }), err
}

// SurelyChanges is [Gate.Changes] without the writes that the line may skip on its way to the gate.
func (g *Gate) SurelyChanges(glob string) (bool, error) {
	sure := *g
	sure.sure = true
	return sure.Changes(glob)
}

// LeftOut is a file that matches a glob and has changed on disk, but that the command would not carry. It is "" if there is none.
func (g *Gate) LeftOut(glob string) string {
	for _, path := range slices.Sorted(maps.Keys(g.tree.disk.Files)) {
		if len(g.line.Steps) > 0 && g.tree.disk.Files[path].ID != "" && g.tree.letters.Match(glob, norm.NFC.String(path)) {
			return path
		}
	}
	return ""
}
