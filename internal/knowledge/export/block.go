package export

import (
	"strings"
	"unicode/utf8"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
)

const (
	markerStart = "<!-- ringi export"
	opening     = markerStart + " "
	notice      = ": edit the item in .ringi/, not this copy -->\n"
	closing     = markerStart + ": end -->"
)

// A file is the exported text for one file. The zero value removes the export.
type file struct{ front, body string }

func (f file) block() string {
	if f.body == "" {
		return ""
	}
	body := escapeMarkers(f.body)
	return f.front + opening + item.DigestOf(f.front+body).Short() + notice + body + closing + "\n"
}

func escapeMarkers(s string) string {
	return strings.ReplaceAll(s, markerStart, "&lt;"+markerStart[1:])
}

// Without removes the export from a text, so that it is not imported again.
// Empty comments take its place, so that the other lines keep their numbers.
func Without(content string) string {
	if from, to, found := locate(content); found && to > from {
		return content[:from] + strings.Repeat("<!-- -->\n", strings.Count(content[from:to], "\n")) + content[to:]
	}
	return content
}

// locate finds the export between its two markers. If the closing marker is missing, to is 0.
func locate(content string) (from, to int, found bool) {
	if from = strings.Index(content, opening); from < 0 {
		return 0, 0, false
	}
	_, after, closed := strings.Cut(content[from:], closing)
	if closed {
		to = len(content) - len(strings.TrimPrefix(strings.TrimPrefix(after, "\r"), "\n"))
	}
	return from, to, true
}

// mergeInto returns a file's content with the export in it. A shared file may have people's own text around the export.
func (f file) mergeInto(name, old string, shared bool) (string, error) {
	block := f.block()
	if strings.Contains(old, "\r\n") {
		block = strings.ReplaceAll(block, "\n", "\r\n")
	}
	from, to, found := locate(old)
	switch {
	case !found && (block == "" || old == ""):
		return old + block, nil
	case !utf8.ValidString(old):
		return "", refusal(name, 0, lang.Msg("it is not UTF-8"), lang.Msg("save it as UTF-8"))
	case !found && shared:
		return old + gapAfter(old) + block, nil
	case !found:
		return "", refusal(name, 0, lang.Msg("ringi did not write it"), lang.Msg("move or rename it"))
	}
	line := text.LineAt(old, from)
	if !shared {
		from = len(old) - len(strings.TrimPrefix(old, text.BOM))
	}
	if to == 0 || !intact(text.Normalize(old[from:to])) || !shared && strings.TrimSpace(old[to:]) != "" {
		return "", refusal(name, line, lang.Msg("someone edited the export"),
			lang.Msg("make the change in .ringi/ and approve it, delete the edited export, and export again"))
	}
	if rest := old[:from] + block + old[to:]; strings.TrimSpace(strings.TrimPrefix(rest, text.BOM)) != "" {
		return rest, nil
	}
	return "", nil
}

func intact(block string) bool {
	front, rest, _ := strings.Cut(block, opening)
	digest, rest, _ := strings.Cut(rest, notice)
	body, _, _ := strings.Cut(rest, closing)
	return item.DigestOf(front+body).Short() == digest
}

// gapAfter returns the line ends needed to leave one blank line after a text.
func gapAfter(old string) string {
	lineEnd, lines := "\n", text.Normalize(old)
	if strings.Contains(old, "\r\n") {
		lineEnd = "\r\n"
	}
	return strings.Repeat(lineEnd, max(0, 2-(len(lines)-len(strings.TrimRight(lines, "\n")))))
}

func refusal(name string, line int, problem, hint lang.Message) error {
	return &lang.FileError{File: name, Line: line, Problem: lang.Msg("%s, so it was left alone", problem), Hint: hint}
}
