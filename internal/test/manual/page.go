package manual

import (
	"regexp"
	"slices"
	"strings"
)

// A Place is how a page holds some code.
type Place uint8

// The places.
const (
	Prose      Place = iota // a code span, which may have placeholders
	Shell                   // a line to type, in an sh or console block
	OtherBlock              // a line of output, of a synopsis or of a file
	Unlabelled              // the start of a block that does not say which it is
)

// A Snippet is some code on a page.
type Snippet struct {
	Line  int
	Place Place
	Text  string
}

var (
	fence    = regexp.MustCompile("^\\s*(```+|~~~+)\\s*(\\S*)")
	codeSpan = regexp.MustCompile("`([^`]+)`")
)

// Snippets lists the code on a Markdown page.
func Snippets(page string) []Snippet {
	var found []Snippet
	lines := strings.Split(page, "\n")
	for at := 0; at < len(lines); {
		end := at + 1
		if open := fence.FindStringSubmatch(lines[at]); open != nil {
			for end < len(lines) && !strings.HasPrefix(strings.TrimSpace(lines[end]), open[1]) {
				end++
			}
			found = append(found, block(at+1, open[2], lines[at+1:end])...)
			at = end + 1
			continue
		}
		for end < len(lines) && lines[end] != "" && !fence.MatchString(lines[end]) {
			end++
		}
		found = append(found, paragraph(at+1, strings.Join(lines[at:end], "\n"))...)
		at = end
	}
	return found
}

// paragraph finds the code spans, which may run over a line's end.
func paragraph(first int, text string) (found []Snippet) {
	for _, span := range codeSpan.FindAllStringSubmatchIndex(text, -1) {
		code := strings.NewReplacer("\n", " ", `\|`, "|").Replace(text[span[2]:span[3]])
		found = append(found, Snippet{first + strings.Count(text[:span[0]], "\n"), Prose, code})
	}
	return found
}

func block(fenceLine int, language string, lines []string) (found []Snippet) {
	if language == "" {
		return []Snippet{{fenceLine, Unlabelled, ""}}
	}
	script := slices.Contains([]string{"sh", "bash", "shell", "zsh", "fish", "powershell"}, language)
	for i, line := range lines {
		text, prompted := strings.CutPrefix(strings.TrimSpace(line), "$ ")
		switch last := len(found) - 1; {
		case last >= 0 && found[last].Place == Shell && unfinished(found[last].Text):
			found[last].Text += "\n" + line
		case text == "" || script && strings.HasPrefix(text, "#"):
		case script || prompted:
			found = append(found, Snippet{fenceLine + 1 + i, Shell, text})
		default:
			found = append(found, Snippet{fenceLine + 1 + i, OtherBlock, text})
		}
	}
	return found
}

// unfinished reports whether a shell would wait for another line.
func unfinished(text string) bool {
	_, err := Parse(text)
	return err != nil || strings.HasSuffix(text, `\`)
}
