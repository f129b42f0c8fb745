package regex

import "slices"

// needles are the strings that the scan looks for to find one branch of a pattern. Wherever that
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
	// probeBits is how much of a group the probes of one branch should take.
	probeBits = groupBits / 2
	// probePenalty favours a word over a probe that is only a little rarer, since words need no extra pass.
	probePenalty = 1e-4
)

// needlesFor turns prefixes into needles. It fails if a match can begin with anything at all.
func needlesFor(prefixes []prefix) (needles, bool) {
	var n needles
	var rest []prefix
	for _, o := range prefixes {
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
		n.chance += p.chance() + probePenalty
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

// probesFor shortens prefixes until, with those that have become equal merged, they fit.
func probesFor(prefixes []prefix) []probe {
	for length := maxProbeLength; ; length-- {
		var probes []probe
		size := 0
		for _, o := range prefixes {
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

// probeOf finds just what the word table would find of a word.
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
