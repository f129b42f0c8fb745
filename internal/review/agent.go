package review

import (
	"errors"
	"fmt"
	"os"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/item"
)

// Open is the workspace of the project that holds a folder, and so of the agents that live there.
func Open(h home.Home, folder string) (*Workspace, error) {
	p, err := project.Find(h, folder)
	return &Workspace{Home: h, Project: p}, err
}

// Agent is the record of an agent. It is false if no ledger here knows one of that name.
func (d *Workspace) Agent(slug string) (Filed, bool, error) {
	all, err := d.All()
	for _, f := range all {
		if f.Kind == item.Agent && string(f.ID) == slug {
			return f, true, nil
		}
	}
	return Filed{}, false, err
}

func agentFile(f Filed) string { return agents.File(f.Place(), string(f.ID)) }

// followAgent brings the agent's file and its row in line with a decision. It may be run twice for one.
func (d *Workspace) followAgent(f Filed, decision approval.Entry) (lang.Message, error) {
	roster, err := agents.Open(d.Home, d.Project)
	if err != nil {
		return lang.Message{}, err
	}
	switch {
	case decision.Act.Enacts():
		return d.adoptAgent(roster, f)
	case decision.Act == approval.Reject:
		return d.declineAgent(roster, f, f.Version(decision.Digest))
	}
	note, err := d.removeIfStored(f, agentFile(f))
	if _, exists := digestOfFile(agentFile(f)); exists && err == nil {
		// An edited file would go on loading, with nothing left to hold it to its tools.
		aside := unusedName(agentFile(f) + ".bak")
		note, err = lang.Msg("Its edited file is now %s.", d.shown(aside)), os.Rename(agentFile(f), aside)
	}
	return note, errors.Join(err, roster.Update(func(index *agents.Index) { index.MarkDeleted(string(f.ID), roster.Today) }))
}

func (d *Workspace) adoptAgent(roster *agents.Roster, f Filed) (lang.Message, error) {
	v := f.InForce()
	it, err := d.Read(f, v)
	if err != nil {
		return lang.Message{}, err
	}
	_, noDir := os.Stat(agents.Dir(f.Place()))
	if err := agents.KeepOutOfGit(d.Home, f.Place(), string(f.ID)); err != nil {
		return lang.Message{}, err
	}
	wrote, err := d.writeInForce(f, agentFile(f))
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
	return usage, roster.Adopt(string(f.ID), it.Description, f.Place(), d.dayOf(v.Proposal), d.dayOf(v.Decision))
}

func (d *Workspace) declineAgent(roster *agents.Roster, f Filed, v *approval.Version) (lang.Message, error) {
	// What was turned down is a change to an agent, not the agent.
	if row, _ := roster.Find(string(f.ID)); row.Active() || f.InForce() != nil {
		return lang.Message{}, nil
	}
	it, _ := d.Read(f, v) // a lost text costs only the description
	decision := fmt.Sprintf("%s/%d", f.Key, len(f.History))
	row, err := roster.Reject(decision, string(f.ID), it.Description, d.dayOf(v.Proposal), d.dayOf(v.Decision))
	if until := row.CoolsUntil(); !until.IsZero() {
		return lang.Msg("That makes %d in a row, so this kind of work is not offered again until after %s.", row.Rejections, until), err
	}
	return lang.Msg("It is offered again only if you ask for this kind of work anew."), err
}

func (d *Workspace) dayOf(e approval.Entry) workday.Day {
	return workday.Of(e.Time.In(d.Home.Now().Location()))
}

// RestoreAgent writes the version in force over the agent's file. An edit is kept beside it.
func (d *Workspace) RestoreAgent(f Filed) (note lang.Message, err error) {
	it, err := d.Read(f, f.InForce())
	if err == nil {
		err = d.vetAgent(it, f.Place())
	}
	if err != nil {
		return note, err
	}
	err = d.locked(f.Key, func() (err error) {
		// Other line ends have the same digest, and may be the very reason why the file does not load.
		if there, _ := digestOfFile(agentFile(f)); there == it.Digest {
			if err := os.Remove(agentFile(f)); err != nil {
				return err
			}
		}
		note, err = d.followAgent(f, f.InForce().Decision)
		return err
	})
	return note, err
}

// retireMissingAgents takes out of force each agent whose file is gone from a folder that is within reach.
func (d *Workspace) retireMissingAgents(key project.Key) error {
	ledger, err := d.Ledger(key)
	if err != nil || len(missingAgents(ledger, key)) == 0 {
		return err
	}
	return d.locked(key, func() error {
		// An approval that was cut short has yet to write the file.
		if jobs, _ := os.ReadDir(d.jobsDir(key)); len(jobs) > 0 { // no folder is no jobs
			return nil
		}
		return d.update(key, func(tx *approval.Tx) (err error) {
			for _, e := range missingAgents(tx.Ledger, key) {
				err = errors.Join(err, tx.Add(e))
			}
			return err
		})
	})
}

func missingAgents(ledger *approval.Ledger, key project.Key) (retirements []approval.Entry) {
	for _, r := range ledger.Records() {
		if r.Kind != item.Agent || r.InForce() == nil {
			continue
		}
		if _, presence := agents.Seek(Filed{r, key}.Place(), string(r.ID)); presence == agents.Gone {
			retirements = append(retirements, approval.Entry{
				Act: approval.Retire, Kind: item.Agent, Item: r.ID, Digest: r.InForce().Digest,
				Actor: approval.Ringi(approval.Upkeep), Reason: "its file was deleted",
			})
		}
	}
	return retirements
}
