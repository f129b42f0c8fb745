package deciding

import (
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review"
)

// maxPreviews bounds the wait when many items are shown at once, since each preview reads the tree and the history.
const maxPreviews = 20

// Render formats views as plain text. For an item that would come into force, it adds what that would do.
func Render(w *review.Workspace, l lang.Language, views ...review.View) string {
	return strings.Join(RenderEach(w, l, views...), "\n\n")
}

// RenderEach is [Render] with one text for each view.
func RenderEach(w *review.Workspace, l lang.Language, views ...review.View) []string {
	parts := make([]string, len(views))
	for i, v := range views {
		if i < maxPreviews {
			parts[i] = renderings(l, v, v.In(l), previewOf(w, v))[0]
		} else {
			parts[i] = renderings(l, v, v.In(l), dryrun.Preview{})[0]
		}
	}
	if len(views) > maxPreviews && views[0].Act.Enacts() {
		parts[len(parts)-1] += "\n\n" + l.Sprintf("Only the first %d were tried on the tree; ringi show ID tries any other.", maxPreviews)
	}
	return parts
}

// Renderings formats a view for a dialog: in full, and then in ever shorter ways. Each has the summary, the item's whole
// text, and how many commits it would have refused.
func Renderings(w *review.Workspace, l lang.Language, v review.View) []string {
	return renderings(l, v, v.InDialog(l), previewOf(w, v))
}

func previewOf(w *review.Workspace, v review.View) dryrun.Preview {
	if !v.Act.Enacts() {
		return dryrun.Preview{}
	}
	return dryrun.PreviewOf(w.Home, w.Project, v.Item)
}

func renderings(l lang.Language, v review.View, details string, preview dryrun.Preview) []string {
	if !v.Act.Enacts() {
		return []string{details}
	}
	summary := v.Summary()
	bare := summary
	if v.Kind == item.Rule { // its constraints can be read in its text
		for i, effect := range summary.Effects {
			summary.Effects[i] = effect.Brief()
		}
		bare.Effects = nil
	}
	whole, short := summary.In(l)+"\n\n"+details, bare.In(l)+"\n\n"+details
	history := dryrun.Preview{History: preview.History}.In(l)
	return []string{text.JoinLines(whole, preview.In(l)), text.JoinLines(whole, history), text.JoinLines(short, history), text.JoinLines(short, preview.History.Summary().In(l))}
}
