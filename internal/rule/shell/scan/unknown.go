package scan

import (
	"strings"
)

// Unknown stands, in a word or a text, for a part that only running the command would reveal.
const Unknown = "\uFFFC"

// IsKnown reports whether s has no [Unknown] part.
func IsKnown(s string) bool { return !strings.Contains(s, Unknown) }
