package require

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/exact"
)

// A Run is a command that a rule requires, and where it must run.
type Run struct {
	Source  string // as the rule spells it
	Dir     string // from the root
	pattern exact.Pattern
	tree    *Tree
}

// Runs reads the choices of one requirement.
func (t *Tree) Runs(dir string, sources ...string) ([]Run, error) {
	runs := make([]Run, len(sources))
	for i, source := range sources {
		p, err := exact.Parse(source)
		if err != nil {
			return nil, err
		}
		runs[i] = Run{source, dir, p, t}
	}
	return runs, nil
}

// In is the same run, for another tree of its project.
func (r Run) In(t *Tree) Run {
	r.tree = t
	return r
}

// Matches reports whether a command is this one.
func (r Run) Matches(c shell.Command) bool { return r.pattern.Match(c, r.tree.abs(r.Dir)) }

func (r Run) definitions() []string { return r.pattern.Definitions(r.tree.abs(r.Dir)) }

// dependsOn selects the files on which a success of the command depends: those in scope, and those that define it.
func (r Run) dependsOn(scopes ...rule.Scope) selection {
	inScope, definitions := r.tree.within(scopes...), r.definitions()
	return func(path string) bool { return inScope(path) || slices.Contains(definitions, r.tree.abs(path)) }
}

// Unmet says why none of the runs counts at this gate. It is the zero message if one does, or if none is due.
func (g *Gate) Unmet(n Need, runs []Run) (lang.Message, error) {
	if due, err := g.runIsDue(n, runs); !due {
		return lang.Message{}, err
	}
	var best shortfall
	for _, r := range runs {
		found, err := g.shortfallOf(r, n.Scope, runs)
		if found.rank == met || err != nil {
			return lang.Message{}, err
		}
		if found.rank >= best.rank {
			best = found
		}
	}
	return best.why, nil
}

func (g *Gate) runIsDue(n Need, runs []Run) (bool, error) {
	c, isCommand := g.Command()
	if isCommand && (!g.tree.checkout.InGit() || purposeOf(c) == other && n.If == "" && n.When == rule.Write) {
		return true, nil
	}
	if cause, err := g.Cause(n); cause != "" || err != nil {
		return cause != "", err
	}
	unforeseen, err := g.Unforeseen(n, runs)
	return !unforeseen.IsZero(), err
}

// A shortfall is why a run does not count. Of several, the one that came closest is told.
type shortfall struct {
	rank rank
	why  lang.Message
}

type rank uint8

const (
	neverRun rank = iota
	stale
	writtenSince
	notCarried
	met
)

func (g *Gate) shortfallOf(r Run, scope rule.Scope, runs []Run) (shortfall, error) {
	t, selected := g.tree, r.dependsOn(scope)
	inLine, credits := g.provenBefore(r), t.creditsOf(r)
	if len(inLine) == 0 && len(credits) == 0 {
		return shortfall{neverRun, lang.Msg("it has not been seen to succeed")}, nil
	}
	f, carried, err := g.outlook(selected, runs)
	if err != nil {
		return shortfall{}, err
	}
	found := shortfall{writtenSince, lang.Msg("the line may write files in scope after it")}
	switch {
	case slices.ContainsFunc(inLine, func(at int) bool { return !t.writesAfter(g.line, at, g.at, selected, runs) }):
	case len(inLine) > 0:
		return found, nil
	case f.writer != nil:
		return shortfall{writtenSince, f.adviseSplit()}, nil
	default:
		if found = t.creditFor(r, f.disk, selected); found.rank != met {
			return found, nil
		}
	}
	untested, err := t.compare(f.disk, f.carried, carried)
	if len(untested) == 0 || t.creditFor(r, f.carried, selected).rank == met {
		return shortfall{rank: met}, err
	}
	if f.carried.Head != f.disk.Head {
		return shortfall{notCarried, lang.Msg("this would send a branch that is not checked out, so switch to it first")}, nil
	}
	return shortfall{notCarried, lang.Msg("this would carry another version of %s than the one on disk, so stage, commit or set aside the difference", text.VisibleLine(untested[0].path))}, nil
}

// outlook is the state of the files at the gate, and those of them that its command carries.
func (g *Gate) outlook(selected selection, runs []Run) (*forecast, selection, error) {
	if _, isCommand := g.Command(); !isCommand {
		disk, err := g.tree.now(selected)
		return &forecast{disk: disk, carried: disk}, func(string) bool { return false }, err
	}
	f, err := g.foresee(selected, runs)
	if err != nil {
		return nil, nil, err
	}
	changes, err := g.tree.compare(f.from, f.carried, selected)
	carried := map[string]bool{}
	for _, d := range changes {
		carried[d.path] = true
	}
	return f, func(path string) bool { return carried[path] }, err
}

// provenBefore lists the steps that are this run, and must have succeeded for the line to come to the gate.
func (g *Gate) provenBefore(r Run) []int {
	if len(g.line.Steps) == 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(g.line.Steps[g.at].After), func(at int) bool {
		c := g.line.Steps[at].Command
		return !r.Matches(c) || !r.pattern.Ends(c) && !checks(c)
	})
}
