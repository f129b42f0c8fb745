package claudemd

import (
	"path"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/text"
)

// A section is the text under one heading, up to the next heading of any level.
type section struct {
	headings []string // from the outermost to its own; none before the first heading
	level    int
	lines    []string
	prose    []string // the lines that are not in a code block
	from, to int      // in the file, from 1
	imports  []string
}

func (s *section) body() string { return strings.Trim(strings.Join(s.lines, "\n"), "\n") }

// split cuts Markdown at its headings. Its first line has the number first in the file.
func split(markdown string, first int) []*section {
	current := &section{from: first}
	sections := []*section{current}
	var levels []int // of the current section's headings
	for i, l := range readLines(markdown) {
		switch {
		case l.role == heading:
			depth, _ := slices.BinarySearch(levels, l.level)
			levels = append(levels[:depth], l.level)
			current = &section{headings: append(slices.Clone(current.headings[:depth]), l.text), level: l.level, from: first + i}
			sections = append(sections, current)
		case l.role == underline, l.role == comment && l.text == "":
		default:
			current.add(l, first+i)
		}
	}
	return sections
}

func (s *section) add(l line, number int) {
	if strings.TrimSpace(l.text) == "" {
		l.text = ""
	} else {
		s.to = number
	}
	s.lines = append(s.lines, l.text)
	if l.role != code {
		s.prose, s.imports = append(s.prose, l.text), append(s.imports, importsIn(l.words)...)
	}
}

// names gives a section's title, and the words for its id.
// They leave out the outermost of several headings, which only names the document.
func (s *section) names(file string) (title, name string) {
	if len(s.headings) == 0 {
		return file, path.Base(file)
	}
	own := s.headings[max(len(s.headings)-2, min(len(s.headings)-1, 1)):]
	return text.OneLine(strings.Join(own, ": ")), strings.Join(own, " ")
}

// join makes one text of a file's sections. If the file starts with a heading, that is the title.
func join(sections []*section) (title, body string) {
	var parts []string
	for i, s := range sections {
		if i == 1 && sections[0].body() == "" {
			title = s.headings[0]
		} else if i > 0 {
			parts = append(parts, strings.Repeat("#", s.level)+" "+s.headings[len(s.headings)-1])
		}
		if s.body() != "" {
			parts = append(parts, s.body())
		}
	}
	return title, strings.Join(parts, "\n\n")
}

// importsIn lists the Markdown files that some prose names as @path. Claude Code loads those too.
func importsIn(words string) []string {
	var paths []string
	for _, word := range strings.FieldsFunc(words, func(r rune) bool { return r == '`' || unicode.IsSpace(r) }) {
		if file, marked := strings.CutPrefix(strings.TrimRight(word, ".,;:)。、"), "@"); marked && isMarkdown(file) {
			paths = append(paths, file)
		}
	}
	return paths
}

// onlyImports reports whether a text has nothing of its own to say.
func onlyImports(body string) bool {
	return !slices.ContainsFunc(strings.Fields(body), func(word string) bool {
		return strings.Contains(word, "`") || len(importsIn(word)) == 0 && strings.Trim(word, "-*_") != ""
	})
}

func isMarkdown(file string) bool { return strings.HasSuffix(strings.ToLower(file), ".md") }
