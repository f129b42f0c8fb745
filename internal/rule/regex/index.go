package regex

import (
	"fmt"
	"slices"
)

// An Index holds the needles of many patterns, in a form that is searched just as it is stored.
// Its bytes are trusted: whoever stores one checks that it comes back whole, and of this [IndexVersion].
type Index string

// IndexVersion changes whenever a stored [Index] must be built again.
const IndexVersion = 2

// The parts of an index, which is a table.
const (
	partWords      = iota // finds the words; empty if there are none
	partGroups            // a table of groups, which find the probes
	partBranches          // for each branch: its pattern, its weight and its reach
	partReaches           // a table of the distinct reaches
	partUnfiltered        // the branches that have no needle

	branchFields = 3
)

// BuildIndex indexes patterns by their position. An empty one only holds a place.
func BuildIndex(exprs []string) (Index, error) {
	b := builder{reachIDs: map[string]int{}, wordIDs: map[string]int{}}
	for n, expr := range exprs {
		if expr == "" {
			continue
		}
		p, err := planFor(expr)
		if err != nil {
			return "", fmt.Errorf("%q: %w", expr, err)
		}
		b.add(n, p)
	}
	return b.index(), nil
}

type builder struct {
	words      []sharedWord
	wordIDs    map[string]int
	probes     []sharedProbe
	branches   []int
	reaches    []string
	reachIDs   map[string]int
	unfiltered []int
}

// A needle is searched for once, even if several branches (its owners) need it.
type (
	sharedWord struct {
		word   string
		owners []int
	}
	sharedProbe struct {
		probe
		owners []int
	}
)

func (b *builder) add(n int, p plan) {
	if len(p.branches) == 0 {
		b.unfiltered = append(b.unfiltered, b.addBranch(n, p.weight, reach{}))
	}
	for _, br := range p.branches {
		id := b.addBranch(n, p.weight, br.reach)
		for _, word := range br.words {
			b.addWord(word, id)
		}
		for _, probe := range br.probes {
			b.addProbe(probe, id)
		}
	}
}

func (b *builder) addBranch(n int, weight Work, r reach) int {
	encoded := r.encode()
	if _, ok := b.reachIDs[encoded]; !ok {
		b.reachIDs[encoded] = len(b.reaches)
		b.reaches = append(b.reaches, encoded)
	}
	b.branches = append(b.branches, n, int(weight), b.reachIDs[encoded])
	return len(b.branches)/branchFields - 1
}

func (b *builder) addWord(word string, owner int) {
	i, ok := b.wordIDs[word]
	if !ok {
		i, b.wordIDs[word] = len(b.words), len(b.words)
		b.words = append(b.words, sharedWord{word: word})
	}
	b.words[i].owners = append(b.words[i].owners, owner)
}

func (b *builder) addProbe(p probe, owners ...int) {
	i := slices.IndexFunc(b.probes, func(shared sharedProbe) bool { return shared.equal(p) })
	if i < 0 {
		i = len(b.probes)
		b.probes = append(b.probes, sharedProbe{probe: p})
	}
	b.probes[i].owners = append(b.probes[i].owners, owners...)
}

func (b *builder) index() Index {
	if len(b.branches) == 0 {
		return ""
	}
	step := b.chooseStep()
	var groups []string
	for rest := b.probes; len(rest) > 0; {
		var group string
		group, rest = fillGroup(rest)
		groups = append(groups, group)
	}
	return Index(pack(buildWordTable(b.words, step), pack(groups...), numbers(b.branches...), pack(b.reaches...), numbers(b.unfiltered...)))
}

// chooseStep lets the word table skip as far as it can. The words that are too short for that
// become probes, so long as they add no more than one group.
func (b *builder) chooseStep() int {
	for step := maxStep; ; step /= 2 {
		tooShort := func(w sharedWord) bool { return len(w.word) < gramLength+step-1 }
		var short []sharedWord
		size := 0
		for _, w := range b.words {
			if tooShort(w) {
				short, size = append(short, w), size+len(w.word)+1
			}
		}
		if size <= groupBits {
			for _, w := range short {
				b.addProbe(probeOf(w.word), w.owners...)
			}
			b.words = slices.DeleteFunc(b.words, tooShort)
			return step
		}
	}
}
