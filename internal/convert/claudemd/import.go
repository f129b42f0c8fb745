package claudemd

import (
	"context"
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/check"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// Imported is what became of one piece of the project's instructions.
type Imported struct {
	Piece
	Known bool // it was proposed before, as it reads now
}

// Import proposes each piece of a project's CLAUDE.md files and .claude/rules. Run again, it proposes
// only what has changed. Beside an error it returns the pieces that went through.
func Import(ctx context.Context, workspace *review.Workspace, by approval.Actor) ([]Imported, error) {
	if !workspace.Project.Exists() {
		return nil, lang.Errorf("this folder is in no project").WithHint("run it in the project's folder")
	}
	files, err := check.Files(ctx, workspace.Home, workspace.Project)
	if err != nil {
		return nil, err
	}
	pieces, problems := read(workspace.Project, files)
	var done []Imported
	for _, piece := range pieces {
		if imported, err := propose(workspace, by, piece); err != nil {
			problems = errors.Join(problems, lang.Errorf("%s: %w", piece.Evidence[0], err))
		} else {
			done = append(done, imported)
		}
	}
	return done, problems
}

func propose(workspace *review.Workspace, by approval.Actor, piece Piece) (Imported, error) {
	reason := "ringi import claude-md: " + piece.File
	earlier, _ := workspace.Find(piece.ID) // most are new
	for n := 0; earlier.Record != nil && earlier.History[0].Reason != reason; n++ {
		piece.ID = piece.Qualified(n)
		earlier, _ = workspace.Find(piece.ID)
	}
	if earlier.Record != nil {
		piece.Kind = earlier.Kind
	}
	it, err := write(workspace, earlier, piece)
	if err != nil || seenBefore(workspace, earlier, it) {
		return Imported{piece, true}, err
	}
	_, err = proposing.Propose(workspace, proposing.Proposal{Item: it, By: by, Reason: reason})
	return Imported{Piece: piece}, err
}

// write revises what is in force, so that a constraint added since the last import stays.
func write(workspace *review.Workspace, earlier review.Record, piece Piece) (item.Item, error) {
	if earlier.InForce() == nil {
		return compose.New(piece.Kind, piece.ID, piece.Fields)
	}
	base, err := workspace.Read(earlier, earlier.InForce())
	if err != nil {
		return item.Item{}, err
	}
	piece.Scope = append([]string{}, piece.Scope...) // none means everywhere, and not as before
	return compose.Revise(base, piece.Fields)
}

// seenBefore ignores the evidence, whose line numbers move whenever a section above grows.
func seenBefore(workspace *review.Workspace, earlier review.Record, it item.Item) bool {
	return earlier.Record != nil && slices.ContainsFunc(earlier.Versions, func(v *approval.Version) bool {
		old, err := workspace.Read(earlier, v)
		return err == nil && (v.State.Decided() || v.State == approval.Proposed) &&
			old.Title == it.Title && old.Body == it.Body && slices.Equal(old.Scope, it.Scope)
	})
}
