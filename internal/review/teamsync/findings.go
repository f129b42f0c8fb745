package teamsync

import (
	"errors"
	"io/fs"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
	"ringi/internal/team"
)

// importFindings imports the findings that current members have shared, and withdraws all other shared findings.
func importFindings(w *review.Workspace, teams []*Team) error {
	existing, err := findings.Load(w.Home, w.Project)
	if err != nil {
		return err
	}
	writer := findings.Writer{Home: w.Home, Project: w.Project, By: approval.Ringi(approval.Signature)}
	shared := sharedFindings(teams)
	// Withdraw first, since the same pull may bring a new finding on the same subject.
	for _, f := range existing.All() {
		if f.Shared() && !existing.DroppedByTeam(f.ID) && !slices.ContainsFunc(shared, func(other findings.Finding) bool { return other.ID == f.ID }) {
			err = errors.Join(err, writer.Withdraw(f.ID))
		}
	}
	for _, f := range shared {
		var refusal error
		if _, unknown := existing.Find(f.ID); unknown != nil {
			_, refusal = writer.Import(f)
		} else if existing.DroppedByTeam(f.ID) {
			refusal = writer.Restore(f.ID)
		}
		// Skip a finding that is invalid or whose subject is taken. Report only errors from the disk.
		if errors.As(refusal, new(*fs.PathError)) {
			err = errors.Join(err, refusal)
		}
	}
	return err
}

func sharedFindings(teams []*Team) (shared []findings.Finding) {
	own := OwnOf(teams)
	if own == nil {
		return nil
	}
	for _, e := range own.Evidence() {
		if e.Kind == team.Finding && e.Current {
			f := *e.Finding
			f.By = approval.Actor{Type: approval.Agent, Name: e.Person, Channel: approval.Signature}
			shared = append(shared, f)
		}
	}
	return shared
}
