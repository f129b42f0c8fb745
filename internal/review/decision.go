package review

import (
	"path"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/team"
)

// A Decision binds a decision to what was shown: one text, against one version in force, for one team or none.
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

// For is the same decision for another answer to the same view.
func (t Decision) For(act approval.Act) Decision {
	t.Act = act
	return t
}

// An Outcome is a decision that is now in the ledger.
type Outcome struct {
	Decision
	Note   lang.Message // what it wrote, or how to use what was approved
	Signed bool         // for the team
	Err    error        // the decision holds, but its files could not follow yet
}

// In tells the person what happened.
func (o Outcome) In(l lang.Language) string {
	said := map[approval.Act]lang.Message{
		approval.Approve: lang.Msg("Approved %s: it is in force.", o.ID),
		approval.Revert:  lang.Msg("Reverted %s: that version is in force.", o.ID),
		approval.Reject:  lang.Msg("Rejected %s.", o.ID),
		approval.Retire:  lang.Msg("Retired %s: it is no longer in force.", o.ID),
		approval.Erase:   lang.Msg("Forgot %s, and erased its text.", o.ID),
	}[o.Act].In(l)
	if !o.Note.IsZero() {
		said += " " + o.Note.In(l)
	}
	if o.Signed {
		changed := []string{project.MarkerDir + "/"}
		if o.Kind == item.Skill && o.Act != approval.Reject {
			changed = append(changed, path.Join(approval.SkillsFolder, string(o.ID))+"/")
		}
		said += l.Sprintf(" Signed for the team: commit and push %s.", strings.Join(changed, l.Translate(" and ")))
	}
	if o.Err != nil {
		said += l.Sprintf("\nIts file could not follow, and is tried again at the next start: %s", o.Err)
	}
	return said
}

func NotAPersonError() error {
	return lang.Errorf("only a person decides")
}

func ChangedError(id item.ID) error {
	return lang.Errorf("%s has changed since it was shown, so nothing was decided", id).WithHint("look at it again")
}

// Decisions are the decisions of some views.
func Decisions(views []View) []Decision {
	decisions := make([]Decision, len(views))
	for i, s := range views {
		decisions[i] = s.Decision
	}
	return decisions
}

const MaxReason = 1000
