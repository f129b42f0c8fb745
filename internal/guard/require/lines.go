package require

import (
	"errors"
	"hash/crc32"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/regex"
)

// lineSums stand for the lines of a text. They can be stored where the text, which may hold a secret, cannot.
type lineSums []uint32

func sumLines(content string) (sums lineSums) {
	for line := range strings.Lines(content) {
		sums = append(sums, sumLine(line))
	}
	return sums
}

func sumLine(line string) uint32 { return crc32.ChecksumIEEE([]byte(strings.TrimSuffix(line, "\n"))) }

// GainsLine reports whether a match lies on a line that a change adds or alters.
func GainsLine(re *regexp.Regexp, before, after string) bool {
	return sumLines(before).gains(re, after)
}

func (old lineSums) gains(re *regexp.Regexp, after string) bool {
	matches := re.FindAllStringIndex(after, -1)
	if len(matches) == 0 {
		return false
	}
	left := map[uint32]int{}
	for _, sum := range old {
		left[sum]++
	}
	start := 0
	for line := range strings.Lines(after) {
		end, sum := start+len(line), sumLine(line)
		for len(matches) > 0 && matches[0][1] <= start && matches[0][0] < start {
			matches = matches[1:]
		}
		if left[sum]--; left[sum] < 0 && len(matches) > 0 && matches[0][0] < end {
			return true
		}
		start = end
	}
	return false
}

// firstGaining finds the first file that gains a line with a match. earlier has the lines of contents that are gone.
func (t *Tree) firstGaining(expr string, differences []difference, earlier map[string]lineSums) (int, error) {
	re, err := regex.Compile(expr)
	if err != nil {
		return -1, err
	}
	if err := t.fetch(differences, earlier); err != nil {
		return -1, err
	}
	return slices.IndexFunc(differences, func(d difference) bool {
		after, err := t.text(d.after)
		if err != nil {
			return errors.Is(err, toolcall.ErrUnknown) // what cannot be foreseen may match; a huge file has no lines to speak of
		}
		old, known := earlier[d.before]
		if !known {
			before, _ := t.text(d.before) // without it, every line is new
			old = sumLines(before)
		}
		return old.gains(re, after)
	}), nil
}

// fetch reads from git those contents that are not at hand.
func (t *Tree) fetch(differences []difference, earlier map[string]lineSums) error {
	var ids []string
	for _, d := range differences {
		for _, id := range []string{d.before, d.after} {
			if _, known := earlier[id]; id != "" && id != unknown && t.texts[id] == nil && (!known || id == d.after) {
				ids = append(ids, id)
			}
		}
	}
	if !t.checkout.InGit() {
		return nil
	}
	ctx, cancel := t.context()
	defer cancel()
	blobs, err := t.repo.Blobs(ctx, ids)
	for id, blob := range blobs {
		t.texts[id] = toolcall.Given(text.FromUTF16([]byte(blob)))
	}
	return err
}

func (t *Tree) text(id string) (string, error) {
	switch {
	case id == "":
		return "", nil
	case t.texts[id] == nil:
		return "", toolcall.ErrUnknown
	}
	return t.texts[id]()
}
