package patch

import (
	"slices"
	"strings"
)

// apply gives the text of the file after the patch. Both texts have LF line ends.
// What a hunk adds goes to the end of the file if the hunk has no context, or if that is not found.
func (f *section) apply(before string) string {
	var source []string
	if before != "" {
		source = strings.Split(strings.TrimSuffix(before, "\n"), "\n")
	}
	var out, appended []string
	search := finder{lines: source}
	copied, from := 0, 0
	for _, h := range f.hunks {
		if h.after != "" {
			from = max(from, search.find([]string{h.after}, from, false)+1)
		}
		lines, at := search.place(h, from)
		if at < copied {
			appended = append(appended, side(h.lines, "+")...)
			continue
		}
		out = append(out, source[copied:at]...)
		replaces := false // the lines being added take the place of others
		for _, line := range lines {
			switch {
			case line[0] == '-':
				at, replaces = at+1, true
			case line[0] == ' ':
				out, at, replaces = append(out, source[at]), at+1, false // as the file spells it
			case at == len(source) && !replaces:
				appended = append(appended, line[1:])
			default:
				out = append(out, line[1:])
			}
		}
		copied, from = at, at
	}
	if out = slices.Concat(out, source[copied:], appended); len(out) == 0 {
		return ""
	}
	return strings.Join(out, "\n") + "\n"
}

// side lists the texts of the lines that start with one of the marks.
func side(lines []string, marks string) []string {
	var texts []string
	for _, line := range lines {
		if strings.IndexByte(marks, line[0]) >= 0 {
			texts = append(texts, line[1:])
		}
	}
	return texts
}

// A finder looks for runs of lines in a file.
type finder struct {
	lines  []string
	folded [folds][]string // the lines as each fold gives them, once that is needed
}

// place finds where a hunk starts, or gives -1. It also returns the lines of the hunk that apply there.
func (s *finder) place(h hunk, from int) (lines []string, at int) {
	old := side(h.lines, " -")
	if len(old) == 0 {
		return nil, -1
	}
	if at = s.find(old, from, h.atEnd); at >= 0 || old[len(old)-1] != "" {
		return h.lines, at
	}
	// An empty last line may stand for the end of the line before it.
	lines = withoutEmptyEnd(h.lines)
	return lines, s.find(side(lines, " -"), from, h.atEnd)
}

// withoutEmptyEnd drops the last old line of a hunk, and its last new line if that is empty too.
func withoutEmptyEnd(lines []string) []string {
	lines = slices.Clone(lines)
	for _, mark := range []byte("-+") {
		for i, line := range slices.Backward(lines) {
			if line[0] != ' ' && line[0] != mark {
				continue
			}
			if line == string(mark) {
				lines = slices.Delete(lines, i, i+1)
			} else if line == " " {
				lines[i] = strings.Trim("+-", string(mark)) // it is left on the other side
			}
			break
		}
	}
	return lines
}

// find gives the first place, at or after from, that has the wanted lines by the strictest fold, or -1.
func (s *finder) find(wanted []string, from int, atEnd bool) int {
	last := len(s.lines) - len(wanted)
	if atEnd && len(wanted) > 0 {
		from = max(from, last)
	}
	for level := range folds {
		if s.folded[level] == nil {
			s.folded[level] = foldAll(s.lines, level)
		}
		run := foldAll(wanted, level)
		for at := from; at <= last; at++ {
			if slices.Equal(s.folded[level][at:at+len(run)], run) {
				return at
			}
		}
	}
	return -1
}

// folds is how many ways there are to compare lines: exactly, without trailing
// space, without surrounding space, and with plain punctuation as well.
const folds = 4

func foldAll(lines []string, level int) []string {
	if level == 0 {
		return lines
	}
	folded := make([]string, len(lines))
	for i, line := range lines {
		switch level {
		case 1:
			folded[i] = trimEnd(line)
		case 2:
			folded[i] = strings.TrimSpace(line)
		default:
			folded[i] = strings.Map(plain, strings.TrimSpace(line))
		}
	}
	return folded
}

func plain(r rune) rune {
	switch {
	case '\u2010' <= r && r <= '\u2015' || r == '\u2212':
		return '-'
	case '\u2018' <= r && r <= '\u201b':
		return '\''
	case '\u201c' <= r && r <= '\u201f':
		return '"'
	case '\u2002' <= r && r <= '\u200a' || strings.ContainsRune("\u00a0\u202f\u205f\u3000", r):
		return ' '
	}
	return r
}
