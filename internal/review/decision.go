package review

import (
	"path"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/team"
)

// MaxReason is the length to which the reason for a proposal or a decision is cut.
const MaxReason = 1000

// StoredReason is a reason as the ledger and a team's statements hold it: masked, and then cut.
func StoredReason(reason string) string { return text.Clip(secrets.Mask(reason), MaxReason) }

// A Decision is an act on exactly what a person was shown. It records the digest of the text, the version then in
// force, and the team to sign for. If any of them has changed, the decision is refused.
type Decision struct {
	Act      approval.Act `json:"act"`
	ID       item.ID      `json:"id"`
	Kind     item.Kind    `json:"kind"`
	Personal bool         `json:"personal"`
	Digest   item.Digest  `json:"digest"`
	Replaces item.Digest  `json:"replaces,omitempty"`
	Draft    bool         `json:"draft,omitempty"`
	SignFor  team.ID      `json:"sign_for,omitempty"`
}

// For returns the decision with another act, for a person who gives another answer to the same view.
func (d Decision) For(act approval.Act) Decision {
	d.Act = act
	return d
}

// Decisions returns the decision of each view.
func Decisions(views []View) []Decision {
	decisions := make([]Decision, len(views))
	for i, view := range views {
		decisions[i] = view.Decision
	}
	return decisions
}

// An Outcome is the result of a decision that is now in the ledger.
type Outcome struct {
	Decision
	Note   lang.Message // which files changed, or how to use what was approved
	Signed bool         // the decision was signed for the team
	Err    error        // the decision is recorded, but its files could not be updated yet
}

// In tells the person what happened.
func (o Outcome) In(l lang.Language) string {
	message := map[approval.Act]lang.Message{
		approval.Approve: lang.Msg("Approved %s: it is in force.", o.ID),
		approval.Revert:  lang.Msg("Reverted %s: that version is in force.", o.ID),
		approval.Reject:  lang.Msg("Rejected %s.", o.ID),
		approval.Retire:  lang.Msg("Retired %s: it is no longer in force.", o.ID),
		approval.Erase:   lang.Msg("Forgot %s, and erased its text.", o.ID),
	}[o.Act].In(l)
	switch {
	case o.Kind == item.Exception && o.Act == approval.Approve:
		message = l.Sprintf("Allowed: the exception %s is in force until you retire it.", o.ID)
	case o.Kind == item.Agent && o.Act == approval.Approve && o.Replaces != "":
		message = l.Sprintf("Approved the change to %s: it is in force.", o.ID)
	case o.Kind == item.Agent && o.Act == approval.Approve:
		message = l.Sprintf("{agent}Approved %s: it is in force.", o.ID)
	case o.Kind == item.Agent && o.Act == approval.Reject && !o.Note.IsZero():
		message = "" // the note says whether it was an offer or a change
	}
	if !o.Note.IsZero() {
		message = strings.TrimSpace(message + " " + o.Note.In(l))
	}
	if o.Signed {
		changed := []string{project.MarkerDir + "/"}
		if o.Kind == item.Skill && o.Act != approval.Reject {
			changed = append(changed, path.Join(approval.SkillsFolder(), string(o.ID))+"/")
		}
		message += l.Sprintf(" Signed for the team: commit and push %s.", strings.Join(changed, l.Translate(" and ")))
	}
	if o.Err != nil {
		message += l.Sprintf("\nIts file could not be updated; ringi will try again at the next start: %s", o.Err)
	}
	return message
}

// NotAPersonError refuses a decision by anyone but a person.
func NotAPersonError() error {
	return lang.Errorf("only a person decides")
}

// ChangedError refuses a decision whose item has changed since it was shown.
func ChangedError(id item.ID) error {
	return lang.Errorf("%s has changed since it was shown, so nothing was decided", id).WithHint("look at it again")
}
