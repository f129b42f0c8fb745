// Package regex finds the matches of `content` constraints: RE2 on text with LF line ends,
// with ^ and $ per line.
//
// Compiling a regexp and running it over a text are both too slow to do for every rule on every
// call. So [BuildIndex] works out once which short strings every match of a pattern must contain (its
// needles), and how far a match can reach from them. A [Finder] looks for all needles in one pass, and
// runs a regexp only on the windows of text around the hits. The answer is always that of the plain regexp.
package regex

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"

	"ringi/internal/base/checkdigit"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// A Finder searches texts for the patterns of one index. It is not for concurrent use.
type Finder struct {
	Index Index
	// Wanted gives the constraint whose pattern is the nth of the index, or false to skip it.
	// It is asked only about patterns that may match.
	Wanted func(n int) (rule.Constraint, bool)
	// Narrow, if set, drops the matches in a text that do not count. Only [Finder.Added] uses it.
	// With an error it still returns the results that it is sure of.
	Narrow func(s string, results []Result) ([]Result, error)
	// Unexcepted, if set, then leaves out the matches that count towards min_distinct but are let through.
	Unexcepted func(s string, r Result) []Match
	// Limit is the work allowed to one search. Zero means [DefaultLimit].
	Limit Work

	compiled map[int]*regexp.Regexp
}

// A Result is what one constraint objects to.
type Result struct {
	N          int // the pattern's position in the index
	Constraint rule.Constraint
	Matches    []Match // in order, and never empty
	All        []Match // from [Finder.Added]: also those that the change keeps, and those that are excepted
}

// A Match is one piece of text that a pattern matched.
type Match struct {
	Text   string
	Line   int // from 1
	Offset int // in bytes, in the text as [text.Normalize] leaves it
}

// Find lists, in the order of the index, the constraints that match s, with their checksum and
// min_distinct met. Beside a [*LimitError] it returns those that it found within the limit.
func (f *Finder) Find(s string) ([]Result, error) {
	work := f.budget()
	results, err := f.search(text.Normalize(s), f.Wanted, work)
	return slices.DeleteFunc(results, tooFewDistinct), err
}

func (f *Finder) budget() *budget {
	limit := cmp.Or(f.Limit, DefaultLimit)
	return &budget{limit: limit, left: limit}
}

// search is Find without min_distinct.
func (f *Finder) search(s string, wanted func(int) (rule.Constraint, bool), work *budget) ([]Result, error) {
	if s == "" || f.Index == "" {
		return nil, nil
	}
	candidates, ok := f.Index.scan(s, wanted, work)
	if !ok {
		return nil, work.exceeded("", s)
	}
	var results []Result
	var failure error
	for _, n := range slices.Sorted(maps.Keys(candidates)) {
		c := candidates[n]
		if c == nil {
			continue
		}
		matches, err := f.match(n, c, s, work)
		failure = cmp.Or(failure, err)
		if len(matches) > 0 {
			results = append(results, Result{N: n, Constraint: c.constraint, Matches: matches})
		}
	}
	return results, failure
}

// match runs one pattern over its windows. It gives all the matches or, with an error, none.
func (f *Finder) match(n int, c *candidate, s string, work *budget) ([]Match, error) {
	windows := c.windows(s)
	if len(windows) == 0 {
		return nil, nil
	}
	if !work.spend(costOfSearch(windows, c.weight)) {
		return nil, work.exceeded(c.constraint.Content, s)
	}
	re, err := f.regexp(n, c.constraint.Content)
	if err != nil {
		return nil, err
	}
	var matches []Match
	line, counted := 1, 0
	for _, w := range windows {
		found := re.FindAllStringIndex(s[w.from:w.to], int(work.left/costOfMatch)+1)
		if !work.spend(Work(len(found)) * costOfMatch) {
			return nil, work.exceeded(c.constraint.Content, s)
		}
		for _, at := range found {
			from, to := w.from+at[0], w.from+at[1]
			if passes(c.constraint.Check, s[from:to]) {
				line += strings.Count(s[counted:from], "\n")
				counted = from
				matches = append(matches, Match{s[from:to], line, from})
			}
		}
	}
	return matches, nil
}

func (f *Finder) regexp(n int, expr string) (*regexp.Regexp, error) {
	if re, ok := f.compiled[n]; ok {
		return re, nil
	}
	re, err := Compile(expr)
	if err != nil {
		return nil, err
	}
	if f.compiled == nil {
		f.compiled = map[int]*regexp.Regexp{}
	}
	f.compiled[n] = re
	return re, nil
}

// Compile makes the plain regexp that a pattern stands for.
func Compile(expr string) (*regexp.Regexp, error) { return regexp.Compile("(?m)" + expr) }

func tooFewDistinct(r Result) bool {
	distinct := map[string]bool{}
	for _, m := range r.Matches {
		if len(distinct) >= r.Constraint.MinDistinct {
			break
		}
		distinct[identity(r.Constraint, m.Text)] = true
	}
	return len(distinct) < r.Constraint.MinDistinct
}

// identity is the same for two spellings of one number, and for two matches
// that differ only in the letter case that their pattern ignores.
func identity(c rule.Constraint, match string) string {
	switch {
	case c.Check != "":
		return string(checkdigit.Of(match))
	case strings.HasPrefix(c.Content, "(?i"):
		return strings.ToLower(match)
	}
	return match
}
