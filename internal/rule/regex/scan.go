package regex

import (
	"math"

	"ringi/internal/rule"
)

// A candidate is a wanted pattern that may match the text.
type candidate struct {
	constraint rule.Constraint
	weight     Work
	branches   []*hitBranch
	hits       int
	everywhere bool // it has no needle, or so many hits that the whole text is quicker to search
}

type hitBranch struct {
	of    *candidate // nil if the pattern is not wanted
	reach string
	hits  []int32
}

// A scanner looks for the needles of an index in one text.
type scanner struct {
	parts      table
	text       string
	wanted     func(int) (rule.Constraint, bool)
	work       *budget
	candidates map[int]*candidate // by pattern; nil if it is not wanted
	branches   map[int]*hitBranch
}

// scan finds the patterns that may match s. It is false if the work ran out.
func (ix Index) scan(s string, wanted func(int) (rule.Constraint, bool), work *budget) (map[int]*candidate, bool) {
	sc := scanner{table(ix), s, wanted, work, map[int]*candidate{}, map[int]*hitBranch{}}
	groups := table(sc.parts.at(partGroups))
	ok := len(s) <= math.MaxInt32 && work.spend(Work(len(s)/bytesScannedPerUnit)*Work(1+groups.len())) &&
		sc.findWords(table(sc.parts.at(partWords)))
	for i := range groups.len() {
		ok = ok && sc.findProbes(table(groups.at(i)))
	}
	for unfiltered := sc.parts.at(partUnfiltered); unfiltered != ""; unfiltered = unfiltered[numberSize:] {
		if c := sc.branch(number(unfiltered, 0)).of; c != nil {
			c.everywhere = true
		}
	}
	return sc.candidates, ok
}

// hitAll notes a hit for each of a needle's owners, and reports whether any still needs its hits.
func (sc *scanner) hitAll(owners string, offset int) (needed, ok bool) {
	for ; owners != ""; owners = owners[numberSize:] {
		b := sc.branch(number(owners, 0))
		if !sc.hit(b, offset) {
			return false, false
		}
		needed = needed || b.needsHits()
	}
	return needed, true
}

func (b *hitBranch) needsHits() bool { return b.of != nil && !b.of.everywhere }

// hit notes that a needle of a branch starts at an offset. It is false if the work ran out.
func (sc *scanner) hit(b *hitBranch, offset int) bool {
	const fewHits, bytesPerHit = 64, 4
	if !b.needsHits() {
		return sc.work.spend(1)
	}
	b.hits = append(b.hits, int32(offset)) //nolint:gosec // scan refuses a longer text
	b.of.hits++
	b.of.everywhere = b.of.hits > fewHits+len(sc.text)/bytesPerHit
	return sc.work.spend(costOfHit)
}

func (sc *scanner) branch(id int) *hitBranch {
	if b, ok := sc.branches[id]; ok {
		return b
	}
	fields := sc.parts.at(partBranches)[id*branchFields*numberSize:]
	b := &hitBranch{of: sc.candidate(number(fields, 0), Work(number(fields, 1)))}
	if b.of != nil {
		b.reach = table(sc.parts.at(partReaches)).at(number(fields, 2))
		b.of.branches = append(b.of.branches, b)
	}
	sc.branches[id] = b
	return b
}

func (sc *scanner) candidate(n int, weight Work) *candidate {
	c, asked := sc.candidates[n]
	if !asked {
		if constraint, ok := sc.wanted(n); ok {
			c = &candidate{constraint: constraint, weight: weight}
		}
		sc.candidates[n] = c
	}
	return c
}
