package text

import (
	"fmt"
	"strings"
	"unicode"
)

// Visible spells out, as <U+202E>, each character that a reader would not see or that
// would act on a terminal. Line breaks and tabs stay.
func Visible(s string) string {
	var out strings.Builder
	var previous rune
	for _, r := range s {
		if hidden(r) && !isEmojiSelector(previous, r) {
			fmt.Fprintf(&out, "<U+%04X>", r)
		} else {
			out.WriteRune(r)
		}
		previous = r
	}
	return out.String()
}

// VisibleLine is [Visible] for text that must stay on one line.
func VisibleLine(s string) string { return Visible(OneLine(s)) }

func hidden(r rune) bool {
	if r < unicode.MaxASCII {
		return r < ' ' && r != '\n' && r != '\t'
	}
	return unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Zl, unicode.Zp,
		unicode.Variation_Selector, unicode.Other_Default_Ignorable_Code_Point)
}

// isEmojiSelector reports whether r only asks for the emoji form of the symbol before it.
func isEmojiSelector(previous, r rune) bool { return r == 0xFE0F && unicode.Is(unicode.So, previous) }
