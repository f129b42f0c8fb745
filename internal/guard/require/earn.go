package require

import (
	"errors"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A Claim is the credit that a line earns if it succeeds. It is worked out before the line runs, when its folder is known.
type Claim struct {
	Place       Place
	Source, Dir string
	Scopes      []rule.Scope // of all the rules that require the command

	// IfUnchanged says that other commands follow it, so it earns only if the files are still as in Before.
	IfUnchanged bool
	Before      State
}

// Claim says what a line would earn for a run. If the line has the command but would
// earn nothing, advice says how to run it so that it counts.
func (r Run) Claim(line shell.Proof, background bool, scopes []rule.Scope) (claim *Claim, advice lang.Message, err error) {
	t, selected, runs := r.tree, r.dependsOn(scopes...), []Run{r}
	for at, step := range slices.Backward(line.Steps) {
		switch {
		case !r.Matches(step.Command):
			continue
		case background || step.Background:
			advice = r.advise(lang.Msg("it runs in the background"))
			continue
		case !step.Succeeded:
			advice = r.advise(lang.Msg("the line can succeed though it fails"))
			continue
		}
		claim = &Claim{Place: t.place(), Source: r.Source, Dir: r.Dir, Scopes: scopes}
		writtenBefore := slices.ContainsFunc(line.Steps[:at], func(s shell.Step) bool { return mayWrite(s, runs) }) ||
			len(t.written(line.Effects, 0, step.From, selected)) > 0
		writtenAfter := t.writesAfter(line, at, len(line.Steps), selected, runs) || !r.pattern.Ends(step.Command) && !checks(step.Command)
		followed := !r.pattern.Ends(step.Command) || slices.ContainsFunc(line.Steps[at+1:], func(s shell.Step) bool { return s.Unforeseen })
		switch {
		case writtenBefore && writtenAfter: // as between `git stash` and `git stash pop`
			return nil, r.advise(lang.Msg("the line may write files in scope after it")), nil
		case writtenAfter || followed && !writtenBefore && !rewrites(step.Command):
			claim.IfUnchanged = true
			if claim.Before, err = t.now(selected); err != nil {
				return nil, lang.Message{}, err
			}
		}
		return claim, lang.Message{}, nil
	}
	return nil, advice, nil
}

func (r Run) advise(why lang.Message) lang.Message {
	return lang.Msg("ringi: a rule requires `%s`, and this run of it does not count: %s. Run it in the foreground, alone or last in a chain of &&. "+
		"To shorten its output, start the line with `set -o pipefail;` before you pipe it.", text.VisibleLine(r.Source), why)
}

// Earn records the claims of a line that has succeeded, with the files as they are now. It gives advice for those that it cannot.
func Earn(h home.Home, claims []Claim) (advice []lang.Message, err error) {
	trees := map[Place]*Tree{}
	for _, c := range claims {
		if trees[c.Place] == nil {
			trees[c.Place] = c.Place.Tree(h)
		}
		why, failure := c.earn(trees[c.Place])
		if err = errors.Join(err, failure); !why.IsZero() {
			advice = append(advice, why)
		}
	}
	return advice, err
}

func (c Claim) earn(t *Tree) (advice lang.Message, err error) {
	runs, err := t.Runs(c.Dir, c.Source)
	if err != nil {
		return advice, err
	}
	selected := runs[0].dependsOn(c.Scopes...)
	now, err := t.now(selected)
	if err != nil {
		return advice, err
	}
	if c.IfUnchanged {
		changed, err := t.compare(c.Before, now, selected)
		if err != nil {
			return advice, err
		}
		if len(changed) > 0 {
			return runs[0].advise(lang.Msg("%s changed, perhaps after it", text.VisibleLine(changed[0].path))), nil
		}
	}
	return advice, runs[0].record(now)
}
