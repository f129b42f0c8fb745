// Package setup gives a project its first rules, memories and skills: drafted by an agent, or read from CLAUDE.md.
package setup

import (
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// Draft keeps an item in the workspace's session, and nowhere else, until a person decides on it there.
func Draft(workspace review.Workspace, by approval.Actor, r proposing.Request) (item.Item, error) {
	if len(r.Evidence) == 0 {
		return item.Item{}, lang.Errorf("a draft needs evidence").
			WithHint("cite the lines that it comes from, as FILE:FROM-TO")
	}
	p, err := proposing.Prepare(&workspace, by, r)
	if err != nil {
		return item.Item{}, err
	}
	return p.Item, proposing.SaveDraft(&workspace, p)
}
