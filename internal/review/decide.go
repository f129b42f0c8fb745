package review

import (
	"errors"
	"path"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/team"
)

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

// Decide records a person's answer to views that they were shown. The decisions of
// one ledger are decided together or not at all. Beside an error it returns those that were.
func (d *Workspace) Decide(by approval.Actor, reason string, decisions ...Decision) ([]Outcome, error) {
	if !by.CanDecide() {
		return nil, errNotAPerson()
	}
	var outcomes []Outcome
	for _, personal := range []bool{false, true} {
		group := slices.DeleteFunc(slices.Clone(decisions), func(t Decision) bool { return t.Personal != personal })
		if len(group) == 0 {
			continue
		}
		key, err := d.keyToWrite(personal)
		if err != nil {
			return outcomes, err
		}
		decision := approval.Entry{Actor: by, Reason: text.Clip(reason, maxReason)}
		// Before the lock, since a key may wait for a touch.
		signed, err := d.sign(key, decision, group)
		if err != nil {
			return outcomes, err
		}
		err = d.locked(key, func() error {
			done, err := d.decide(key, decision, group, signed)
			outcomes = append(outcomes, done...)
			return err
		})
		if err == nil && len(signed) > 0 {
			_, err = d.sync(key)
		}
		if err != nil {
			return outcomes, err
		}
	}
	return outcomes, nil
}

func (d *Workspace) decide(key project.Key, decision approval.Entry, decisions []Decision, signed []*team.Signed) ([]Outcome, error) {
	job, err := d.beginJob(key, decisions, signed)
	if err != nil {
		return nil, err
	}
	err = d.update(key, func(tx *approval.Tx) error {
		for _, t := range decisions {
			decision.StatementRef = statementRefOf(signed, t.ID)
			if err := d.enter(tx, key, t, decision); err != nil {
				return err
			}
		}
		return nil
	})
	if err != nil {
		return nil, errors.Join(err, job.abandon())
	}
	return d.finish(key, job)
}

// enter adds one decision, if things still stand as they were shown.
func (d *Workspace) enter(tx *approval.Tx, key project.Key, t Decision, e approval.Entry) error {
	e.Act, e.Kind, e.Item, e.Digest = t.Act, t.Kind, t.ID, t.Digest
	r := tx.Record(t.ID)
	v := r.Version(t.Digest)
	if approval.DigestOf(r.InForce()) != t.Replaces || v == nil && !t.Draft {
		return changedMeanwhile(t.ID)
	}
	switch {
	case t.Draft:
		return d.enterDraft(tx, t, e)
	case t.Act == approval.Erase:
		return erase(tx, r, e)
	case t.Act == approval.Reject:
		e.Evidence = approval.Fingerprints(v.Proposal.Evidence)
	case t.Act.Enacts() && t.Kind != item.Rule:
		// A rule's text alone decides whether it is sound. Other kinds depend on files that may have changed.
		it, err := d.Read(Filed{r, key}, v)
		if err == nil {
			err = d.vet(it, t.Personal, v.Proposal.Place)
		}
		if err != nil {
			return err
		}
	}
	return tx.Add(e)
}

func erase(tx *approval.Tx, r *approval.Record, e approval.Entry) error {
	for _, v := range r.Versions {
		if v.Erased {
			continue
		}
		e.Digest, e.Evidence = v.Digest, approval.Fingerprints(v.Proposal.Evidence)
		if err := tx.Add(e); err != nil {
			return err
		}
	}
	return nil
}

func errNotAPerson() error {
	return lang.Errorf("only a person decides")
}

func changedMeanwhile(id item.ID) error {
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
