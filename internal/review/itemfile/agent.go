package itemfile

import (
	"errors"
	"fmt"
	"os"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/review"
)

func agentPath(rec review.Record) string { return agents.File(rec.Place(), string(rec.ID)) }

// applyToAgent updates an agent's file and its row in AGENTS.md after a decision. It is safe to run twice.
func (files Files) applyToAgent(rec review.Record, decision approval.Entry) (lang.Message, error) {
	roster, err := agents.Open(files.Home, files.Project)
	if err != nil {
		return lang.Message{}, err
	}
	switch {
	case decision.Act.Enacts():
		return files.adoptAgent(roster, rec)
	case decision.Act == approval.Reject:
		undone, undoErr := files.undoRejected(rec, agentPath(rec), decision.Digest)
		declined, err := files.declineAgent(roster, rec, rec.Version(decision.Digest))
		return then(undone, declined), errors.Join(undoErr, err)
	}
	note, err := files.remove(rec, agentPath(rec))
	// The row is the person's, and stays if it is for the original of which this project is a copy.
	if folder := roster.Records[string(rec.ID)].Folder; folder != rec.Place() && folder != "" && safefile.Exists(agents.File(folder, string(rec.ID))) {
		return note, err
	}
	return note, errors.Join(err, roster.Update(func(index *agents.Index) { index.MarkDeleted(string(rec.ID), roster.Today) }))
}

func (files Files) adoptAgent(roster *agents.Roster, rec review.Record) (lang.Message, error) {
	v := rec.InForce()
	it, err := approval.Open(files.Home, rec.Key).Item(rec.Record, v)
	if err != nil {
		return lang.Message{}, err
	}
	_, dirErr := os.Stat(agents.Dir(rec.Place()))
	if err := agents.KeepOutOfGit(files.Home, rec.Place(), string(rec.ID)); err != nil {
		return lang.Message{}, err
	}
	wrote, err := files.writeInForce(rec, agentPath(rec))
	if err != nil {
		return lang.Message{}, err
	}
	usage := lang.Msg("To use it, say \"Use the %s agent to …\" in %s.", rec.ID, text.VisibleLine(rec.Place()))
	if dirErr != nil {
		usage = lang.Msg("%s A running session finds a folder's first agent one prompt late: if it is not found, ask again.", usage)
	}
	return then(wrote, usage), roster.Adopt(string(rec.ID), it.Description, rec.Place(), files.dayOf(v.Proposal), files.dayOf(v.Decision))
}

func (files Files) declineAgent(roster *agents.Roster, rec review.Record, v *approval.Version) (lang.Message, error) {
	// Rejecting a change to an adopted agent does not reject the agent.
	if row, _ := roster.Find(string(rec.ID)); row.Active() || rec.InForce() != nil {
		return lang.Message{}, nil
	}
	it, _ := approval.Open(files.Home, rec.Key).Item(rec.Record, v) // if the text is lost, the row has no description
	decision := fmt.Sprintf("%s/%d", rec.Key, len(rec.History))
	row, err := roster.Reject(decision, string(rec.ID), it.Description, files.dayOf(v.Proposal), files.dayOf(v.Decision))
	if until := row.CooldownEnd(); !until.IsZero() {
		return lang.Msg("That makes %d in a row, so this kind of work is not offered again until after %s.", row.Rejections, until), err
	}
	return lang.Msg("It is offered again only if you ask for this kind of work anew."), err
}

func (files Files) dayOf(e approval.Entry) workday.Day {
	return workday.Of(e.Time.In(files.Home.Now().Location()))
}
