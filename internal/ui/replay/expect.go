package replay

import (
	"os"
	"regexp"
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
)

// wildcard, in what a fixture expects, stands for any text, line breaks included.
const wildcard = "..."

// wildcards matches three dots or more, since a full stop beside a wildcard could belong to the text on either side.
var wildcards = regexp.MustCompile(`\.{3,}`)

// A Mismatch is a step whose outcome was not the one expected.
type Mismatch struct {
	File      string
	Line      int
	Step      string
	Want, Got string
	updatable bool
}

// In shows the mismatch as a diff.
func (m Mismatch) In(l lang.Language) string {
	diff := udiff.Unified(l.Translate("expected"), l.Translate("got"), m.Want, m.Got)
	return text.Visible(l.Sprintf("%s:%d: %s: not as expected\n%s", m.File, m.Line, m.Step, diff))
}

func (r *run) addMismatch(s step, want, got string, updatable bool) {
	r.mismatches = append(r.mismatches, Mismatch{r.fixture.File, s.line, s.header, want, got, updatable})
}

// compare records a mismatch unless got fits want. It ignores blank lines at either end, since people
// separate sections with them. An empty reply does not fit a wildcard.
func (r *run) compare(s step, want, got string) {
	if w, g := strings.Trim(want, "\n"), strings.Trim(got, "\n"); !fits(w, g) || g == "" && w != "" {
		r.addMismatch(s, want, got, true)
	}
}

// fits reports whether got is want, with some text in place of each wildcard.
func fits(want, got string) bool {
	parts := wildcards.Split(want, -1)
	rest, ok := strings.CutPrefix(got, parts[0])
	if len(parts) == 1 || !ok {
		return ok && rest == ""
	}
	for _, part := range parts[1 : len(parts)-1] {
		if _, rest, ok = strings.Cut(rest, part); !ok {
			return false
		}
	}
	return strings.HasSuffix(rest, parts[len(parts)-1])
}

func (r *run) wantReply(s step) error {
	r.compare(s, trimLineEnds(s.body), trimLineEnds(r.output))
	return nil
}

// trimLineEnds removes trailing spaces, which editors add or strip without showing it.
func trimLineEnds(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\u3000")
	}
	return strings.Join(lines, "\n")
}

func (r *run) wantNever(s step) error {
	for _, line := range nonBlankLines(s.body) {
		if fits(wildcard+line+wildcard, r.output) {
			r.addMismatch(s, "", line+"\n", false)
		}
	}
	return nil
}

func (r *run) wantFile(s step) error {
	path, err := r.inside(s.arg)
	if err != nil {
		return err
	}
	data, err := os.ReadFile(path)
	switch got := r.unexpand(string(data)); {
	case os.IsNotExist(err):
		r.addMismatch(s, s.arg+"\n", "", false)
	case err != nil:
		return err
	case len(s.options) == 0 && got == text.Normalize(got):
		r.compare(s, s.body, got)
	case !fits(s.saved(), got):
		// Reading a fixture drops its BOM and CRs, so only the step's options can expect them.
		r.addMismatch(s, s.saved(), got, false)
	}
	return nil
}

func (r *run) wantAbsent(s step) error {
	path, err := r.inside(s.arg)
	if _, statErr := os.Lstat(path); statErr == nil {
		r.addMismatch(s, "", s.arg+"\n", false)
	}
	return err
}
