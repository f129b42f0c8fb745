package signing

import (
	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
	"ringi/internal/team/sshkey"
)

// Unsigned returns a view of each project item that the person has approved, but that no team has signed.
func Unsigned(w *review.Workspace) (views []review.View, err error) {
	all, err := w.All()
	for _, rec := range all {
		v := rec.InForce()
		if v == nil || rec.Personal() || !rec.Kind.Signable() || v.Decision.StatementRef != "" {
			continue
		}
		it, err := w.Read(rec, v)
		if err == nil {
			err = it.CheckNoSecret() // a statement holds the exact text, so it cannot be masked
		}
		if err != nil {
			return nil, err
		}
		decision := review.Decision{Act: approval.Approve, ID: rec.ID, Kind: rec.Kind, Digest: v.Digest, Replaces: v.Proposal.Base}
		views = append(views, review.View{Decision: decision, Item: it, Number: v.Number, Proposal: v.Proposal})
	}
	return views, err
}

// Approvals builds the unsigned statements that approve, for the team, the views from [Unsigned].
func Approvals(verdicts map[item.ID]team.Verdict, views []review.View) []team.Statement {
	statements := make([]team.Statement, len(views))
	for i, v := range views {
		statements[i] = team.Statement{
			Act: team.Approve, Kind: v.Kind, Item: v.ID, Digest: v.Digest, Text: v.Item.Text, Previous: verdicts[v.ID].Before,
		}
	}
	return statements
}

// CreateTeam founds a team for the project, with the person as its owner, and approves the views for it. It signs
// everything before it writes anything.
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
	approvals, err := signer.Sign(w.Home, atTerminal, Approvals(nil, views)...)
	if err != nil {
		return err
	}
	signed = append(signed, approvals...)
	if err := team.Checkout(w.Project.Root).Publish(signed); err != nil {
		return err
	}
	return teamsync.Trust(w, by, team.Trust{ID: signer.Team, Signer: key}, team.Fold(signer.Team, nil, signed))
}

// Publish signs statements that a person has read, writes them into the project, and applies them to the ledger.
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
