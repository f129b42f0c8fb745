package web

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/findings"
)

// findingsView has the findings by whether they reach an agent, each newest first.
type findingsView struct{ Withheld, Live, Gone []findings.Report }

func (v *visit) findings() error {
	reports, err := findings.Survey(v.home, v.workspace.Project, true)
	if err != nil {
		return err
	}
	var view findingsView
	for _, r := range slices.Backward(reports) {
		switch r.State {
		case findings.Live:
			view.Live = append(view.Live, r)
		case findings.Withdrawn, findings.Replaced:
			view.Gone = append(view.Gone, r)
		default:
			view.Withheld = append(view.Withheld, r)
		}
	}
	return render(v, "findings", "findings", view)
}

// changeFinding withdraws one or brings it back. A finding never changes, so its id stands for what was shown.
func (v *visit) changeFinding() error {
	writer := findings.Writer{Home: v.home, Project: v.workspace.Project, By: v.person}
	id := findings.ID(v.r.PostForm.Get("withdraw"))
	change, done := writer.Withdraw, lang.Msg("Withdrew %s.", id)
	if id == "" {
		id = findings.ID(v.r.PostForm.Get("restore"))
		change, done = writer.Restore, lang.Msg("Restored %s.", id)
	}
	if err := change(id); err != nil {
		return v.goTo("findings", notice{Problem: err})
	}
	v.tell(done)
	return v.goTo("findings", notice{Said: done})
}
