package review

import (
	"strings"
	"time"

	"github.com/aymanbagabas/go-udiff"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

// A View is all that a person sees before one decision.
type View struct {
	Decision
	Item     item.Item
	Number   int            // of the version; 0 for a draft
	Proposal approval.Entry // who proposed it, and why
	Before   string         // the text in force, if that is another
	Team     string         // the name of the team for which the decision will be signed, if any
	Alone    bool           // the project has a team, which will not take this person's word
}

// runsCommands reports whether a skill has inline commands, which the host runs with no hook before them.
func runsCommands(it item.Item) bool {
	return it.Kind == item.Skill && (strings.Contains(it.Body, "!`") || strings.Contains(it.Body, "```!"))
}

// margin starts each line of an item's own text, so that the text cannot pass for ringi's words.
const margin = "│ "

// In is the view as plain text: who proposed it, and the whole text or the change from the version in force.
func (s View) In(l lang.Language) string {
	lines := []string{s.Heading().In(l)}
	say := func(m lang.Message) { lines = append(lines, m.In(l)) }
	say(lang.Msg("Proposed by %s on %s", s.Proposal.Actor, s.Proposal.Time.Format(time.DateOnly)))
	if s.Proposal.Reason != "" {
		say(lang.Msg("Why: %q", text.OneLine(s.Proposal.Reason)))
	}
	if len(s.Proposal.Evidence) > 0 {
		say(lang.Msg("Evidence: %s", text.VisibleLine(strings.Join(s.Proposal.Evidence, ", "))))
	}
	for _, caution := range s.Cautions() {
		say(lang.Msg("Take care: %s", caution))
	}
	if s.Before != "" {
		say(lang.Msg("The change from the version in force:"))
		return strings.Join(append(lines, Quote(s.Diff())), "\n")
	}
	return strings.Join(append(lines, Quote(s.Item.Text)), "\n")
}

// Heading names the item, the version and where it applies.
func (s View) Heading() lang.Message {
	reach := lang.Msg("this project")
	if s.Personal {
		reach = lang.Msg("all your projects")
	}
	if s.Alone {
		reach = lang.Msg("you alone in this project, not its team")
	}
	if s.Team != "" {
		reach = lang.Msg("the team %q, signed with your key", s.Team)
	}
	if s.Draft {
		return lang.Msg("%s %s (%s), for %s", s.Kind, s.ID, s.Digest.Short(), reach)
	}
	return lang.Msg("%s %s, version %d (%s), for %s", s.Kind, s.ID, s.Number, s.Digest.Short(), reach)
}

// Cautions lists what a reader of the text alone could miss.
func (s View) Cautions() []lang.Message {
	var cautions []lang.Message
	if s.Act == approval.Approve && s.Proposal.Base != s.Replaces {
		cautions = append(cautions, lang.Msg("what is in force has changed since this was proposed"))
	}
	if text.Visible(s.Item.Text) != s.Item.Text {
		cautions = append(cautions, lang.Msg("it has hidden characters, shown here as <U+…>"))
	}
	if runsCommands(s.Item) {
		cautions = append(cautions, lang.Msg("Claude Code runs its !`…` commands with no rule checking them"))
	}
	return cautions
}

// Diff is the change from the version in force, as unified hunks.
func (s View) Diff() string {
	diff := udiff.Unified("before", "after", s.Before, s.Item.Text)
	return diff[max(strings.Index(diff, "@@"), 0):]
}

// Quote sets someone's text off from ringi's own, with nothing in it hidden.
func Quote(content string) string {
	return margin + strings.ReplaceAll(text.Visible(strings.TrimSuffix(content, "\n")), "\n", "\n"+margin)
}

// Question is the one thing that a person is asked about some views of one act.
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
		return lang.Msg("Approve %s?", what)
	}
}
