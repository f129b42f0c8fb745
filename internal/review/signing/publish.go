package signing

import (
	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
)

// Unsigned prepares a view for each item of the project that is in force for this person, and not for a team.
func Unsigned(w *review.Workspace) (views []review.View, err error) {
	all, err := w.All()
	for _, f := range all {
		v := f.InForce()
		if v == nil || f.Personal() || !f.Kind.Signable() || v.Decision.StatementRef != "" {
			continue
		}
		it, err := w.Read(f, v)
		if err != nil {
			return nil, err
		}
		decision := review.Decision{Act: approval.Approve, ID: f.ID, Kind: f.Kind, Digest: v.Digest, Replaces: v.Proposal.Base}
		views = append(views, review.View{Decision: decision, Item: it, Number: v.Number, Proposal: v.Proposal})
	}
	return views, err
}

// Approvals are the statements that make what [Unsigned] listed the team's.
func Approvals(verdicts map[item.ID]team.Verdict, views []review.View) []team.Statement {
	statements := make([]team.Statement, len(views))
	for i, s := range views {
		statements[i] = team.Statement{
			Act: team.Approve, Kind: s.Kind, Item: s.ID, Digest: s.Digest, Text: s.Item.Text, Previous: verdicts[s.ID].Before,
		}
	}
	return statements
}

// CreateTeam makes a team of the project, with the person as its owner and some views as its items. All is signed before anything is written.
func CreateTeam(w *review.Workspace, by approval.Actor, name, as string, key sshkey.Signer, views []review.View) error {
	if !by.CanDecide() {
		return review.NotAPersonError()
	}
	signer, atTerminal := team.Signer{Signer: key}, by.Channel == approval.Terminal
	owner := team.Member{Name: as, Role: team.Owner, Key: key.Key}
	signed, err := signer.Sign(w.Home, atTerminal, team.Statement{Act: team.Init, Name: name, Member: &owner})
	if err != nil {
		return err
	}
	signer.Team, signer.Grant = signed[0].ID, signed[0].ID
	endorsements, err := signer.Sign(w.Home, atTerminal, Approvals(nil, views)...)
	if err != nil {
		return err
	}
	signed = append(signed, endorsements...)
	if err := team.Checkout(w.Project.Root).Publish(signed); err != nil {
		return err
	}
	return teamsync.Trust(w, by, team.Trust{ID: signer.Team, Signer: key}, team.Fold(signer.Team, nil, signed))
}

// Publish signs statements that a person has read at a terminal, puts them in the project, and carries them out.
func Publish(w *review.Workspace, by approval.Actor, own *teamsync.Team, statements ...team.Statement) error {
	if !by.CanDecide() {
		return review.NotAPersonError()
	}
	signed, err := own.Signer().Sign(w.Home, by.Channel == approval.Terminal, statements...)
	if err == nil {
		err = teamsync.CheckoutOf(w, own.Trust).Publish(signed)
	}
	if err == nil {
		_, err = teamsync.Sync(w, own.Key)
	}
	return err
}
