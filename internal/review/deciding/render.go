package deciding

import (
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review"
)

// maxPreviews bounds the wait when many items are shown at once, since each preview reads the tree and the history.
const maxPreviews = 20

// Render formats views as plain text. For an item that would come into force, it adds what that would do.
func Render(w *review.Workspace, l lang.Language, views ...review.View) string {
	parts := make([]string, len(views))
	for i, v := range views {
		if i < maxPreviews {
			parts[i] = Renderings(w, l, v)[0]
		} else {
			parts[i] = renderings(l, v, dryrun.Preview{})[0]
		}
	}
	if len(views) > maxPreviews && views[0].Act.Enacts() {
		parts = append(parts, l.Sprintf("Only the first %d were tried on the tree; ringi show ID tries any other.", maxPreviews))
	}
	return strings.Join(parts, "\n\n")
}

// Renderings formats a view in full, and then in ever shorter ways, for a dialog with little room.
// Each has the item's whole text, whether it is enforced, and how many commits it would have refused.
func Renderings(w *review.Workspace, l lang.Language, v review.View) []string {
	if !v.Act.Enacts() {
		return []string{v.In(l)}
	}
	return renderings(l, v, dryrun.PreviewOf(w.Home, w.Project, v.Item))
}

func renderings(l lang.Language, v review.View, preview dryrun.Preview) []string {
	if !v.Act.Enacts() {
		return []string{v.In(l)}
	}
	summary := v.Summary()
	whole := summary.In(l) + "\n\n" + v.In(l)
	if v.Kind == item.Rule { // its constraints can be read in its text
		summary.Effects = nil
	}
	short := summary.In(l) + "\n\n" + v.In(l)
	history := dryrun.Preview{History: preview.History}.In(l)
	return []string{join(whole, preview.In(l)), join(whole, history), join(short, history), join(short, preview.History.Summary().In(l))}
}

func join(parts ...string) string {
	return strings.Join(slices.DeleteFunc(parts, func(part string) bool { return part == "" }), "\n")
}
