package web

import (
	"slices"
	"strings"

	"github.com/aymanbagabas/go-udiff"
)

// A line is one row of a text or a diff. Marked, between Head and Tail, is the part of it that changed.
type line struct {
	Change             change
	Number             int // in the text that is shown; 0 for a line that it lacks
	Head, Marked, Tail string
}

type change string

const (
	kept    change = "kept"
	added   change = "added"
	removed change = "removed"
	skipped change = "skipped" // stands for unchanged lines that are left out
)

func linesOf(content string, first int) (lines []line) {
	for text := range strings.Lines(content) {
		lines = append(lines, line{Change: kept, Number: first + len(lines), Head: strings.TrimSuffix(text, "\n")})
	}
	return lines
}

// diffOf is the changed lines, with some around them.
func diffOf(before, after string) (lines []line, err error) {
	const around = 5
	diff, err := udiff.ToUnifiedDiff("", "", before, udiff.Lines(before, after), around)
	next := 1
	for _, hunk := range diff.Hunks {
		if hunk.ToLine > next {
			lines, next = append(lines, line{Change: skipped}), hunk.ToLine
		}
		for _, l := range hunk.Lines {
			row := line{Change: removed, Head: strings.TrimSuffix(l.Content, "\n")}
			if l.Kind != udiff.Delete {
				row.Change, row.Number = kept, next
				next++
			}
			if l.Kind == udiff.Insert {
				row.Change = added
			}
			lines = append(lines, row)
		}
	}
	if next <= len(linesOf(after, 1)) {
		lines = append(lines, line{Change: skipped})
	}
	markRewrites(lines)
	return lines, err
}

// markRewrites highlights the changed words wherever some removed lines are followed by as many added lines.
func markRewrites(lines []line) {
	run := func(from int, c change) (n int) {
		for from+n < len(lines) && lines[from+n].Change == c {
			n++
		}
		return n
	}
	for i := 0; i < len(lines); i++ {
		n := run(i, removed)
		if run(i+n, added) == n {
			for j := range n {
				mark(&lines[i+j], &lines[i+n+j])
			}
		}
		i += n
	}
}

// mark highlights the part of two lines that lies between their common prefix and their common suffix.
func mark(before, after *line) {
	a, b := []rune(before.Head), []rune(after.Head)
	head := shared(a, b)
	tail := shared(reversed(a[head:]), reversed(b[head:]))
	for l, runes := range map[*line][]rune{before: a, after: b} {
		end := len(runes) - tail
		l.Head, l.Marked, l.Tail = string(runes[:head]), string(runes[head:end]), string(runes[end:])
	}
}

// shared returns the length of the common prefix, shortened so that it does not end inside a Latin word.
func shared(a, b []rune) (n int) {
	for n < min(len(a), len(b)) && a[n] == b[n] {
		n++
	}
	for n > 0 && inWord(a, n-1) && (inWord(a, n) || inWord(b, n)) {
		n--
	}
	return n
}

func inWord(runes []rune, i int) bool {
	return i < len(runes) && ('a' <= runes[i]|0x20 && runes[i]|0x20 <= 'z' || '0' <= runes[i] && runes[i] <= '9')
}

func reversed(runes []rune) []rune {
	runes = slices.Clone(runes)
	slices.Reverse(runes)
	return runes
}
