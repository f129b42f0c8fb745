package regex

import (
	"regexp/syntax"
	"slices"
)

// A plan says where a pattern can match. Every match is found through one of its branches.
type plan struct {
	branches []branch // none when the whole text must be searched
	weight   Work     // of searching one byte
}

// A branch is one alternative of a pattern. Its pivot is the point in it at which one of its needles starts.
type branch struct {
	needles
	reach
}

const (
	// maxUsefulChance is the chance of a hit at which searching the whole text is as quick.
	maxUsefulChance = 0.05
	// rare is the chance below which better needles are not worth looking for.
	rare = 1e-5
	// maxSplits bounds the alternatives that are planned separately, which could grow exponentially.
	maxSplits = 256
)

func planFor(expr string) (plan, error) {
	re, err := syntax.Parse(expr, syntax.Perl&^syntax.OneLine)
	if err != nil {
		return plan{}, err
	}
	re = re.Simplify()
	p := plan{weight: 1 + Work(liveInstructions(re)/instructionsPerUnit)}
	splits := maxSplits
	if branches, chance := branchesOf(flatten(re), &splits); chance < maxUsefulChance {
		p.branches = branches
	}
	return p, nil
}

// liveInstructions guesses how many instructions of a regexp can be live at once.
func liveInstructions(re *syntax.Regexp) int {
	sum := 1
	for _, sub := range re.Sub {
		if re.Op == syntax.OpAlternate {
			sum = max(sum, liveInstructions(sub)+len(re.Sub))
		} else {
			sum += liveInstructions(sub)
		}
	}
	return sum
}

// flatten lists the parts that every match of re is made of, in order.
func flatten(re *syntax.Regexp) []*syntax.Regexp {
	switch re.Op {
	case syntax.OpConcat, syntax.OpCapture:
		var sequence []*syntax.Regexp
		for _, sub := range re.Sub {
			sequence = append(sequence, flatten(sub)...)
		}
		return sequence
	case syntax.OpPlus:
		return append(flatten(re.Sub[0]), &syntax.Regexp{Op: syntax.OpStar, Sub: re.Sub})
	case syntax.OpEmptyMatch, syntax.OpBeginLine, syntax.OpEndLine, syntax.OpBeginText, syntax.OpEndText,
		syntax.OpWordBoundary, syntax.OpNoWordBoundary:
		return nil
	}
	return []*syntax.Regexp{re}
}

// branchesOf finds the branches of a sequence that are least likely to be hit, and that chance.
func branchesOf(sequence []*syntax.Regexp, splits *int) ([]branch, float64) {
	best, least := bestPivot(sequence)
	if len(sequence) == 1 && sequence[0].Op == syntax.OpAlternate && *splits >= len(sequence[0].Sub) {
		least = 1 // planned separately, each alternative has a shorter reach
	}
	for i, re := range sequence {
		if least < rare || re.Op != syntax.OpAlternate || *splits < len(re.Sub) {
			continue
		}
		*splits -= len(re.Sub)
		var split []branch
		total := 0.0
		for _, alternative := range re.Sub {
			branches, chance := branchesOf(slices.Concat(sequence[:i], flatten(alternative), sequence[i+1:]), splits)
			if split, total = append(split, branches...), total+chance; total >= least {
				break
			}
		}
		if total < least {
			best, least = split, total
		}
	}
	return best, least
}

func bestPivot(sequence []*syntax.Regexp) ([]branch, float64) {
	best, pivot := needles{chance: 1}, -1
	for i, re := range sequence {
		if i > 0 && re == sequence[i-1] {
			continue // the middle of x{n} is no better than its start
		}
		if n, ok := needlesFor(prefixesOf(sequence[i:])); ok && n.chance < best.chance {
			best, pivot = n, i
		}
	}
	if pivot < 0 {
		return nil, 1
	}
	left := spansOf(sequence[:pivot])
	slices.Reverse(left)
	return []branch{{best, reach{left, spansOf(sequence[pivot:]), shortest(sequence)}}}, best.chance
}

// Slow reports whether a pattern gives the scan nothing rare to look for, so that it must be run
// over all or much of every text.
func Slow(expr string) bool {
	const frequent, heavy = 0.02, 16
	p, err := planFor(expr)
	chance := 0.0
	for _, b := range p.branches {
		chance += b.chance
	}
	return err == nil && (len(p.branches) == 0 || chance*float64(1+p.weight/heavy) > frequent)
}
