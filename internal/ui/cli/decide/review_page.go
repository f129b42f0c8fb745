package decide

import (
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/ui/inbox"
)

// page renders one proposal, with its shared evidence and similar items.
func (w *reviewLoop) page(workspace *review.Workspace, c inbox.Case, position string) string {
	lines := []string{"", w.colours.paint(faint, "── "+position+" "+strings.Repeat("─", 40)), w.colours.view(w.Lang, c.View, deciding.Render(workspace, w.Lang, c.View))}
	for _, cited := range evidence.Readable(c.Proposal.Evidence) {
		if said, shared := c.Shared[cited]; shared {
			lines = append(lines, text.VisibleLine(w.Lang.Sprintf("Shared by %s", said)))
		}
	}
	for _, f := range c.Similar {
		state := approval.Proposed
		if f.InForce() != nil {
			state = approval.Approved
		}
		similar := w.Lang.Sprintf("Similar: %s (%s) %q", f.ID, state, inbox.TitleOf(workspace, f))
		lines = append(lines, w.colours.paint(yellow, text.Visible(similar)))
	}
	if c.CannotApprove != nil {
		obstacle := lang.Msg("It cannot be approved as it is: %s", c.CannotApprove)
		lines = append(lines, w.colours.paint(red, text.Visible(obstacle.In(w.Lang))))
	}
	return strings.Join(lines, "\n") + "\n"
}

func isOffered(c inbox.Case, k key) bool {
	return k == skipKey || k == quitKey || c.CannotApprove == nil || k != approveKey && !c.ReadOnly
}

func (w *reviewLoop) menu(c inbox.Case) string {
	var offered []string
	for _, k := range keys() {
		if isOffered(c, k) {
			offered = append(offered, w.colours.paint(bold, "["+string(k[:1])+"]")+" "+k.In(w.Lang))
		}
	}
	return strings.Join(offered, "  ") + " >"
}
