package gemini

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf16"
)

// How Gemini CLI looks for lines that are only similar to an edit's old text. It counts in UTF-16.
const (
	shortestSimilar = 10
	mostWork        = 4e8 // the file's lines, times the square of the old text's length
	mostDifference  = 0.1 // as a share of the old text
	spaceWeight     = 0.1 // of a difference in white space
)

// replaceSimilar replaces the runs of lines that are most like the old text. It is false if there is none.
func replaceSimilar(content, old, replacement string) (string, bool) {
	lines, wanted := slices.Collect(strings.Lines(content)), slices.Collect(strings.Lines(old))
	if size := float64(len(units(old))); size < shortestSimilar || float64(len(lines))*size*size > mostWork {
		return "", false
	}
	starts := similarRuns(lines, wanted)
	for _, at := range slices.Backward(starts) {
		added := indented(replacement, indentOf(lines[at]))
		if strings.HasSuffix(lines[at+len(wanted)-1], "\n") {
			added += "\n"
		}
		lines = slices.Replace(lines, at, at+len(wanted), added)
	}
	return strings.Join(lines, ""), len(starts) > 0
}

// similarRuns lists, in order, where the runs start. Of two that overlap, the closer match is kept.
func similarRuns(lines, wanted []string) (starts []int) {
	var candidates []int
	differences, target := map[int]float64{}, blockOf(wanted)
	for at := 0; at+len(wanted) <= len(lines); at++ {
		if difference := blockOf(lines[at : at+len(wanted)]).differenceFrom(target); difference <= mostDifference {
			candidates, differences[at] = append(candidates, at), difference
		}
	}
	slices.SortStableFunc(candidates, func(a, b int) int { return cmp.Compare(differences[a], differences[b]) })
	for _, at := range candidates {
		if !slices.ContainsFunc(starts, func(other int) bool { return max(at-other, other-at) < len(wanted) }) {
			starts = append(starts, at)
		}
	}
	slices.Sort(starts)
	return starts
}

// A block is some lines without the space at their ends, and without any.
type block struct{ spaced, dense []uint16 }

func blockOf(lines []string) block {
	trimmed := make([]string, len(lines))
	for i, line := range lines {
		trimmed[i] = strings.TrimRightFunc(line, unicode.IsSpace)
	}
	joined := strings.Join(trimmed, "\n")
	return block{units(joined), units(strings.Join(strings.Fields(joined), ""))}
}

// differenceFrom is a share of the target's length. It is 1 for a block that is far from it.
func (b block) differenceFrom(target block) float64 {
	size := len(target.spaced)
	if size == 0 || len(b.spaced) > 2*size {
		return 1
	}
	most := int(float64(size)*mostDifference) + 1
	dense := distance(b.dense, target.dense, most)
	if dense > most {
		return 1
	}
	return (float64(dense) + float64(distance(b.spaced, target.spaced, 2*size)-dense)*spaceWeight) / float64(size)
}

// distance is the Levenshtein distance, or some number above most if it is greater than that.
func distance(a, b []uint16, most int) int {
	row := make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := range a {
		diagonal := row[0]
		row[0] = i + 1
		for j := range b {
			if a[i] != b[j] {
				diagonal++
			}
			diagonal, row[j+1] = row[j+1], min(diagonal, row[j]+1, row[j+1]+1)
		}
		if slices.Min(row) > most {
			return most + 1
		}
	}
	return row[len(b)]
}

func units(s string) []uint16 { return utf16.Encode([]rune(s)) }
