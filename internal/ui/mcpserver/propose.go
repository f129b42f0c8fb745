package mcpserver

import (
	"fmt"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/text"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review/proposing"
)

// howToAsk tells an agent to ask in the form that the approval-clerk hook recognises. Only that hook can record
// the person's answer as a decision.
const howToAsk = `AskUserQuestion with the header "ringi", the id as the whole question, and any two options`

type proposeInput struct {
	proposing.Request
	Personal bool `json:"personal,omitempty" jsonschema:"for all of the user's projects, not just this one"`
	Distinct bool `json:"distinct,omitempty" jsonschema:"if it was sent back: it holds beside those that it resembles"`
}

// proposableKinds lists the kinds that an agent may propose, as in "rule, memory or skill".
func proposableKinds() string {
	names := item.KindNames(item.ProposableKinds())
	last := len(names) - 1
	return strings.Join(names[:last], ", ") + " or " + names[last]
}

func proposeTool() tool {
	return writingTool("propose", "Propose a "+proposableKinds()+", or an update to one. It has no effect until a person approves it.",
		func(c call, in proposeInput) (string, error) {
			workspace := c.workspace()
			workspace.Personal = in.Personal
			p, err := proposing.Prepare(workspace, c.author(), in.Request)
			if err != nil {
				return "", err
			}
			if err := proposing.NeighboursAt(workspace).CheckNew(p.Item); err != nil && !in.Distinct {
				return "", err
			}
			result, err := proposing.Propose(workspace, p)
			if err != nil {
				return "", err
			}
			if err := in.WithdrawRenamed(workspace, c.author()); err != nil {
				return "", err
			}
			return text.JoinLines(c.acknowledge(result), c.remarks(p.Item, proposing.NeighboursAt(workspace))), nil
		})
}

// acknowledge says what became of a proposal, and how a person can decide on it.
func (c call) acknowledge(r proposing.Result) string {
	if r.Version.State == approval.Approved {
		return fmt.Sprintf("%s already says that, and is in force.", r.ID)
	}
	return fmt.Sprintf("Proposed %s %s, version %d. %s", r.Kind, r.ID, r.Version.Number, c.nextStep(r.ID))
}

func (c call) nextStepForAll(ids []string) string {
	if c.Client != "" {
		return fmt.Sprintf("None is approved. Tell the user to decide in a terminal of their own, with: %s review", c.Home.Command())
	}
	return fmt.Sprintf("None is approved. Now call %s, for up to four at a time: %s.", howToAsk, strings.Join(ids, ", "))
}

func (c call) nextStep(id item.ID) string {
	const waits = "It is not approved, and has no effect yet. "
	if c.Client != "" {
		return waits + fmt.Sprintf("Tell the user to decide in a terminal of their own, in the project's folder, with: %s approve %s", c.Home.Command(), id)
	}
	if c.Headless || c.Agent != "" {
		return waits + fmt.Sprintf("Say in your report that the user can decide with /ringi:approve %s.", id)
	}
	return waits + fmt.Sprintf("When the user's work is done, call %s; or tell them to type /ringi:approve %s.", howToAsk, id)
}

// remarks describes the files that an item matches, and the existing items that resemble it.
func (c call) remarks(it item.Item, neighbours proposing.Neighbours) string {
	preview, alike := dryrun.PreviewOf(c.Home, c.Project, it).In(c.Language), neighbours.Repeats(it)
	if len(alike) == 0 {
		return preview
	}
	return text.JoinLines(preview, alike.In(c.Language), "If it overrules one of them, propose it again with that id in replaces, or both will arrive.")
}
