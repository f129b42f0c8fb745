package deciding

import (
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/review"
)

// maxPreviews bounds the wait when many items are shown at once, since each preview reads the tree.
const maxPreviews = 20

// Render formats views as plain text, each with a preview of what it matches in the project now.
func Render(w *review.Workspace, l lang.Language, views ...review.View) string {
	parts := make([]string, len(views))
	for i, v := range views {
		parts[i] = v.In(l)
		if v.Act.Enacts() && i < maxPreviews {
			parts[i] = strings.TrimSpace(parts[i] + "\n" + effects(v.Item, l) + dryrun.PreviewOf(w.Home, w.Project, v.Item).In(l))
		}
	}
	if len(views) > maxPreviews && views[0].Act.Enacts() {
		parts = append(parts, l.Sprintf("Only the first %d were tried on the tree; ringi show ID tries any other.", maxPreviews))
	}
	return strings.Join(parts, "\n\n")
}

// effects says what each of an item's constraints does, one on a line.
func effects(it item.Item, l lang.Language) string {
	var lines strings.Builder
	for _, c := range it.Constraints {
		lines.WriteString(c.Action.Verb().In(l) + " " + c.Describe().In(l) + "\n")
	}
	return lines.String()
}
