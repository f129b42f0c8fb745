// Package signing turns a person's decisions into the signed statements of their team.
package signing

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// An Authority knows for which team, if any, the person may decide. It reads each ledger's teams once.
type Authority struct {
	workspace *review.Workspace
	teams     map[project.Key][]*teamsync.Team
}

// NewAuthority returns the person's authority in a workspace. Make a new one after a sync.
func NewAuthority(w *review.Workspace) *Authority {
	return &Authority{workspace: w, teams: map[project.Key][]*teamsync.Team{}}
}

func (a *Authority) teamsOf(key project.Key) ([]*teamsync.Team, error) {
	if teams, loaded := a.teams[key]; loaded {
		return teams, nil
	}
	teams, err := teamsync.Load(a.workspace.Home, key)
	if err == nil {
		a.teams[key] = teams
	}
	return teams, err
}

// ProjectHasTeam reports whether the project has a team of its own, whether or not the person trusts it.
func (a *Authority) ProjectHasTeam() bool {
	if !a.workspace.Project.Exists() {
		return false
	}
	teams, _ := a.teamsOf(a.workspace.Project.Key) // TeamFor reports the error
	return teamsync.OwnOf(teams) != nil || teamsync.Untrusted(a.workspace)
}

// TeamFor returns the team for which the person would sign a decision, or nil if the decision applies only to them. It
// returns an error if only other people may make the decision.
func (a *Authority) TeamFor(key project.Key, d review.Decision) (*teamsync.Team, error) {
	if !d.Kind.Signable() {
		return nil, nil
	}
	teams, err := a.teamsOf(key)
	if err != nil {
		return nil, err
	}
	holder, verdict := teamsync.VerdictOn(teams, d.ID)
	held := verdict.InForce() && d.Act != approval.Reject
	if held && holder.Trust.Followed() {
		return nil, lang.Errorf("%s belongs to the team %q, which you follow", d.ID, holder.Name()).
			WithHint("its owners and admins decide on it in %s", review.DisplayPath(a.workspace.Project, string(holder.Trust.Clone)))
	}
	if d.Act == approval.Retire && !held {
		return nil, nil
	}
	switch own := teamsync.OwnOf(teams); {
	case own != nil && own.Signer().Role.Decides():
		return own, nil
	case held:
		return nil, lang.Errorf("%s belongs to the team %q, so only an owner or admin can change or retire it", d.ID, holder.Name()).
			WithHint("ask one, for example in a pull request; if you are one, name your key with %s team trust --key FILE", a.workspace.Home.Command())
	case d.Kind.Traits().Signing == item.MustBeSigned:
		return nil, lang.Errorf("%s is a team pattern, which only an owner or admin of a team that you trust verifies or rejects", d.ID).
			WithHint("ask one to pull, and to run ringi review")
	}
	return nil, nil
}

// Sign signs a statement for each decision that is made for the team. The entry gives the person and their reason.
func (a *Authority) Sign(key project.Key, entry approval.Entry, decisions []review.Decision) ([]*team.Signed, error) {
	var own *teamsync.Team
	var statements []team.Statement
	for _, d := range decisions {
		signFor, err := a.TeamFor(key, d)
		if err != nil {
			return nil, err
		}
		// A pull may have changed the person's role since the view told them whom they decide for.
		if signFor == nil && d.SignFor != "" || signFor != nil && signFor.ID != d.SignFor {
			return nil, review.ChangedError(d.ID)
		}
		if signFor != nil {
			s, err := statement(a.workspace, signFor, d, entry.Reason)
			if err != nil {
				return nil, err
			}
			own, statements = signFor, append(statements, s)
		}
	}
	if own == nil {
		return nil, nil
	}
	return own.Signer().Sign(a.workspace.Home, entry.Actor.Channel == approval.Terminal, statements...)
}

// statement builds the unsigned statement for a decision.
func statement(w *review.Workspace, own *teamsync.Team, d review.Decision, reason string) (team.Statement, error) {
	s := team.Statement{Act: team.Retire, Kind: d.Kind, Item: d.ID, Digest: d.Digest, Previous: own.Verdicts[d.ID].Before, Reason: reason}
	ledger, err := w.Ledger(own.Key)
	if err != nil || d.Act == approval.Retire {
		return s, err
	}
	draft, _, _ := proposing.DraftsOf(w).Get(d.ID)
	v := ledger.Record(d.ID).Version(d.Digest)
	switch {
	case d.Draft && draft.Item.Digest != d.Digest || !d.Draft && v == nil:
		err = review.ChangedError(d.ID)
	case d.Act == approval.Reject && d.Draft:
		s.Act, s.Evidence = team.Reject, approval.Fingerprints(draft.AllEvidence())
	case d.Act == approval.Reject:
		s.Act, s.Evidence = team.Reject, evidenceOf(ledger.Record(d.ID), v)
	case d.Draft:
		s.Act, s.Text = team.Approve, draft.Item.Text
	default:
		s.Act = team.Approve
		s.Text, err = w.Store(own.Key).Text(d.Digest)
		if d.Kind == item.Pattern { // so that no other machine proposes it again from the same evidence
			s.Evidence = evidenceOf(ledger.Record(d.ID), v)
		}
	}
	return s, err
}

// evidenceOf lists the fingerprints of a version's evidence. A pattern that was reworded in its file cites none of the
// shared evidence, so it has that of the latest version which does.
func evidenceOf(r *approval.Record, v *approval.Version) []string {
	citesShared := func(v *approval.Version) bool { return slices.ContainsFunc(v.Proposal.Evidence, team.NamesEvidence) }
	if r.Kind == item.Pattern && r.InForce() == nil && !citesShared(v) {
		for _, earlier := range slices.Backward(r.Versions) {
			if citesShared(earlier) {
				return approval.Fingerprints(earlier.Proposal.Evidence)
			}
		}
	}
	return approval.Fingerprints(v.Proposal.Evidence)
}
