// Package repair restores or drops an adopted agent whose file is broken, edited, gone or put back.
//
// As with a decision, a person is first shown a [Plan], and only that plan is carried out.
package repair

import (
	"cmp"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/upkeep"
)

// An Action is one way to repair an agent.
type Action string

// The actions.
const (
	Restore Action = "restore" // put the approved version back
	Drop    Action = "drop"    // stop using the agent
)

// A Choice identifies a plan that a person was shown, in a form to store.
type Choice struct {
	Action Action
	Slug   string
	Shown  item.Digest
}

// A Plan is a repair that waits for a person's yes.
type Plan struct {
	Choice
	Text     lang.Message // what would happen
	Question lang.Message

	apply func(by approval.Actor) (lang.Translatable, error)
}

// Apply carries out the plan, and says what it did.
func (p Plan) Apply(by approval.Actor) (lang.Translatable, error) {
	if !by.CanDecide() {
		return nil, review.NotAPersonError()
	}
	return p.apply(by)
}

// Apply carries out the plan that was shown, unless the agent has changed since.
func (c Choice) Apply(h home.Home, p project.Project, by approval.Actor) (lang.Translatable, error) {
	a, err := Open(h, p, c.Slug)
	if err != nil {
		return nil, err
	}
	plan, err := a.Plan(c.Action)
	if err != nil {
		return nil, err
	}
	if plan.Choice != c {
		return nil, review.ChangedError(item.ID(c.Slug))
	}
	return plan.Apply(by)
}

// An Agent is all that is known of one agent.
type Agent struct {
	slug      string
	roster    *agents.Roster
	health    agents.Health
	workspace *review.Workspace // of the agent's own folder, wherever the person is
	record    review.Record
}

// Open looks an agent up. It need not exist.
func Open(h home.Home, p project.Project, slug string) (a Agent, err error) {
	a.slug = strings.TrimSuffix(slug, ".md")
	if a.roster, err = agents.Open(h, p); err != nil {
		return a, err
	}
	a.health, _ = a.roster.CheckHealth(a.slug) // restoring checks the settings again
	if a.workspace, err = review.Open(h, a.roster.FolderOf(a.slug)); err != nil {
		return a, err
	}
	a.record, _, err = a.workspace.Agent(a.slug)
	return a, err
}

// Problem says why the agent needs a repair. It is zero if it needs none.
func (a Agent) Problem() lang.Message {
	row, _ := a.roster.Find(a.slug)
	onDisk, _ := itemfile.Digest(a.health.File)
	switch inForce := a.record.InForce(); {
	case a.isPutBack() && a.WasApproved() && !a.record.WasApproved(onDisk):
		return lang.Msg("The file of the deleted agent %s is back, but is not as you approved it.", a.slug)
	case a.isPutBack():
		return lang.Msg("The file of the deleted agent %s is back.", a.slug)
	case !row.Active() && inForce == nil || a.health.Presence != agents.Present:
		return lang.Message{}
	case a.health.Broken != nil || a.health.Definition.EncodingProblem != nil:
		return lang.Msg("The agent %s does not work, since its file is damaged.\n%s", a.slug, cmp.Or(a.health.Broken, a.health.Definition.EncodingProblem))
	case inForce != nil && onDisk != inForce.Digest:
		return lang.Msg("The agent %s does not work, since its file is not as you approved it.", a.slug)
	}
	return lang.Message{}
}

func (a Agent) isPutBack() bool {
	row, _ := a.roster.Find(a.slug)
	return row.WasAdopted() && !row.Active() && a.health.Presence == agents.Present && a.health.Broken == nil
}

// InForce reports whether the agent has an approved version in force.
func (a Agent) InForce() bool { return a.record.InForce() != nil }

// CanRestore reports whether there is anything to go back to.
func (a Agent) CanRestore() bool { return a.WasApproved() || a.isPutBack() }

// WasApproved reports whether the agent has a version that is in force, or once was.
func (a Agent) WasApproved() bool {
	return a.InForce() || a.record.Record != nil && a.record.Previous() != nil
}

// Plan says what an action would do. It changes nothing.
func (a Agent) Plan(action Action) (p Plan, err error) {
	switch {
	case action == Drop && a.InForce():
		p, err = a.decide(approval.Retire)
	case action == Drop:
		p, err = a.DropRow()
	case a.InForce():
		p, err = a.rewrite()
	case a.WasApproved():
		p, err = a.decide(approval.Revert)
	case a.isPutBack():
		p = a.trackAgain()
	default:
		err = lang.Errorf("%q has no approved version, so regenerating it is a new proposal", a.slug).WithHint("ask Claude to regenerate it")
	}
	p.Choice = Choice{action, a.slug, item.DigestOf(p.Text.In(lang.English))}
	return p, err
}

func (a Agent) rewrite() (Plan, error) {
	it, err := a.workspace.Read(a.record, a.record.InForce())
	if err != nil {
		return Plan{}, err
	}
	view := review.View{Decision: review.Decision{ID: it.ID}, Item: it, Proposal: a.record.InForce().Proposal}
	view.Offer.Stage = review.ReturnedAgent
	return Plan{
		Text:     lang.Msg("%s\n\n%s", view.Summary(), review.Quote(it.Text)),
		Question: lang.Msg("Write this approved version to %s?", review.DisplayPath(a.workspace.Project, itemfile.In(a.workspace).Path(a.record))),
		apply: func(approval.Actor) (lang.Translatable, error) {
			note, err := upkeep.RestoreAgent(a.workspace, a.record)
			return lang.Msg("Repaired %s. Claude Code may take a few seconds to find it. %s", a.slug, note), err
		},
	}, nil
}

func (a Agent) decide(act approval.Act) (Plan, error) {
	view, err := deciding.Show(a.workspace, act, a.record.ID, "")
	if err != nil {
		return Plan{}, err
	}
	lead := lang.Msg("The agent %s will no longer be used, and its file is removed. /ringi:agents restore %[1]s brings it back.", a.slug)
	if act.Enacts() {
		lead = lang.Msg("%s", view.Summary())
	}
	return Plan{
		Text:     lang.Msg("%s\n\n%s", lead, review.Quote(view.Item.Text)),
		Question: review.Question(view),
		apply: func(by approval.Actor) (lang.Translatable, error) {
			outcomes, err := deciding.Decide(a.workspace, by, "", view.Decision)
			if len(outcomes) == 0 {
				return nil, err
			}
			return outcomes[0], nil
		},
	}, nil
}

// trackAgain is for a file that ringi did not write, so there is no text to approve. It still says what the agent can do.
func (a Agent) trackAgain() Plan {
	file := a.health.Definition
	view := review.View{Decision: review.Decision{ID: item.ID(a.slug)}, Item: item.Item{Kind: item.Agent, Description: file.Description, Tools: file.Tools}}
	return Plan{
		Text:     lang.Msg("%s\n\n%s", view.Summary(), lang.Msg("The agent %s is listed as in use again, with the dates that it had. Its file stays as it is.", a.slug)),
		Question: lang.Msg("Use %s again?", a.slug),
		apply: func(approval.Actor) (lang.Translatable, error) {
			row, _ := a.roster.Find(a.slug)
			return lang.Msg("%s is in use again.", a.slug), a.roster.Update(func(index *agents.Index) {
				index.Put(agents.Row{Slug: row.Slug, Description: row.Description, Fired: row.Fired, Adopted: row.Adopted})
			})
		},
	}
}

// DropRow plans to remove the agent from the index, and nothing else.
func (a Agent) DropRow() (Plan, error) {
	lines := a.roster.Lines(a.slug)
	if len(lines) == 0 {
		return Plan{}, lang.Errorf("the index has no row for %q", a.slug).WithHint("%s agents list, or /ringi:agents in Claude Code, lists them", a.workspace.Home.Command())
	}
	return Plan{
		Text:     lang.Msg("ringi forgets the agent %s, and leaves its file.\n\n%s", a.slug, review.Quote(strings.Join(lines, "\n"))),
		Question: lang.Msg("Remove this row?"),
		apply: func(approval.Actor) (lang.Translatable, error) {
			return lang.Msg("Dropped the row of %s.", a.slug), a.roster.Drop(a.slug)
		},
	}, nil
}
