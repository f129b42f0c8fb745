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

// wildcards take in a full stop beside them, which could belong to the text on either side.
var wildcards = regexp.MustCompile(`\.{3,}`)

// A Mismatch is a step whose outcome was not the one expected.
type Mismatch struct {
	File      string
	Line      int
	Step      string
	Want, Got string
	mendable  bool
}

// In shows the mismatch as a diff.
func (m Mismatch) In(l lang.Language) string {
	diff := udiff.Unified(l.Translate("expected"), l.Translate("got"), m.Want, m.Got)
	return text.Visible(l.Sprintf("%s:%d: %s: not as expected\n%s", m.File, m.Line, m.Step, diff))
}

func (r *run) differ(s step, want, got string, mendable bool) {
	r.mismatches = append(r.mismatches, Mismatch{r.fixture.File, s.line, s.header, want, got, mendable})
}

// compare overlooks blank lines at either end, since people set sections apart with them. Silence fits no wildcard.
func (r *run) compare(s step, want, got string) {
	if w, g := strings.Trim(want, "\n"), strings.Trim(got, "\n"); !fits(w, g) || g == "" && w != "" {
		r.differ(s, want, got, true)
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
	r.compare(s, trimLineEnds(s.body), trimLineEnds(r.said))
	return nil
}

// trimLineEnds drops the spaces that editors add or strip unseen.
func trimLineEnds(s string) string {
	lines := strings.Split(s, "\n")
	for i, line := range lines {
		lines[i] = strings.TrimRight(line, " \t\u3000")
	}
	return strings.Join(lines, "\n")
}

func (r *run) wantNever(s step) error {
	for _, line := range filledLines(s.body) {
		if fits(wildcard+line+wildcard, r.said) {
			r.differ(s, "", line+"\n", false)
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
	switch got := r.contract(string(data)); {
	case os.IsNotExist(err):
		r.differ(s, s.arg+"\n", "", false)
	case err != nil:
		return err
	case len(s.options) == 0 && got == text.Normalize(got):
		r.compare(s, s.body, got)
	case !fits(s.saved(), got):
		// A fixture is read without BOM and CR, so only its options can expect them.
		r.differ(s, s.saved(), got, false)
	}
	return nil
}

func (r *run) wantAbsent(s step) error {
	path, err := r.inside(s.arg)
	if _, statErr := os.Lstat(path); statErr == nil {
		r.differ(s, "", s.arg+"\n", false)
	}
	return err
}
