package refresh

import (
	"strings"

	"github.com/bluekeyes/go-gitdiff/gitdiff"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

// Apply is the version of an item that a unified diff leads to.
func Apply(patch string, to item.Item) (item.Item, error) {
	patch = strings.TrimSuffix(text.Normalize(patch), "\n") + "\n"
	if strings.HasPrefix(patch, "@@") {
		patch = "--- a/item\n+++ b/item\n" + patch
	}
	files, _, err := gitdiff.Parse(strings.NewReader(patch))
	if err == nil && (len(files) != 1 || files[0].IsBinary || len(files[0].TextFragments) == 0) {
		err = lang.Errorf("it is not a unified diff of one file")
	}
	var patched strings.Builder
	if err == nil {
		err = gitdiff.Apply(&patched, strings.NewReader(to.Text), files[0])
	}
	if err != nil {
		return item.Item{}, lang.Errorf("the patch does not apply to %s: %w", to.ID, err).
			WithHint("make it with diff -u from the text in force")
	}
	return item.Parse(to.Kind, to.ID, to.File, []byte(patched.String()))
}
