package teamsync

import (
	"errors"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/team"
)

// RejectedEvidence lists the fingerprints of the evidence behind the patterns that the team has rejected.
func (t *Team) RejectedEvidence() (fingerprints []string) {
	for _, s := range t.Rejections() {
		fingerprints = append(fingerprints, s.Evidence...)
	}
	return fingerprints
}

// DecidedOn says how the team has already decided on a pattern, under this id or under any other that had some of its
// shared evidence. It is "" if the pattern is still open, which a retired one is again once it has new evidence.
func (t *Team) DecidedOn(id item.ID, evidence []string) approval.State {
	cited := approval.Fingerprints(slices.DeleteFunc(slices.Clone(evidence), func(name string) bool { return !team.NamesEvidence(name) }))
	overlaps := func(known []string) bool {
		return slices.ContainsFunc(cited, func(fingerprint string) bool { return slices.Contains(known, fingerprint) })
	}
	var state approval.State
	for decided, known := range t.PatternEvidence() {
		switch inForce := t.Verdicts[decided].InForce(); {
		case inForce && (decided == id && len(cited) > 0 || overlaps(known)):
			return approval.Approved
		case !inForce && approval.CoveredBy(cited, known):
			state = approval.Retired
		}
	}
	if overlaps(t.RejectedEvidence()) {
		return approval.Rejected
	}
	return state
}

// withdrawLeftovers takes back this machine's own drafts and proposals of the patterns that the team has decided on.
// Approving one would undo that decision, or its wording.
func withdrawLeftovers(tx *approval.Tx, own *Team) (err error) {
	for _, r := range tx.Records() {
		if v := r.Open(); v != nil && r.Kind == item.Pattern && own.DecidedOn(r.ID, v.Proposal.Evidence) != "" {
			err = errors.Join(err, tx.Add(approval.Entry{
				Act: approval.Withdraw, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep),
			}))
		}
	}
	return err
}
