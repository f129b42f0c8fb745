package claudemd

import (
	"slices"
	"strings"
)

// A section is the text under one heading, up to the next heading of any level.
type section struct {
	headings []string // from the outermost to its own; none before the first heading
	level    int
	lines    []string
	from, to int // in the file, from 1
	imports  []string
}

func (s section) body() string { return strings.Trim(strings.Join(s.lines, "\n"), "\n") }

// splitter reads as much Markdown as tells a heading from a line of code or of a comment.
type splitter struct {
	sections  []section
	levels    []int // of the last section's headings
	fence     string
	inComment bool
}

// split cuts Markdown at its headings. Its first line is line `first` of the file.
func split(markdown string, first int) []section {
	s := splitter{sections: []section{{from: first}}}
	lines := strings.Split(markdown, "\n")
	for i := 0; i < len(lines); i++ {
		line, next := lines[i], ""
		if i+1 < len(lines) {
			next = lines[i+1]
		}
		if s.inCode(line) {
			s.keep(line, first+i)
			continue
		}
		line, visible := s.withoutComment(line)
		if level, title := hashHeading(line); level > 0 {
			s.open(level, title, first+i)
		} else if level := underline(next); level > 0 && s.standsAlone(line) {
			s.open(level, strings.TrimSpace(line), first+i)
			i++
		} else if visible {
			s.keep(line, first+i)
			s.last().imports = append(s.last().imports, importsIn(line)...)
		}
	}
	return s.sections
}

func (s *splitter) last() *section { return &s.sections[len(s.sections)-1] }

func (s *splitter) keep(line string, number int) {
	if strings.TrimSpace(line) == "" {
		line = ""
	} else {
		s.last().to = number
	}
	s.last().lines = append(s.last().lines, line)
}

func (s *splitter) open(level int, title string, number int) {
	depth, _ := slices.BinarySearch(s.levels, level)
	s.levels = append(s.levels[:depth], level)
	s.sections = append(s.sections, section{headings: append(slices.Clone(s.last().headings[:depth]), title), level: level, from: number})
}

// inCode reports whether a line belongs to a fenced block, its fences included.
func (s *splitter) inCode(line string) bool {
	line = strings.TrimSpace(line)
	if s.fence != "" {
		if strings.HasPrefix(line, s.fence) && strings.Trim(line, s.fence[:1]) == "" {
			s.fence = ""
		}
		return true
	}
	if s.inComment || !strings.HasPrefix(line, "```") && !strings.HasPrefix(line, "~~~") {
		return false
	}
	info := strings.TrimLeft(line, line[:1])
	if !strings.Contains(info, "`") {
		s.fence = line[:len(line)-len(info)]
	}
	return s.fence != ""
}

// withoutComment drops an HTML comment that starts a line: it is a note for people, and no instruction.
func (s *splitter) withoutComment(line string) (rest string, visible bool) {
	if !s.inComment && !strings.HasPrefix(strings.TrimSpace(line), "<!--") {
		return line, true
	}
	_, rest, closed := strings.Cut(line, "-->")
	s.inComment = !closed
	return strings.TrimSpace(rest), strings.TrimSpace(rest) != ""
}

// standsAlone reports whether a line could be a heading of the underlined kind, and is not a list's or a paragraph's end.
func (s *splitter) standsAlone(line string) bool {
	before := s.last().lines
	return strings.TrimSpace(line) != "" && !strings.ContainsAny(line[:1], "-*+>| \t") && (len(before) == 0 || before[len(before)-1] == "")
}

func hashHeading(line string) (level int, title string) {
	unindented := strings.TrimLeft(line, " ")
	rest := strings.TrimLeft(unindented, "#")
	level, title = len(unindented)-len(rest), strings.TrimSpace(rest)
	if level > 6 || len(line)-len(unindented) > 3 || title == "" || strings.HasPrefix(rest, title) {
		return 0, ""
	}
	if open := strings.TrimRight(title, "#"); strings.HasSuffix(open, " ") {
		title = strings.TrimSpace(open)
	}
	return level, title
}

func underline(line string) (level int) {
	switch line = strings.TrimSpace(line); {
	case len(line) < 3:
		return 0
	case strings.Trim(line, "=") == "":
		return 1
	case strings.Trim(line, "-") == "":
		return 2
	}
	return 0
}

// importsIn lists the Markdown files that a line names as @path, which Claude Code loads with it.
func importsIn(line string) []string {
	var paths []string
	for i, part := range strings.Split(line, "`") {
		for word := range strings.FieldsSeq(part) {
			path, marked := strings.CutPrefix(strings.TrimRight(word, ".,;:)。、"), "@")
			if i%2 == 0 && marked && isMarkdown(path) {
				paths = append(paths, path)
			}
		}
	}
	return paths
}

func isMarkdown(path string) bool { return strings.HasSuffix(strings.ToLower(path), ".md") }
