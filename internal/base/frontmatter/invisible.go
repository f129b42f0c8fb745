package frontmatter

import (
	"strings"
	"unicode"

	"ringi/internal/base/lang"
)

const noBreakSpace = '\u00A0'

// InvisibleProblem explains a front matter that failed to parse although it looks right, as pasted text often does.
// It names the first control character, or no-break space in the place of YAML's own, and is nil if there is none.
func (d Document) InvisibleProblem() *lang.FileError {
	for i, line := range strings.Split(d.Front, "\n") {
		for at, r := range line {
			control := unicode.IsControl(r) && r != '\t' && r != '\r'
			if control || r == noBreakSpace && needsSpace(line[:at]) {
				return &lang.FileError{
					Line:    d.FenceLine + 1 + i,
					Problem: lang.Msg("the front matter has the invisible character %U", r),
					Hint:    lang.Msg("delete it, or type an ordinary space in its place"),
				}
			}
		}
	}
	return nil
}

// needsSpace reports whether the start of a line is only indentation, a list's dash, or a key with its colon.
func needsSpace(start string) bool {
	start = strings.TrimLeft(start, " -")
	return start == "" || strings.IndexByte(start, ':') == len(start)-1
}
