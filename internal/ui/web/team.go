package web

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/ui/inbox"
)

type teamsView struct {
	Teams     []teamView
	Patterns  []entry // the patterns that wait for a decision
	Untrusted bool
}

type teamView struct {
	*teamsync.Team
	Role     team.Role // the person's
	Guidance []guidance
	Shared   []lang.Message // the latest evidence
}

// A guidance is an item that is in force by a team's signature.
type guidance struct {
	entry
	Verdict team.Verdict
	Signer  team.Member
}

func (v *request) teams() error {
	teams, err := teamsync.Teams(v.workspace)
	if err != nil {
		return err
	}
	all, err := v.workspace.All()
	if err != nil {
		return err
	}
	slices.SortStableFunc(all, func(a, b review.Record) int { return inbox.ByKind(a.Kind, b.Kind) })
	view := teamsView{Untrusted: teamsync.Untrusted(v.workspace)}
	for _, t := range teams {
		view.Teams = append(view.Teams, v.teamOf(t, all))
	}
	for _, f := range all {
		if f.Kind == item.Pattern && f.Open() != nil {
			view.Patterns = append(view.Patterns, v.entryOf(f))
		}
	}
	return render(v, "team", "team", view)
}

func (v *request) teamOf(t *teamsync.Team, all []review.Record) teamView {
	const latest = 20
	view := teamView{Team: t, Role: t.Signer().Role}
	for _, f := range all {
		// A signature is not enough: the same text must be in force in this machine's ledger.
		if verdict := t.Verdicts[f.ID]; f.Key == t.Key && verdict.InForce() && f.InForce() != nil && f.InForce().Digest == verdict.Digest {
			view.Guidance = append(view.Guidance, guidance{v.entryOf(f), verdict, t.Author(verdict.Signed)})
		}
	}
	for _, e := range slices.Backward(t.Evidence()) {
		if e.Current && len(view.Shared) < latest {
			view.Shared = append(view.Shared, inbox.Describe(e))
		}
	}
	return view
}
