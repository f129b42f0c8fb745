package instructions

import (
	"path"
	"slices"
	"strings"
	"unicode"
)

// A Section is the text under one heading, up to the next heading of any level.
type Section struct {
	Headings []string // from the outermost to its own; none before the first heading
	Level    int
	lines    []line
	Prose    []string // the lines that are not in a code block
	From, To int      // in the file, from 1
	imports  []string

	underlined bool // its heading is, and has no #
}

// Body is the text below the heading, without comments.
func (s *Section) Body() string {
	lines := make([]string, len(s.lines))
	for i, l := range s.lines {
		lines[i] = l.text
	}
	return strings.Trim(strings.Join(lines, "\n"), "\n")
}

// split cuts Markdown at its headings. Its first line has the number first in the file.
func split(markdown string, first int) []*Section {
	current := &Section{From: first}
	sections := []*Section{current}
	var levels []int // of the current section's headings
	for i, l := range readLines(markdown) {
		switch {
		case l.role == heading:
			depth, _ := slices.BinarySearch(levels, l.level)
			levels = append(levels[:depth], l.level)
			current = &Section{Headings: append(slices.Clone(current.Headings[:depth]), l.text), Level: l.level, From: first + i}
			sections = append(sections, current)
		case l.role == underline:
			current.underlined = true
		case l.role == comment && l.text == "":
		default:
			current.add(l, first+i)
		}
	}
	return sections
}

func (s *Section) add(l line, number int) {
	if strings.TrimSpace(l.text) == "" {
		l.text = ""
	} else {
		s.To = number
	}
	l.number = number
	s.lines = append(s.lines, l)
	if l.role != code {
		s.Prose, s.imports = append(s.Prose, l.text), append(s.imports, importsIn(l.words)...)
	}
}

// importsIn lists the Markdown and text files that some prose names as @path. Claude Code loads those too.
func importsIn(words string) []string {
	var paths []string
	for _, word := range strings.FieldsFunc(words, func(r rune) bool { return r == '`' || unicode.IsSpace(r) }) {
		word, _, _ = strings.Cut(strings.TrimRight(word, ".,;:)。、"), "#")
		if file, marked := strings.CutPrefix(word, "@"); marked && (isMarkdown(file) || path.Ext(file) == ".txt") {
			paths = append(paths, file)
		}
	}
	return paths
}

// OnlyImports reports whether a text has nothing of its own to say.
func OnlyImports(body string) bool {
	return !slices.ContainsFunc(strings.Fields(body), func(word string) bool {
		return strings.Contains(word, "`") || len(importsIn(word)) == 0 && strings.Trim(word, "-*_") != ""
	})
}

func isMarkdown(file string) bool {
	return slices.Contains([]string{".md", ".mdc", ".mdx", ".markdown"}, strings.ToLower(path.Ext(file)))
}
