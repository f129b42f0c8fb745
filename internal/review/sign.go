package review

import (
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
)

// Signer is the person's membership in a team. Its role is "" if they have none.
func (d *Workspace) Signer(t *Team) team.Signer {
	if t.signer == nil {
		signer, _ := t.SignerOf(d.Home, t.Trust.Signer)
		t.signer = &signer
	}
	return *t.signer
}

// signsFor is the team for which the person would sign a decision, or nil if it is theirs alone.
// It refuses a decision that only others may make.
func (d *Workspace) signsFor(key project.Key, t Decision) (*Team, error) {
	if !t.Kind.Signable() {
		return nil, nil
	}
	teams, err := d.teamsOf(key)
	if err != nil {
		return nil, err
	}
	holder, verdict := ruling(teams, t.ID)
	held := verdict.InForce() && t.Act != approval.Reject
	if held && holder.Trust.Followed() {
		return nil, lang.Errorf("%s belongs to the team %q, which you follow", t.ID, holder.Name()).
			WithHint("its owners and admins decide on it in %s", d.shown(string(holder.Trust.Clone)))
	}
	if t.Act == approval.Retire && !held {
		return nil, nil
	}
	switch own := ownOf(teams); {
	case own != nil && d.Signer(own).Role.Decides():
		return own, nil
	case held:
		return nil, lang.Errorf("%s belongs to the team %q, so only an owner or admin can change or retire it", t.ID, holder.Name()).
			WithHint("ask one, for example in a pull request; if you are one, name your key with %s team trust --key FILE", d.Home.Command())
	case t.Kind.Traits().Signing == item.MustBeSigned:
		return nil, lang.Errorf("%s is a team pattern, which only an owner or admin of a team that you trust verifies or rejects", t.ID).
			WithHint("ask one to run ringi team analyze")
	}
	return nil, nil
}

// Awaiting lists what is pending, but for the patterns on which this person has no say.
func (d *Workspace) Awaiting() ([]Filed, error) {
	pending, err := d.Pending()
	return slices.DeleteFunc(pending, func(f Filed) bool {
		if f.Kind.Traits().Signing != item.MustBeSigned {
			return false
		}
		_, refusal := d.signsFor(f.Key, Decision{Act: approval.Reject, ID: f.ID, Kind: f.Kind})
		return refusal != nil
	}), err
}

// sign makes a statement of each decision that is the team's.
func (d *Workspace) sign(key project.Key, decision approval.Entry, decisions []Decision) ([]*team.Signed, error) {
	var own *Team
	var statements []team.Statement
	for _, t := range decisions {
		signing, err := d.signsFor(key, t)
		if err != nil {
			return nil, err
		}
		// A pull may have given the person a role, or taken it, since they read whom this is for.
		if signing == nil && t.SignFor != "" || signing != nil && signing.ID != t.SignFor {
			return nil, changedMeanwhile(t.ID)
		}
		if signing != nil {
			s, err := d.statement(signing, t, decision.Reason)
			if err != nil {
				return nil, err
			}
			own, statements = signing, append(statements, s)
		}
	}
	if own == nil {
		return nil, nil
	}
	return d.Signer(own).Sign(d.Home, decision.Actor.Channel == approval.Terminal, statements...)
}

func (d *Workspace) statement(own *Team, t Decision, reason string) (team.Statement, error) {
	s := team.Statement{Act: team.Retire, Kind: t.Kind, Item: t.ID, Digest: t.Digest, Previous: own.Verdicts[t.ID].Before, Reason: reason}
	ledger, err := d.Ledger(own.Key)
	if err != nil || t.Act == approval.Retire {
		return s, err
	}
	draft, _, _ := d.draft(t.ID)
	v := ledger.Record(t.ID).Version(t.Digest)
	switch {
	case t.Draft && draft.Item.Digest != t.Digest || !t.Draft && v == nil:
		err = changedMeanwhile(t.ID)
	case t.Act == approval.Reject && t.Draft:
		s.Act, s.Spent = team.Reject, approval.Fingerprints(draft.evidence())
	case t.Act == approval.Reject:
		s.Act, s.Spent = team.Reject, approval.Fingerprints(v.Proposal.Evidence)
	case t.Draft:
		s.Act, s.Text = team.Approve, draft.Item.Text
	default:
		s.Act = team.Approve
		s.Text, err = d.Store(own.Key).Text(t.Digest)
		if t.Kind == item.Pattern { // so that no other machine raises it again from the same evidence
			s.Spent = approval.Fingerprints(v.Proposal.Evidence)
		}
	}
	return s, err
}

func statementRefOf(signed []*team.Signed, id item.ID) string {
	for _, s := range signed {
		if s.Item == id {
			return s.StatementRef()
		}
	}
	return ""
}

// Unsigned prepares a view for each item of the project that is in force for this person, and not for a team.
func (d *Workspace) Unsigned() (views []View, err error) {
	all, err := d.All()
	for _, f := range all {
		v := f.InForce()
		if v == nil || f.Personal() || !f.Kind.Signable() || v.Decision.StatementRef != "" {
			continue
		}
		it, err := d.Read(f, v)
		if err != nil {
			return nil, err
		}
		decision := Decision{Act: approval.Approve, ID: f.ID, Kind: f.Kind, Digest: v.Digest, Replaces: v.Proposal.Base}
		views = append(views, View{Decision: decision, Item: it, Number: v.Number, Proposal: v.Proposal})
	}
	return views, err
}

// Endorsements are the statements that make what [Workspace.Unsigned] listed the team's.
func Endorsements(verdicts map[item.ID]team.Verdict, views []View) []team.Statement {
	statements := make([]team.Statement, len(views))
	for i, s := range views {
		statements[i] = team.Statement{
			Act: team.Approve, Kind: s.Kind, Item: s.ID, Digest: s.Digest, Text: s.Item.Text, Previous: verdicts[s.ID].Before,
		}
	}
	return statements
}

// Found makes a team of the project, with the person as its owner and some views as its items. All is signed before anything is written.
func (d *Workspace) Found(by approval.Actor, name, as string, key sshkey.Signer, views []View) error {
	if !by.CanDecide() {
		return errNotAPerson()
	}
	signer, atTerminal := team.Signer{Signer: key}, by.Channel == approval.Terminal
	owner := team.Member{Name: as, Role: team.Owner, Key: key.Key}
	signed, err := signer.Sign(d.Home, atTerminal, team.Statement{Act: team.Found, Name: name, Member: &owner})
	if err != nil {
		return err
	}
	signer.Team, signer.Grant = signed[0].ID, signed[0].ID
	endorsements, err := signer.Sign(d.Home, atTerminal, Endorsements(nil, views)...)
	if err != nil {
		return err
	}
	signed = append(signed, endorsements...)
	if err := team.Checkout(d.Project.Root).Publish(signed); err != nil {
		return err
	}
	return d.Trust(by, team.Trust{ID: signer.Team, Signer: key}, team.Fold(signer.Team, nil, signed))
}

// Declare signs statements that a person has read at a terminal, puts them in the project, and carries them out.
func (d *Workspace) Declare(by approval.Actor, own *Team, statements ...team.Statement) error {
	if !by.CanDecide() {
		return errNotAPerson()
	}
	signed, err := d.Signer(own).Sign(d.Home, by.Channel == approval.Terminal, statements...)
	if err == nil {
		err = d.Checkout(own.Trust).Publish(signed)
	}
	if err == nil {
		_, err = d.sync(own.Key)
	}
	return err
}
