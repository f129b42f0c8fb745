package rule

import (
	"strings"

	"ringi/internal/base/text"
)

// LiteralGlob is [text.EscapeGlob] in the spelling that a rule's file accepts. There, \* is refused as
// a Windows path, a leading ! excludes, and a comma would end an alternative if the glob is put in braces.
func LiteralGlob(path string) string {
	glob := strings.NewReplacer(`\*`, "[*]", ",", "[,]").Replace(text.EscapeGlob(path))
	if rest, ok := strings.CutPrefix(glob, "!"); ok {
		return "{!}" + rest
	}
	return glob
}
