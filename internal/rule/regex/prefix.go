package regex

import (
	"regexp/syntax"
	"slices"
	"unicode"
	"unicode/utf8"
)

// A prefix is one way in which a match can begin: the bytes that may stand at each position.
type prefix struct {
	sets []byteSet
	cut  bool // what follows is unknown
}

// Bounds on the analysis. Past them a prefix is cut, which only makes it less selective.
const (
	maxPrefixes     = 32
	maxPrefixLength = 64
)

// prefixesOf lists prefixes such that every match of the sequence begins with one of them.
func prefixesOf(sequence []*syntax.Regexp) []prefix {
	all := []prefix{{}}
	for _, re := range sequence {
		if !slices.ContainsFunc(all, func(o prefix) bool { return !o.cut }) {
			break
		}
		if re.Op == syntax.OpLiteral {
			for _, r := range re.Rune {
				all = extend(all, encodings(spellings(r, re.Flags)))
			}
		} else {
			all = extend(all, prefixesOfNode(re))
		}
	}
	return all
}

// prefixesOfNode is prefixesOf for one node that is not a literal.
func prefixesOfNode(re *syntax.Regexp) []prefix {
	switch re.Op {
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		return encodings(rangesOf(re))
	case syntax.OpConcat, syntax.OpCapture:
		return prefixesOf(re.Sub)
	case syntax.OpQuest:
		return append(prefixesOf(re.Sub), prefix{})
	case syntax.OpStar:
		return append(cutAll(prefixesOf(re.Sub)), prefix{})
	case syntax.OpPlus:
		return cutAll(prefixesOf(re.Sub))
	case syntax.OpAlternate:
		var all []prefix
		for i := range re.Sub {
			all = append(all, prefixesOf(re.Sub[i:i+1])...)
		}
		return all
	}
	return []prefix{{}} // an assertion takes no bytes
}

// extend appends each of next to each prefix that is not cut. It may modify all.
func extend(all, next []prefix) []prefix {
	if len(all)*len(next) > maxPrefixes {
		return cutAll(all)
	}
	longer := make([]prefix, 0, len(all)*len(next))
	for _, o := range all {
		if o.cut {
			longer = append(longer, o)
			continue
		}
		if len(next) > 1 {
			o.sets = slices.Clip(o.sets) // each continuation needs its own copy
		}
		for _, n := range next {
			sets := append(o.sets, n.sets...) //nolint:gocritic // a single continuation may reuse the array
			longer = append(longer, prefix{sets, n.cut || len(sets) >= maxPrefixLength})
		}
	}
	return longer
}

func cutAll(all []prefix) []prefix {
	for i := range all {
		all[i].cut = true
	}
	return all
}

// spellings lists, as ranges, the runes that one rune of a literal matches.
func spellings(r rune, flags syntax.Flags) []rune {
	ranges := []rune{r, r}
	if flags&syntax.FoldCase != 0 {
		for other := unicode.SimpleFold(r); other != r; other = unicode.SimpleFold(other) {
			ranges = append(ranges, other, other)
		}
	}
	return ranges
}

// rangesOf lists the ranges of runes that a class or a dot matches.
func rangesOf(re *syntax.Regexp) []rune {
	switch re.Op {
	case syntax.OpAnyChar:
		return []rune{0, unicode.MaxRune}
	case syntax.OpAnyCharNotNL:
		return []rune{0, '\n' - 1, '\n' + 1, unicode.MaxRune}
	}
	return re.Rune
}

// encodings covers the UTF-8 of some ranges of runes, with one prefix for each length.
func encodings(ranges []rune) []prefix {
	var byLength [utf8.UTFMax][]byteSet
	firstOfLength := [...]rune{0, 0x80, 0x800, 0x10000, unicode.MaxRune + 1}
	anyByte := false
	for pair := range slices.Chunk(ranges, 2) {
		// A byte that is not UTF-8 reads as U+FFFD, and a surrogate is written as one.
		anyByte = anyByte || pair[0] <= utf8.RuneError && utf8.RuneError <= pair[1] ||
			!utf8.ValidRune(pair[0]) || !utf8.ValidRune(pair[1])
		for i := range byLength {
			if lo, hi := max(pair[0], firstOfLength[i]), min(pair[1], firstOfLength[i+1]-1); lo <= hi {
				byLength[i] = cover(byLength[i], i+1, lo, hi)
			}
		}
	}
	if anyByte {
		var first byteSet
		if byLength[0] != nil {
			first = byLength[0][0]
		}
		first.add(utf8.RuneSelf, 0xFF)
		return []prefix{{[]byteSet{first}, true}}
	}
	var all []prefix
	for _, sets := range byLength {
		if sets != nil {
			all = append(all, prefix{sets: sets})
		}
	}
	return all
}

// cover adds to sets the bytes of the runes from lo to hi, which all have the given length.
func cover(sets []byteSet, length int, lo, hi rune) []byteSet {
	if sets == nil {
		sets = make([]byteSet, length)
	}
	from, to := string(lo), string(hi)
	for i := range sets {
		if from[:i] == to[:i] {
			sets[i].add(from[i], to[i])
		} else {
			sets[i].add(0x80, 0xBF)
		}
	}
	return sets
}
