package review

import (
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
)

// A View is all that a person sees before one decision.
type View struct {
	Decision
	Item     item.Item
	Number   int            // of the version; 0 for a draft
	Proposal approval.Entry // who proposed it, and why
	Before   string         // the text in force, if it differs from Item
	Team     string         // the name of the team for which the decision will be signed, if any
	Alone    bool           // the project has a team, but this decision applies only to the person
	Offer    AgentOffer     // of an agent
}

// In formats the view as plain text: who proposed it, and the whole text or the change from the version in force.
func (v View) In(l lang.Language) string {
	lines := []lang.Message{v.Heading(), v.proposedBy()}
	return v.withText(l, append(lines, v.grounds()...))
}

// InDialog is like [View.In] for a question that follows the summary. It leaves out the version and the digest.
func (v View) InDialog(l lang.Language) string {
	var lines []lang.Message
	switch {
	case v.Kind != item.Agent:
		lines = append([]lang.Message{v.proposedBy()}, v.grounds()...)
	case v.Offer.Requested: // for other agents the summary gives the reason
		lines = v.grounds()
	}
	if v.Before == "" {
		lines = append(lines, lang.Msg("The exact text:"))
	}
	return v.withText(l, lines)
}

func (v View) proposedBy() lang.Message {
	return lang.Msg("Proposed by %s on %s", v.Proposal.Actor, v.Proposal.Time.Format(time.DateOnly))
}

func (v View) grounds() (lines []lang.Message) {
	if v.Proposal.Reason != "" {
		lines = append(lines, lang.Msg("Why: %q", text.OneLine(v.Proposal.Reason)))
	}
	if cited := evidence.Readable(v.Proposal.Evidence); len(cited) > 0 {
		lines = append(lines, lang.Msg("Evidence: %s", text.VisibleLine(strings.Join(cited, ", "))))
	}
	return lines
}

// withText follows some lines with the cautions, and the whole text or the change from the version in force.
func (v View) withText(l lang.Language, messages []lang.Message) string {
	var lines []string
	for _, m := range messages {
		lines = append(lines, m.In(l))
	}
	for _, caution := range v.Cautions() {
		lines = append(lines, l.Sprintf("Take care: %s", caution))
	}
	if v.Before != "" {
		return strings.Join(append(lines, l.Translate("The change from the version in force:"), Quote(v.Diff())), "\n")
	}
	return strings.Join(append(lines, Quote(v.Item.Text)), "\n")
}

// Heading names the item, the version and where it applies.
func (v View) Heading() lang.Message {
	if v.Draft {
		return lang.Msg("%s %s (%s), for %s", v.Kind, v.ID, v.Digest.Short(), v.audience())
	}
	return lang.Msg("%s %s, version %d (%s), for %s", v.Kind, v.ID, v.Number, v.Digest.Short(), v.audience())
}

func (v View) audience() lang.Message {
	switch {
	case v.Team != "":
		return lang.Msg("the team %q, signed with your key", v.Team)
	case v.Alone:
		return lang.Msg("you alone in this project, not its team")
	case v.Personal:
		return lang.Msg("all your projects")
	}
	return lang.Msg("this project")
}

// Cautions lists what a reader of the text alone could miss.
func (v View) Cautions() []lang.Message {
	var cautions []lang.Message
	if v.Act == approval.Approve && v.Proposal.Base != v.Replaces {
		cautions = append(cautions, lang.Msg("what is in force has changed since this was proposed"))
	}
	if text.Visible(v.Item.Text) != v.Item.Text {
		cautions = append(cautions, lang.Msg("it has hidden characters, shown here as <U+…>"))
	}
	if runsCommands(v.Item) {
		cautions = append(cautions, lang.Msg("Claude Code runs its !`…` commands with no rule checking them"))
	}
	return cautions
}

// runsCommands reports whether a skill has inline commands, which the host runs with no hook before them.
func runsCommands(it item.Item) bool {
	return it.Kind == item.Skill && (strings.Contains(it.Body, "!`") || strings.Contains(it.Body, "```!"))
}

// Diff is the change from the version in force, as unified hunks.
func (v View) Diff() string {
	diff := udiff.Unified("before", "after", v.Before, v.Item.Text)
	return diff[max(strings.Index(diff, "@@"), 0):]
}

// margin starts each line of a quoted text, so that the text cannot be mistaken for ringi's own words.
const margin = "│ "

// Quote marks a text as someone else's, and makes its hidden characters visible.
func Quote(content string) string {
	return margin + strings.ReplaceAll(text.Visible(strings.TrimSuffix(content, "\n")), "\n", "\n"+margin)
}

// Question returns the yes-or-no question about some views, which must all have the same act.
func Question(views ...View) lang.Message {
	what := lang.Msg("%s", views[0].ID)
	if len(views) > 1 {
		what = lang.Msg("these %d items", len(views))
	}
	switch views[0].Act {
	case approval.Reject:
		return lang.Msg("Reject %s?", what)
	case approval.Retire:
		return lang.Msg("Take %s out of force?", what)
	case approval.Revert:
		return lang.Msg("Put version %d of %s in force?", views[0].Number, what)
	case approval.Erase:
		return lang.Msg("Forget %s for good, and erase its text?", what)
	default:
	}
	switch v := views[0]; {
	case len(views) > 1 || v.Kind != item.Agent:
		return lang.Msg("Approve %s?", what)
	case v.Offer.Stage == ChangedAgent:
		return lang.Msg("Approve this change to %s?", what)
	case v.Offer.Stage == ReturnedAgent:
		return lang.Msg("Use %s again?", what)
	}
	return lang.Msg("Make this work the agent %s?", what)
}
