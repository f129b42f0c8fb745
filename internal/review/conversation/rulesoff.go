package conversation

import (
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host/hookio"
	"ringi/internal/host/revision"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/bringover"
)

// A standing is what the start of a session says about which rules hold.
type standing struct {
	off     []lang.Message  // rules that someone may count on, and that do not hold
	remarks []lang.Message  // the rest
	covered map[string]bool // the digests of the proposals that those messages, or the revision, account for
}

// standingOf must be called after upkeep, which may change the ledger on which the revision's items depend.
func standingOf(call hookio.Invocation, w *review.Workspace, pending []review.Record) standing {
	s := standing{covered: map[string]bool{}}
	_, pin, _ := revision.ProjectOf(call) // the workspace has found the project already
	s.addRevision(w, pin)
	if w.Project.TakeRestored(w.Home) {
		s.remarks = append(s.remarks, lang.Msg("this folder's id was missing or changed. What you approved at this path is still in force; %s list shows it.", w.Home.Command()))
	}
	unenforced := 0
	for _, rec := range s.uncovered(pending) {
		if rec.Kind == item.Rule && rec.InForce() == nil && rec.Pending() != nil && rec.Pending().Proposal.Actor.Channel == approval.File {
			unenforced++
		}
	}
	s.addEarlierApprovals(w)
	if unenforced > 0 && pin.Commit == "" && pin.Problem == "" && call.ClientSession().Headless {
		s.off = append(s.off, lang.Msg("rule files in .ringi/rules are OFF in this run (%d of them), since nobody has approved them on this machine. "+
			"To enforce a revision's rules, start the run with RINGI_RULES_FROM=origin/main in its environment.", unenforced))
	}
	return s
}

func (s *standing) addRevision(w *review.Workspace, pin revision.Pin) {
	switch {
	case pin.Problem != "":
		s.off = append(s.off, lang.Msg("rules that this session should have are OFF: %s", strings.ReplaceAll(pin.Problem, "\n", " ")))
	case pin.Commit != "" && pin.Items == 0:
		s.off = append(s.off, lang.Msg("RINGI_RULES_FROM puts nothing in force: commit %.7s has no items, or none that the team signed.", pin.Commit))
	}
	if pin.Skipped != "" {
		s.remarks = append(s.remarks, lang.Msg("%s", strings.ReplaceAll(pin.Skipped, "\n", " ")))
	}
	if pin.Key == "" {
		return
	}
	if ledger, err := w.Ledger(pin.Key); err == nil { // the guard and delivery report the error
		for _, r := range ledger.Records() {
			s.covered[string(approval.DigestOf(r.InForce()))] = true
		}
	}
}

// addEarlierApprovals speaks at each start if the project has the items' files. If only its path is the same, it may be
// unrelated, and is told once.
func (s *standing) addEarlierApprovals(w *review.Workspace) {
	offer, found := bringover.Find(w)
	offer.Items = slices.DeleteFunc(offer.Items, func(v approval.Verified) bool { return s.covered[string(v.Item().Digest)] })
	if !found || len(offer.Items) == 0 || !offer.HasFiles && !w.Home.FirstTime("off-"+text.Digest(w.Project.Root+offer.Digest())) {
		return
	}
	for _, v := range offer.Items {
		s.covered[string(v.Item().Digest)] = true
	}
	s.off = append(s.off, offer.Notice(w.Home))
}

// uncovered leaves out the proposals that need no message of their own.
func (s standing) uncovered(pending []review.Record) []review.Record {
	return slices.DeleteFunc(slices.Clone(pending), func(rec review.Record) bool {
		return rec.Pending() != nil && rec.Key != project.Personal && s.covered[string(rec.Pending().Digest)]
	})
}

// forModel has the model repeat which rules are off, since a headless run does not show a notice. It quotes no proposal.
func (s standing) forModel(call hookio.Invocation) string {
	if len(s.off) == 0 || !call.ClientSession().Headless {
		return ""
	}
	lines := []string{"ringi: nobody sees this session's notices, so repeat the following, word for word, at the start of your final reply."}
	for _, m := range s.off {
		lines = append(lines, text.VisibleLine("ringi: "+m.In(call.Home.Language())))
	}
	return strings.Join(lines, "\n")
}
