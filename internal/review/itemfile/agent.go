package itemfile

import (
	"errors"
	"fmt"
	"os"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/review"
)

func agentPath(f review.Record) string { return agents.File(f.Place(), string(f.ID)) }

// applyToAgent brings the agent's file and its row in line with a decision. It may be run twice for one.
func (files Files) applyToAgent(f review.Record, decision approval.Entry) (lang.Message, error) {
	roster, err := agents.Open(files.Home, files.Project)
	if err != nil {
		return lang.Message{}, err
	}
	switch {
	case decision.Act.Enacts():
		return files.adoptAgent(roster, f)
	case decision.Act == approval.Reject:
		return files.declineAgent(roster, f, f.Version(decision.Digest))
	}
	note, err := files.removeIfStored(f, agentPath(f))
	if _, exists := Digest(agentPath(f)); exists && err == nil {
		// An edited file would go on loading, with nothing left to hold it to its tools.
		aside := unusedName(agentPath(f) + ".bak")
		note, err = lang.Msg("Its edited file is now %s.", review.DisplayPath(files.Project, aside)), os.Rename(agentPath(f), aside)
	}
	return note, errors.Join(err, roster.Update(func(index *agents.Index) { index.MarkDeleted(string(f.ID), roster.Today) }))
}

func (files Files) adoptAgent(roster *agents.Roster, f review.Record) (lang.Message, error) {
	v := f.InForce()
	it, err := approval.Open(files.Home, f.Key).Item(f.Record, v)
	if err != nil {
		return lang.Message{}, err
	}
	_, noDir := os.Stat(agents.Dir(f.Place()))
	if err := agents.KeepOutOfGit(files.Home, f.Place(), string(f.ID)); err != nil {
		return lang.Message{}, err
	}
	wrote, err := files.writeInForce(f, agentPath(f))
	if err != nil {
		return lang.Message{}, err
	}
	usage := lang.Msg("To use it, say \"Use the %s agent to …\" in %s.", f.ID, text.VisibleLine(f.Place()))
	if noDir != nil {
		usage = lang.Msg("%s A running session finds a folder's first agent one prompt late: if it is not found, ask again.", usage)
	}
	if !wrote.IsZero() {
		usage = lang.Msg("{sentences}%s %s", wrote, usage)
	}
	return usage, roster.Adopt(string(f.ID), it.Description, f.Place(), files.dayOf(v.Proposal), files.dayOf(v.Decision))
}

func (files Files) declineAgent(roster *agents.Roster, f review.Record, v *approval.Version) (lang.Message, error) {
	// What was turned down is a change to an agent, not the agent.
	if row, _ := roster.Find(string(f.ID)); row.Active() || f.InForce() != nil {
		return lang.Message{}, nil
	}
	it, _ := approval.Open(files.Home, f.Key).Item(f.Record, v) // a lost text costs only the description
	decision := fmt.Sprintf("%s/%d", f.Key, len(f.History))
	row, err := roster.Reject(decision, string(f.ID), it.Description, files.dayOf(v.Proposal), files.dayOf(v.Decision))
	if until := row.CoolsUntil(); !until.IsZero() {
		return lang.Msg("That makes %d in a row, so this kind of work is not offered again until after %s.", row.Rejections, until), err
	}
	return lang.Msg("It is offered again only if you ask for this kind of work anew."), err
}

func (files Files) dayOf(e approval.Entry) workday.Day {
	return workday.Of(e.Time.In(files.Home.Now().Location()))
}
