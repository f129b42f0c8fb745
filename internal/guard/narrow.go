package guard

import (
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/lang"
	"ringi/internal/guard/region"
	"ringi/internal/rule/regex"
)

// narrow drops the matches in a file's text that `unless` or `in` lets by.
func (m *matcher) narrow(path, s string, results []regex.Result) ([]regex.Result, error) {
	var offsets []int
	for i := range results {
		r := &results[i]
		if err := m.dropExplained(s, r); err != nil {
			return nil, err
		}
		for j := 0; r.Constraint.In != 0 && j < len(r.Matches); j++ {
			offsets = append(offsets, startOf(r.Matches[j]))
		}
	}
	if len(offsets) == 0 {
		return results, nil
	}
	slices.Sort(offsets)
	regions, err := region.Of(m.Home, region.Query{Path: path, Text: s, Offsets: offsets})
	for i := range results {
		r := &results[i]
		r.Matches = slices.DeleteFunc(r.Matches, func(match regex.Match) bool {
			if r.Constraint.In == 0 || err != nil {
				return r.Constraint.In != 0 // the error makes the guard ask, and the other constraints still hold
			}
			at, _ := slices.BinarySearch(offsets, startOf(match))
			elsewhere := r.Constraint.In&regions[at] == 0
			if elsewhere {
				m.note(r.N, lang.Msg("the match on line %d is not where `in` says", match.Line))
			}
			return elsewhere
		})
	}
	return results, err
}

// startOf is the offset that decides a match's region: that of its first character other than a space.
func startOf(match regex.Match) int {
	return match.Offset + max(0, strings.IndexFunc(match.Text, func(r rune) bool { return !unicode.IsSpace(r) }))
}

// dropExplained drops the matches that have the constraint's `unless` on their own lines or the line above.
func (m *matcher) dropExplained(s string, r *regex.Result) error {
	for _, expr := range r.Constraint.Unless {
		unless, err := regex.Compile(expr)
		if err != nil {
			return err
		}
		explained := perLine(s, func(from, to int) bool {
			above := strings.LastIndexByte(s[:max(from-1, 0)], '\n') + 1
			// Each is tried alone, so that `SAFETY:\s*\S` cannot take the code for its reason.
			return unless.MatchString(s[from:to]) || from > 0 && unless.MatchString(s[above:from-1])
		})
		r.Matches = slices.DeleteFunc(r.Matches, func(match regex.Match) bool {
			if !explained(match) {
				return false
			}
			m.note(r.N, lang.Msg("the match on line %d has `unless` beside it", match.Line))
			return true
		})
	}
	return nil
}

// perLine returns a function that gives work the bounds of the whole lines on which a match lies.
// Matches must come in order. Those on one line share a result, since a minified file has thousands.
func perLine[T any](s string, work func(from, to int) T) func(regex.Match) T {
	var result T
	lastFrom, to, oneLine := 0, -1, false
	return func(match regex.Match) T {
		start := startOf(match)
		end := max(start, match.Offset+len(strings.TrimRightFunc(match.Text, unicode.IsSpace)))
		if oneLine && lastFrom <= start && end <= to {
			return result
		}
		from := strings.LastIndexByte(s[:start], '\n') + 1
		if to = len(s); strings.Contains(s[end:], "\n") {
			to = end + strings.IndexByte(s[end:], '\n')
		}
		lastFrom, oneLine, result = from, !strings.Contains(s[start:end], "\n"), work(from, to)
		return result
	}
}
