package itemfile

import (
	"errors"
	"fmt"
	"os"
	"slices"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/notes"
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
		return then(declined, undone), errors.Join(undoErr, err)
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
	row, _ := roster.Find(string(rec.ID))
	var usage lang.Message
	switch {
	case dirErr != nil:
		usage = lang.Msg("%s A running session finds a folder's first agent one prompt late: if it is not found, ask again.",
			files.usage(rec, roster.Records[string(rec.ID)]))
	case !row.Active(): // otherwise the person uses it already
		usage = files.usage(rec, roster.Records[string(rec.ID)])
	}
	fired, adopted := files.dayOf(v.Proposal), files.dayOf(v.Decision)
	if row.WasAdopted() && (timesEnacted(rec, v) > 1 || adopted.Before(row.Deleted)) {
		fired, adopted = row.Fired, row.Adopted // it is restored, not adopted anew
	}
	return then(usage, wrote), roster.Adopt(string(rec.ID), it.Description, rec.Place(), fired, adopted)
}

// usage says which requests go to an agent, in the person's own words if the notes still have them.
func (files Files) usage(rec review.Record, record agents.Record) lang.Message {
	byName := lang.Msg("You can also say \"Use the %s agent to …\".", rec.ID)
	switch request := files.latestCited(record); {
	case request != "" && !record.Requested: // those words may be "make this an agent"
		return then(lang.Msg("From now on, ask \"%s\" as usual, and it goes to this agent.", request), byName)
	case record.Domain != "":
		return then(lang.Msg("From now on, requests for \"%s\" go to this agent.", text.VisibleLine(record.Domain)), byName)
	}
	return lang.Msg("To use it, say \"Use the %s agent to …\" in %s.", rec.ID, text.VisibleLine(rec.Place()))
}

// latestCited is the latest request in the notes that an agent's offers cited, or "".
func (files Files) latestCited(record agents.Record) string {
	const longest = 80
	config, _ := files.Home.Config()                                                                         // the roster has checked it
	requests, _ := notes.Read(files.Home, config, files.Project, notes.OldestKept(files.Home.Now(), config)) // any that can be read will do
	for _, request := range slices.Backward(requests) {
		if slices.Contains(record.RequestDigests, agents.WordingOf(request.Text)) {
			return text.Clip(text.VisibleLine(secrets.Mask(request.Text)), longest)
		}
	}
	return ""
}

func timesEnacted(rec review.Record, v *approval.Version) (times int) {
	for _, e := range rec.History {
		if e.Act.Enacts() && e.Digest == v.Digest {
			times++
		}
	}
	return times
}

func (files Files) declineAgent(roster *agents.Roster, rec review.Record, v *approval.Version) (lang.Message, error) {
	switch row, _ := roster.Find(string(rec.ID)); {
	case row.Active() || rec.InForce() != nil:
		return lang.Msg("The change was not made: the agent %s stays as it was.", rec.ID), nil
	case v.EverApproved:
		return lang.Msg("The agent %s stays deleted.", rec.ID), nil
	}
	it, _ := approval.Open(files.Home, rec.Key).Item(rec.Record, v) // if the text is lost, the row has no description
	decision := fmt.Sprintf("%s/%d", rec.Key, len(rec.History))
	row, err := roster.Reject(decision, string(rec.ID), it.Description, files.dayOf(v.Proposal), files.dayOf(v.Decision))
	rejected := lang.Msg("{agent}Rejected %s.", rec.ID)
	if until := row.CooldownEnd(); !until.IsZero() {
		return then(rejected, lang.Msg("That makes %d in a row, so this kind of work is not offered again until after %s.", row.Rejections, until)), err
	}
	return then(rejected, lang.Msg("It is offered again only if you ask for this kind of work anew.")), err
}

func (files Files) dayOf(e approval.Entry) workday.Day {
	return workday.Of(e.Time.In(files.Home.Now().Location()))
}
