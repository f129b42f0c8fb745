package regex

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// Added lists the matches that a change adds: those whose text is matched more often after than
// before. So keeping, moving or removing a match adds none. For min_distinct, every match in the
// text after counts, so that a list cannot be built up a few at a time.
func (f *Finder) Added(before, after string) ([]Result, error) {
	before, after = text.Normalize(before), text.Normalize(after)
	work := f.budget()
	results, failure := f.search(after, f.Wanted, work)
	results, err := f.narrowed(after, results)
	results, failure = f.unexcepted(after, slices.DeleteFunc(results, tooFewDistinct)), cmp.Or(failure, err)
	if len(results) == 0 || before == "" {
		return results, failure
	}
	earlier, err := f.search(before, func(n int) (rule.Constraint, bool) {
		r, ok := resultFor(results, n)
		return r.Constraint, ok
	}, work)
	if err == nil {
		earlier, err = f.narrowed(before, earlier)
	}
	if err != nil {
		return nil, err // without the old matches, a kept one would look new
	}
	earlier = f.unexcepted(before, earlier)
	change := compare(before, after)
	for i, r := range results {
		if old, ok := resultFor(earlier, r.N); ok {
			results[i].Matches = change.added(old.Matches, r.Matches)
		}
	}
	return slices.DeleteFunc(results, isEmpty), failure
}

// TouchesAMatch reports whether a change adds or alters a line with a match. It does not narrow the matches, and
// so is quick. It misses only a change around a match that makes it count, such as the removal of a block comment.
func (f *Finder) TouchesAMatch(before, after string) bool {
	before, after = text.Normalize(before), text.Normalize(after)
	work := f.budget()
	results, err := f.search(after, f.Wanted, work)
	if err != nil || len(results) == 0 {
		return err != nil
	}
	earlier, err := f.search(before, f.Wanted, work)
	return err != nil || slices.ContainsFunc(results, func(r Result) bool {
		old, _ := resultFor(earlier, r.N)
		_, touched := change{before: before, after: after}.pairOff(old.Matches, r.Matches, sameLine)
		return len(touched) > 0 || len(r.Constraint.Unless) > 0
	})
}

// narrowed is applied to both texts, so that a match which is taken out of a comment is an added one.
func (f *Finder) narrowed(s string, results []Result) (_ []Result, err error) {
	if f.Narrow != nil && len(results) > 0 {
		results, err = f.Narrow(s, results)
	}
	return slices.DeleteFunc(results, isEmpty), err
}

func (f *Finder) unexcepted(s string, results []Result) []Result {
	for i, r := range results {
		if results[i].All = r.Matches; f.Unexcepted != nil {
			results[i].Matches = f.Unexcepted(s, r)
		}
	}
	return slices.DeleteFunc(results, isEmpty)
}

func isEmpty(r Result) bool { return len(r.Matches) == 0 }

func resultFor(results []Result, n int) (Result, bool) {
	i, ok := slices.BinarySearchFunc(results, n, func(r Result, n int) int { return cmp.Compare(r.N, n) })
	if !ok {
		return Result{}, false
	}
	return results[i], true
}

// A change is two texts, and how many bytes they share at each end.
type change struct {
	before, after string
	head, tail    int
}

func compare(before, after string) change {
	c := change{before: before, after: after}
	shorter := min(len(before), len(after))
	for c.head < shorter && before[c.head] == after[c.head] {
		c.head++
	}
	for c.head+c.tail < shorter && before[len(before)-1-c.tail] == after[len(after)-1-c.tail] {
		c.tail++
	}
	return c
}

// added pairs each old match with a current one of the same text, and returns the current ones that are left. It
// pairs by position first, then by line, then by text alone, so those left are on the lines that the change wrote.
func (c change) added(old, current []Match) []Match {
	for _, key := range []func(string, Match) matchKey{c.samePlace, sameLine, sameText} {
		old, current = c.pairOff(old, current, key)
	}
	return current
}

func (c change) pairOff(old, current []Match, key func(string, Match) matchKey) (oldLeft, currentLeft []Match) {
	unpaired := map[matchKey]int{}
	for _, m := range old {
		unpaired[key(c.before, m)]++
	}
	for _, m := range current {
		if k := key(c.after, m); unpaired[k] > 0 {
			unpaired[k]--
		} else {
			currentLeft = append(currentLeft, m)
		}
	}
	for _, m := range old {
		if k := key(c.before, m); unpaired[k] > 0 {
			unpaired[k]--
			oldLeft = append(oldLeft, m)
		}
	}
	return oldLeft, currentLeft
}

// A matchKey is what an old and a current match must share to count as the same match.
type matchKey struct {
	text, line string
	place      int
}

// samePlace adds the match's position to its key: from the start if it is in the unchanged head, and from the end
// if it is in the unchanged tail.
func (c change) samePlace(s string, m Match) matchKey {
	key := sameLine(s, m)
	switch {
	case m.Offset+len(m.Text) <= c.head:
		key.place = 1 + m.Offset
	case m.Offset >= len(s)-c.tail:
		key.place = m.Offset - len(s) - 1
	}
	return key
}

func sameLine(s string, m Match) matchKey {
	return matchKey{text: m.Text, line: strings.TrimSpace(m.Surroundings(s))}
}

func sameText(_ string, m Match) matchKey { return matchKey{text: m.Text} }

// Surroundings is the match with the rest of its line in s, the normalised text that it was
// found in. A long line is cut at each side.
func (m Match) Surroundings(s string) string {
	const margin = 80
	end := m.Offset + len(m.Text)
	w := window{m.Offset - margin, end + margin}.alignedIn(s)
	w.from += strings.LastIndexByte(s[w.from:m.Offset], '\n') + 1
	if i := strings.IndexByte(s[end:w.to], '\n'); i >= 0 {
		w.to = end + i
	}
	return s[w.from:w.to]
}
