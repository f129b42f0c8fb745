// Package signing turns a person's decisions into the signed statements of their team.
package signing

import (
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

// TeamFor is the team for which the person would sign a decision, or nil if it is theirs alone.
// It refuses a decision that only others may make.
func (a *Authority) TeamFor(key project.Key, t review.Decision) (*teamsync.Team, error) {
	if !t.Kind.Signable() {
		return nil, nil
	}
	teams, err := a.teamsOf(key)
	if err != nil {
		return nil, err
	}
	holder, verdict := teamsync.VerdictOn(teams, t.ID)
	held := verdict.InForce() && t.Act != approval.Reject
	if held && holder.Trust.Followed() {
		return nil, lang.Errorf("%s belongs to the team %q, which you follow", t.ID, holder.Name()).
			WithHint("its owners and admins decide on it in %s", review.DisplayPath(a.workspace.Project, string(holder.Trust.Clone)))
	}
	if t.Act == approval.Retire && !held {
		return nil, nil
	}
	switch own := teamsync.OwnOf(teams); {
	case own != nil && own.Signer().Role.Decides():
		return own, nil
	case held:
		return nil, lang.Errorf("%s belongs to the team %q, so only an owner or admin can change or retire it", t.ID, holder.Name()).
			WithHint("ask one, for example in a pull request; if you are one, name your key with %s team trust --key FILE", a.workspace.Home.Command())
	case t.Kind.Traits().Signing == item.MustBeSigned:
		return nil, lang.Errorf("%s is a team pattern, which only an owner or admin of a team that you trust verifies or rejects", t.ID).
			WithHint("ask one to run ringi team analyze")
	}
	return nil, nil
}

// Sign makes a statement of each decision that is the team's.
func (a *Authority) Sign(key project.Key, decision approval.Entry, decisions []review.Decision) ([]*team.Signed, error) {
	var own *teamsync.Team
	var statements []team.Statement
	for _, t := range decisions {
		signFor, err := a.TeamFor(key, t)
		if err != nil {
			return nil, err
		}
		// A pull may have given the person a role, or taken it, since they read whom this is for.
		if signFor == nil && t.SignFor != "" || signFor != nil && signFor.ID != t.SignFor {
			return nil, review.ChangedError(t.ID)
		}
		if signFor != nil {
			s, err := statement(a.workspace, signFor, t, decision.Reason)
			if err != nil {
				return nil, err
			}
			own, statements = signFor, append(statements, s)
		}
	}
	if own == nil {
		return nil, nil
	}
	return own.Signer().Sign(a.workspace.Home, decision.Actor.Channel == approval.Terminal, statements...)
}

func statement(w *review.Workspace, own *teamsync.Team, t review.Decision, reason string) (team.Statement, error) {
	s := team.Statement{Act: team.Retire, Kind: t.Kind, Item: t.ID, Digest: t.Digest, Previous: own.Verdicts[t.ID].Before, Reason: reason}
	ledger, err := w.Ledger(own.Key)
	if err != nil || t.Act == approval.Retire {
		return s, err
	}
	draft, _, _ := proposing.DraftsOf(w).Get(t.ID)
	v := ledger.Record(t.ID).Version(t.Digest)
	switch {
	case t.Draft && draft.Item.Digest != t.Digest || !t.Draft && v == nil:
		err = review.ChangedError(t.ID)
	case t.Act == approval.Reject && t.Draft:
		s.Act, s.Evidence = team.Reject, approval.Fingerprints(draft.AllEvidence())
	case t.Act == approval.Reject:
		s.Act, s.Evidence = team.Reject, approval.Fingerprints(v.Proposal.Evidence)
	case t.Draft:
		s.Act, s.Text = team.Approve, draft.Item.Text
	default:
		s.Act = team.Approve
		s.Text, err = w.Store(own.Key).Text(t.Digest)
		if t.Kind == item.Pattern { // so that no other machine raises it again from the same evidence
			s.Evidence = approval.Fingerprints(v.Proposal.Evidence)
		}
	}
	return s, err
}
