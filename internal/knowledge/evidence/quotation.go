package evidence

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/project"
)

// Wording reduces Markdown to what it says: one line for each paragraph or list item, without marks or comments.
// So it is the same after the text was wrapped, indented or numbered anew.
func Wording(markdown string) string {
	var blocks []string
	continues := false
	for rest := markdown; rest != ""; {
		if inside, opens := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "<!--"); opens {
			_, rest, _ = strings.Cut(inside, "-->")
			continues = false
			continue
		}
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		words, listed := CutListMark(line)
		words = strings.Join(strings.Fields(words), " ")
		alone := StandsAlone(line)
		switch {
		case words == "":
		case continues && !listed && !alone:
			blocks = append(blocks, " ", words)
		default:
			blocks = append(blocks, "\n", words)
		}
		continues = words != "" && !alone
	}
	return strings.TrimPrefix(strings.Join(blocks, ""), "\n")
}

// CutListMark removes the bullet or the number with which a list item starts.
func CutListMark(line string) (words string, found bool) {
	line = strings.TrimSpace(line)
	marks, rest := []string{"- ", "* ", "+ ", "-\t", "*\t", "・"}, strings.TrimLeft(line, "0123456789")
	if rest != line {
		marks = []string{". ", ") "}
	}
	for _, mark := range marks {
		if words, found = strings.CutPrefix(rest, mark); found {
			return words, true
		}
	}
	return line, false
}

// StandsAlone reports whether a line is never part of a paragraph: a heading, a table's row, a fence or a divider.
func StandsAlone(line string) bool {
	line = strings.TrimSpace(line)
	return IsDivider(line) || slices.ContainsFunc([]string{"#", "|", "```", "~~~"}, func(mark string) bool { return strings.HasPrefix(line, mark) })
}

// IsDivider reports whether a line only separates others, as a row of dashes or a lone tag such as <rules> does.
func IsDivider(line string) bool {
	line = strings.TrimSpace(line)
	return strings.Trim(line, "-=*_|: ") == "" || line[0] == '<' && strings.IndexAny(line, " >") == len(line)-1
}

// Quotes reports whether a text stands in some Markdown, as whole paragraphs or list items.
func Quotes(markdown, quotation string) bool { return holds(Wording(markdown), quotation) }

func holds(wording, quotation string) bool {
	quoted := Wording(quotation)
	return quoted != "" && strings.Contains("\n"+wording+"\n", "\n"+quoted+"\n")
}

// Sources finds quotations in the files of one worktree. It reads each file once.
type Sources struct {
	project  project.Project
	own      func(content string) string
	wordings map[string]string
}

// SourcesIn returns the sources of a worktree. If own is not nil, it picks the part of a file that counts.
func SourcesIn(p project.Project, own func(content string) string) Sources {
	return Sources{p, own, map[string]string{}}
}

// Holding lists the full paths, with links followed, of those cited files that still have a quotation on any lines.
func (s Sources) Holding(cited []string, quotation string) (files []string) {
	for _, written := range cited {
		c, err := Parse(written)
		if err != nil {
			continue
		}
		if file := project.Resolve(filepath.Join(s.project.Root, filepath.FromSlash(c.Path))); holds(s.wording(file), quotation) {
			files = append(files, file)
		}
	}
	return files
}

func (s Sources) wording(file string) string {
	wording, known := s.wordings[file]
	if !known {
		_, content, _ := read(s.project, file, file) // a file that cannot be read holds nothing
		if s.own != nil {
			content = s.own(content)
		}
		wording = Wording(content)
		s.wordings[file] = wording
	}
	return wording
}
