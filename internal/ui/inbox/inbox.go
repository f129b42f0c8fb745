// Package inbox lists and prepares waiting proposals, for both the terminal review and the review page.
package inbox

import (
	"cmp"
	"slices"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/sharing"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// Queue lists the waiting proposals by kind, and within a kind oldest first.
func Queue(workspace *review.Workspace) ([]review.Record, error) {
	queue, err := workspace.Pending()
	slices.SortStableFunc(queue, func(a, b review.Record) int {
		return cmp.Or(ByKind(a.Kind, b.Kind), a.Pending().Proposal.Time.Compare(b.Pending().Proposal.Time))
	})
	return queue, err
}

// ByKind orders kinds as every list shows them.
func ByKind(a, b item.Kind) int { return slices.Index(item.Kinds(), a) - slices.Index(item.Kinds(), b) }

// A Case is one proposal, ready for a decision.
type Case struct {
	review.View
	Record        review.Record
	CannotApprove error // why it cannot be approved as it is
	ReadOnly      bool  // this person cannot edit or reject it either
	Similar       proposing.Duplicates
	Shared        map[string]lang.Message // descriptions of the evidence that teammates shared, by name
}

// Open prepares the waiting proposal with this id. It fails only if there is none.
func Open(workspace *review.Workspace, id item.ID) (c Case, err error) {
	if c.View, c.CannotApprove = deciding.Show(workspace, approval.Approve, id, ""); c.CannotApprove != nil {
		c.View, err = deciding.Show(workspace, approval.Reject, id, "")
	}
	c.Record, _ = workspace.Find(id) // what is not found has nothing pending
	if c.ReadOnly = err != nil; c.ReadOnly {
		if c.Record.Pending() == nil {
			return Case{}, err
		}
		c.View, _ = ToRead(workspace, c.Record, c.Record.Pending()) // the rest is worth showing even if the text is lost
	}
	c.Similar, c.Shared = proposing.NeighboursAt(workspace).Repeats(c.Item), sharedEvidence(workspace, c.Proposal.Evidence)
	return c, nil
}

// ToRead returns a read-only view of any version. If the text cannot be read, it returns the rest of the view with
// the error.
func ToRead(workspace *review.Workspace, f review.Record, v *approval.Version) (review.View, error) {
	it, err := workspace.Read(f, v)
	decision := review.Decision{ID: f.ID, Kind: f.Kind, Personal: f.Personal(), Digest: v.Digest}
	return review.View{Decision: decision, Item: it, Number: v.Number, Proposal: v.Proposal}, err
}

func sharedEvidence(workspace *review.Workspace, cited []string) map[string]lang.Message {
	shared := map[string]lang.Message{}
	if own, _ := teamsync.OwnTeam(workspace); own != nil && len(cited) > 0 { // without the team, evidence is shown by its name
		for _, e := range own.Evidence() {
			if slices.Contains(cited, e.Name()) {
				shared[e.Name()] = Describe(e)
			}
		}
	}
	return shared
}

// Describe says who shared a piece of evidence, and what it is.
func Describe(e team.Evidence) lang.Message {
	return lang.Msg("%s: %s", e.By.Name, sharing.Describe(e.SharedEvidence))
}

// Amend checks a person's edit of the proposal that they were shown, and proposes it instead. Errors refer to the
// text by name. An edit that changes nothing proposes nothing.
func Amend(workspace *review.Workspace, by approval.Actor, shown review.Decision, name string, edited []byte) error {
	view, err := deciding.Show(workspace, approval.Reject, shown.ID, "")
	if err != nil {
		return err
	}
	if view.Decision != shown.For(approval.Reject) {
		return lang.Errorf("%s has changed since it was shown, and your edit would replace a text that you have not seen", shown.ID).
			WithHint("look at it again")
	}
	it, err := item.Parse(view.Kind, view.ID, name, edited)
	if err != nil || it.Digest == view.Digest {
		return err
	}
	if it.Digest == view.Replaces {
		return lang.Errorf("that is the text in force").WithHint("to keep it, reject the proposal")
	}
	workspace.Personal = view.Personal
	return proposeAs(by, workspace, it, view.Proposal)
}

// proposeAs proposes a text in a person's name, with the evidence of an earlier proposal but not its reason.
func proposeAs(by approval.Actor, workspace *review.Workspace, it item.Item, earlier approval.Entry) error {
	_, err := proposing.Propose(workspace, proposing.Proposal{Item: it, By: by, Evidence: earlier.Evidence, Place: earlier.Place})
	return err
}

// TitleOf is the title of the version in force, else of the one that waits, else of the latest.
// It is the id where that text is lost or erased.
func TitleOf(workspace *review.Workspace, f review.Record) string {
	it, _ := workspace.Read(f, cmp.Or(f.InForce(), f.Pending(), f.Latest()))
	return cmp.Or(it.Title, string(f.ID))
}
