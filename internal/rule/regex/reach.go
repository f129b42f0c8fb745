package regex

import (
	"regexp/syntax"
	"unicode/utf8"
)

// A reach bounds how far a match extends on each side of its pivot.
type reach struct {
	left, right []stride // outwards from the pivot
	shortest    int
}

// A stride is up to so many bytes out of a set. Taking each stride as far as it goes
// ends at or beyond the end of any match.
type stride struct {
	over byteSet
	most int
}

const unbounded = 1 << 29

// stridesOf has one stride for each part of a sequence, or for each run of like parts.
func stridesOf(sequence []*syntax.Regexp) []stride {
	var strides []stride
	for _, re := range sequence {
		for _, next := range stridesOfPart(re) {
			if last := len(strides) - 1; last >= 0 && strides[last].over == next.over {
				strides[last].most = min(strides[last].most+next.most, unbounded)
			} else {
				strides = append(strides, next)
			}
		}
	}
	return strides
}

// stridesOfPart puts unbounded alternatives one after another, which is sound since a stride may be
// empty. As one stride, (.*x|\n) would reach over any number of lines.
func stridesOfPart(re *syntax.Regexp) []stride {
	const maxStrides = 32
	whole := strideOf(re)
	if whole.most < unbounded || re.Op != syntax.OpAlternate && re.Op != syntax.OpQuest {
		return []stride{whole}
	}
	var parts []*syntax.Regexp
	for _, sub := range re.Sub {
		parts = append(parts, flatten(sub)...)
	}
	if strides := stridesOf(parts); len(strides) <= maxStrides {
		return strides
	}
	return []stride{whole}
}

func strideOf(re *syntax.Regexp) stride {
	var s stride
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			s.addRune(spellings(r, re.Flags))
		}
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.addRune(rangesOf(re))
	}
	for _, sub := range re.Sub {
		inner := strideOf(sub)
		s.over.join(inner.over)
		switch re.Op {
		case syntax.OpStar, syntax.OpPlus:
			s.most = unbounded
		case syntax.OpAlternate:
			s.most = max(s.most, inner.most)
		default:
			s.most = min(s.most+inner.most, unbounded)
		}
	}
	return s
}

// addRune lengthens the stride by one rune out of some ranges.
func (s *stride) addRune(ranges []rune) {
	longest := 0
	for _, o := range encodings(ranges) {
		for _, set := range o.sets {
			s.over.join(set)
		}
		if longest = max(longest, len(o.sets)); o.cut {
			longest = utf8.UTFMax
		}
	}
	s.most += longest
}

// shortest is a length in bytes that no match of the sequence falls below.
func shortest(sequence []*syntax.Regexp) int {
	sum := 0
	for _, re := range sequence {
		switch re.Op {
		case syntax.OpLiteral:
			sum += len(re.Rune)
		case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
			sum++
		case syntax.OpAlternate:
			least := unbounded
			for _, sub := range re.Sub {
				least = min(least, shortest(flatten(sub)))
			}
			sum += least
		}
	}
	return sum
}
