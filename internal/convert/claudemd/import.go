package claudemd

import (
	"context"
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/convert/instructions"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// Imported is the result for one candidate.
type Imported struct {
	Candidate
	Known bool // the same text was proposed before
}

// Import proposes each section of a project's instruction files, and each file of its folders of rules. Run again,
// it proposes only what has changed. If some fail, it returns the error and those that succeeded.
func Import(ctx context.Context, workspace *review.Workspace, by approval.Actor) ([]Imported, error) {
	files, problems := instructions.Find(ctx, workspace.Home, workspace.Project)
	var done []Imported
	for _, candidate := range candidatesIn(files) {
		if imported, err := propose(workspace, by, candidate); err != nil {
			problems = errors.Join(problems, lang.Errorf("%s: %w", candidate.Evidence[0], err))
		} else {
			done = append(done, imported)
		}
	}
	return done, problems
}

func propose(workspace *review.Workspace, by approval.Actor, candidate Candidate) (Imported, error) {
	reason := "ringi import claude-md: " + candidate.File
	earlier, _ := workspace.Find(candidate.ID) // most are new
	for n := 0; earlier.Record != nil && earlier.History[0].Reason != reason; n++ {
		candidate.ID = candidate.alternativeID(n)
		earlier, _ = workspace.Find(candidate.ID)
	}
	if earlier.Record != nil {
		candidate.Kind = earlier.Kind
	}
	it, err := itemOf(workspace, earlier, candidate)
	if err != nil || seenBefore(workspace, earlier, it) {
		return Imported{candidate, true}, err
	}
	_, err = proposing.Propose(workspace, proposing.Proposal{Item: it, By: by, Reason: reason})
	return Imported{Candidate: candidate}, err
}

// itemOf writes the candidate as an item. If a version is in force it revises that, so that constraints added since are kept.
func itemOf(workspace *review.Workspace, earlier review.Record, candidate Candidate) (item.Item, error) {
	if earlier.InForce() == nil {
		return compose.New(candidate.Kind, candidate.ID, candidate.Fields)
	}
	base, err := workspace.Read(earlier, earlier.InForce())
	if err != nil {
		return item.Item{}, err
	}
	candidate.Scope = append([]string{}, candidate.Scope...) // an empty list clears the old scope, where nil would keep it
	return compose.Revise(base, candidate.Fields)
}

// seenBefore reports whether the same text was proposed already. It ignores the
// evidence, whose line numbers move whenever a section above grows.
func seenBefore(workspace *review.Workspace, earlier review.Record, it item.Item) bool {
	return earlier.Record != nil && slices.ContainsFunc(earlier.Versions, func(v *approval.Version) bool {
		old, err := workspace.Read(earlier, v)
		return err == nil && (v.State.Decided() || v.State == approval.Proposed) &&
			old.Title == it.Title && old.Body == it.Body && slices.Equal(old.Scope, it.Scope)
	})
}
