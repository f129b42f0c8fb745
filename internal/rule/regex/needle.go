package regex

import "slices"

// Needles are what the scan looks for on behalf of one branch of a pattern: wherever that
// branch matches, one of them starts at its pivot.
type needles struct {
	words  []string // case-folded, and at least gramLength long
	probes []probe  // for what is too short or too varied to be a word, such as four digits
	chance float64  // of a hit at any one byte
}

// A probe lists the bytes that may stand at each of a few positions.
type probe []byteSet

const (
	maxProbeLength = 8
	// probeBits is how much of a bank the probes of one branch should take.
	probeBits = bankBits / 2
	// probeHandicap makes a word win over a probe that is hardly rarer, since words cost no bank.
	probeHandicap = 1e-4
)

// needlesFor turns openings into needles. It fails if a match can begin with anything at all.
func needlesFor(openings []opening) (needles, bool) {
	var n needles
	var rest []opening
	for _, o := range openings {
		switch word := leadingWord(o.sets); {
		case len(o.sets) == 0:
			return needles{}, false
		case len(word) < gramLength:
			rest = append(rest, o)
		case !slices.Contains(n.words, word):
			n.words = append(n.words, word)
			n.chance += probe(o.sets[:len(word)]).chance()
		}
	}
	n.probes = probesFor(rest)
	for _, p := range n.probes {
		n.chance += p.chance() + probeHandicap
	}
	return n, true
}

func leadingWord(sets []byteSet) string {
	var word []byte
	for _, set := range sets {
		b, ok := set.folded()
		if !ok {
			break
		}
		word = append(word, b)
	}
	return string(word)
}

// probesFor shortens openings until, with those that have become equal merged, they fit.
func probesFor(openings []opening) []probe {
	for length := maxProbeLength; ; length-- {
		var probes []probe
		size := 0
		for _, o := range openings {
			if p := probe(o.sets[:min(length, len(o.sets))]); !slices.ContainsFunc(probes, p.equal) {
				probes = append(probes, p)
				size += len(p) + 1
			}
		}
		if size <= probeBits || length < gramLength {
			return probes
		}
	}
}

// probeOf finds just what a lexicon would find of a word.
func probeOf(word string) probe {
	p := make(probe, len(word))
	for i, b := range []byte(word) {
		p[i].add(b, b)
		p[i].add(b&^caseBit, b&^caseBit)
	}
	return p
}

func (p probe) equal(other probe) bool { return slices.Equal(p, other) }

func (p probe) chance() float64 {
	chance := 1.0
	for i := range p {
		if i > 0 && p[i] == p[i-1] && p[i].has(' ') {
			continue // one space makes the next likely: indentation
		}
		chance *= p[i].chance()
	}
	return chance
}
