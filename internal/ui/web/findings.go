package web

import (
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
)

// findingsView groups the findings by whether they are delivered, newest first.
type findingsView struct{ Withheld, Live, Gone []findings.Report }

func (v *request) findings() error {
	reports, err := findings.List(v.home, v.workspace.Project, true)
	if err != nil {
		return err
	}
	var view findingsView
	for _, r := range slices.Backward(reports) {
		content := []string{r.Subject, r.Claim, string(r.ID), who(r.By).In(v.layout.Language), r.Reason.In(v.layout.Language), v.dayText(r.At)}
		if !v.matches(append(content, evidence.Strings(r.Evidence)...)...) {
			continue
		}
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

// changeFinding withdraws or restores a finding. A finding's text never changes, so its id is enough to identify
// what the person saw.
func (v *request) changeFinding() error {
	writer := findings.Writer{Home: v.home, Project: v.workspace.Project, By: v.person}
	id := findings.ID(v.r.PostForm.Get("withdraw"))
	change, done := writer.Withdraw, lang.Msg("Withdrew %s.", id)
	if id == "" {
		id = findings.ID(v.r.PostForm.Get("restore"))
		change, done = writer.Restore, lang.Msg("Restored %s.", id)
	}
	back := v.layout.Filtered("findings?")
	if err := change(id); err != nil {
		return v.goTo(back, notice{Problem: err})
	}
	v.notify(done)
	return v.goTo(back, notice{Said: done})
}
