package conversation

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/repair"
)

// A choice is one option of a question.
type choice struct {
	label, description lang.Message
	effect             effect
}

// An effect is what an option does. At most one field is set, and the zero value does nothing.
type effect struct {
	Decision   review.Decision
	Repair     repair.Choice
	Regenerate bool // the model is to propose the agent again
}

// isSafeFirst reports whether the option may stand where an accidental Enter would pick it.
func (e effect) isSafeFirst() bool { return !e.Decision.Act.Enacts() && e.Repair.Action == "" }

func notNow() choice {
	return choice{label: lang.Msg("Not now"), description: lang.Msg("Decide later")}
}

// choicesFor lists the options for a proposal. Approval is never first.
func choicesFor(view review.View) []choice {
	approve, reject := effect{Decision: view.For(approval.Approve)}, effect{Decision: view.For(approval.Reject)}
	// In a small window the summary scrolls out of sight, and the options do not.
	withRisks := func(description lang.Message) lang.Message {
		if view.Risks().IsZero() {
			return description
		}
		return lang.Msg("%s (%s)", description, view.Risks())
	}
	switch {
	case view.Kind != item.Agent:
		return []choice{
			notNow(),
			{lang.Msg("{option}Approve"), lang.Msg("Put this text in force"), approve},
			{lang.Msg("{option}Reject"), lang.Msg("It cannot be proposed again"), reject},
		}
	case view.Offer.Stage == review.ChangedAgent:
		return []choice{
			notNow(),
			{lang.Msg("Make this change"), withRisks(lang.Msg("The agent works as shown above from now on")), approve},
			{lang.Msg("Keep it as it was"), lang.Msg("The agent stays in use, without this change"), reject},
		}
	case view.Offer.Stage == review.ReturnedAgent:
		return []choice{
			notNow(),
			{lang.Msg("Use it again"), withRisks(lang.Msg("The agent works as shown above from now on")), approve},
			{lang.Msg("Leave it deleted"), lang.Msg("Its file is kept as a backup"), reject},
		}
	}
	return []choice{
		{lang.Msg("Not this time"), lang.Msg("Ask again only if this work comes up again"), reject},
		{lang.Msg("Make it an agent"), withRisks(lang.Msg("Hand this work to the agent from now on")), approve},
	}
}

// repairChoices says what is wrong with an agent and what restoring it would do, and lists the options.
func repairChoices(agent repair.Agent) (texts []lang.Message, choices []choice, err error) {
	drop, err := agent.Plan(repair.Drop)
	if err != nil {
		return nil, nil, err
	}
	mend := choice{lang.Msg("Have Claude write it again"), lang.Msg("You see the new text before it is used"), effect{Regenerate: true}}
	if agent.CanRestore() {
		restore, err := agent.Plan(repair.Restore)
		if err != nil {
			return nil, nil, err
		}
		mend = choice{lang.Msg("Restore it"), lang.Msg("Use the agent again. A damaged or edited file is kept as a backup"), effect{Repair: restore.Choice}}
		texts = append(texts, lang.Msg("%s\n\n%s", agent.Problem(), restore.Text))
	}
	// A text that the person has approved already may be left out if it does not fit.
	if agent.WasApproved() || len(texts) == 0 {
		texts = append(texts, agent.Problem())
	}
	stop := choice{lang.Msg("Stop using it"), lang.Msg("The agent is no longer used or reported"), effect{Repair: drop.Choice}}
	if !agent.InForce() { // the client goes on loading a file that is sound
		stop.description = lang.Msg("ringi no longer lists or reports it. Its file stays where it is")
	}
	return texts, []choice{notNow(), mend, stop}, nil
}
