package regex

import (
	"regexp/syntax"
	"unicode/utf8"
)

// A reach bounds how far a match extends on each side of its pivot.
type reach struct {
	left, right []span // outwards from the pivot
	shortest    int
}

// A span is a run of at most so many bytes from a set. Following each span of a reach as far as it goes ends at or
// beyond the end of any match.
type span struct {
	over byteSet
	most int
}

const unbounded = 1 << 29

// spansOf has one span for each part of a sequence, or for each run of like parts.
func spansOf(sequence []*syntax.Regexp) []span {
	var spans []span
	for _, re := range sequence {
		for _, next := range spansOfPart(re) {
			if last := len(spans) - 1; last >= 0 && spans[last].over == next.over {
				spans[last].most = min(spans[last].most+next.most, unbounded)
			} else {
				spans = append(spans, next)
			}
		}
	}
	return spans
}

// spansOfPart puts unbounded alternatives one after another, which is sound since a span may be
// empty. As one span, (.*x|\n) would reach over any number of lines.
func spansOfPart(re *syntax.Regexp) []span {
	const maxSpans = 32
	whole := spanOf(re)
	if whole.most < unbounded || re.Op != syntax.OpAlternate && re.Op != syntax.OpQuest {
		return []span{whole}
	}
	var parts []*syntax.Regexp
	for _, sub := range re.Sub {
		parts = append(parts, flatten(sub)...)
	}
	if spans := spansOf(parts); len(spans) <= maxSpans {
		return spans
	}
	return []span{whole}
}

func spanOf(re *syntax.Regexp) span {
	var s span
	switch re.Op {
	case syntax.OpLiteral:
		for _, r := range re.Rune {
			s.addRune(spellings(r, re.Flags))
		}
	case syntax.OpCharClass, syntax.OpAnyChar, syntax.OpAnyCharNotNL:
		s.addRune(rangesOf(re))
	}
	for _, sub := range re.Sub {
		inner := spanOf(sub)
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

// addRune lengthens the span by one rune out of some ranges.
func (s *span) addRune(ranges []rune) {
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
