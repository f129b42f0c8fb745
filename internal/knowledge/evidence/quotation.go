package evidence

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"ringi/internal/base/project"
)

// Wording is what some Markdown says: one string for each paragraph, list item or heading, without marks or comments.
// So it is the same after the text was wrapped, indented or numbered anew.
type Wording []string

const headingMark = "# "

// WordingOf reduces Markdown to its wording.
func WordingOf(markdown string) (blocks Wording) {
	var open []string // the words of the block that the next line may continue
	end := func() {
		if len(open) > 0 {
			blocks, open = append(blocks, strings.Join(open, " ")), nil
		}
	}
	for rest := markdown; rest != ""; {
		if inside, opens := strings.CutPrefix(strings.TrimLeft(rest, " \t"), "<!--"); opens {
			_, rest, _ = strings.Cut(inside, "-->")
			end()
			continue
		}
		var line string
		line, rest, _ = strings.Cut(rest, "\n")
		words, listed := CutListMark(line)
		alone := StandsAlone(line)
		if listed || alone {
			end()
		}
		if !listed && strings.HasPrefix(words, "#") {
			words = headingMark + strings.Trim(words, "#")
		}
		if strings.Trim(words, dividerMarks) != "" {
			open = append(open, strings.Fields(words)...)
		}
		if alone {
			end()
		}
	}
	end()
	return blocks
}

// Holds reports whether it has all the blocks of a quotation, in their order. Others may stand between them, but no heading:
// a list item that has moved below another heading may mean the opposite.
func (w Wording) Holds(quotation Wording) bool {
	for at, block := range w {
		if len(quotation) > 0 && block == quotation[0] && w[at:].startsWith(quotation) {
			return true
		}
	}
	return false
}

func (w Wording) startsWith(quotation Wording) bool {
	inCode := false
	for _, block := range w {
		if strings.HasPrefix(block, "```") || strings.HasPrefix(block, "~~~") {
			inCode = !inCode
		}
		if block == quotation[0] {
			if quotation = quotation[1:]; len(quotation) == 0 {
				return true
			}
		} else if !inCode && strings.HasPrefix(block, headingMark) {
			break
		}
	}
	return false
}

// CutListMark removes the bullet or the number with which a list item starts.
func CutListMark(line string) (words string, found bool) {
	line = strings.TrimSpace(line)
	if words, found = strings.CutPrefix(line, "・"); found {
		return words, true
	}
	marks, rest := "-*+", strings.TrimLeft(line, "0123456789")
	if rest != line {
		marks = ".)"
	}
	if rest != "" && strings.Contains(marks, rest[:1]) {
		// Any space will do, since text that was pasted or typed in Japanese has others.
		if words = strings.TrimLeftFunc(rest[1:], unicode.IsSpace); words != rest[1:] {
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

const dividerMarks = "-=*_|: "

// IsDivider reports whether a line only separates others, as a row of dashes or a lone tag such as <rules> does.
func IsDivider(line string) bool {
	line = strings.TrimSpace(line)
	return strings.Trim(line, dividerMarks) == "" || line[0] == '<' && strings.IndexAny(line, " >") == len(line)-1
}

// Sources finds quotations in the files of one worktree. It reads each file once.
type Sources struct {
	project  project.Project
	own      func(content string) string
	wordings map[string]Wording
}

// SourcesIn returns the sources of a worktree. If own is not nil, it picks the part of a file that counts.
func SourcesIn(p project.Project, own func(content string) string) Sources {
	return Sources{p, own, map[string]Wording{}}
}

// Holding lists the full paths, with links followed, of those cited files that still have a quotation on any lines.
func (s Sources) Holding(cited []string, quotation string) (files []string) {
	quoted := WordingOf(quotation)
	for _, written := range cited {
		c, err := Parse(written)
		if err != nil {
			continue
		}
		if file := project.Resolve(filepath.Join(s.project.Root, filepath.FromSlash(c.Path))); s.Wording(file).Holds(quoted) {
			files = append(files, file)
		}
	}
	return files
}

// Wording is that of a file, given by its full path. It is empty if the file cannot be read, or lies outside the worktree.
func (s Sources) Wording(file string) Wording {
	wording, known := s.wordings[file]
	if !known {
		_, content, _ := read(s.project, file, file)
		if s.own != nil {
			content = s.own(content)
		}
		wording = WordingOf(content)
		s.wordings[file] = wording
	}
	return wording
}

const statementMark = "statement "

// OfStatement is the evidence of a draft that quotes a statement. A rejection keeps it, and unlike a line's number it does not move.
func OfStatement(digest string) string { return statementMark + digest }

// Readable drops the evidence that [OfStatement] made, which tells a person nothing.
func Readable(cited []string) []string {
	return slices.DeleteFunc(slices.Clone(cited), func(written string) bool { return strings.HasPrefix(written, statementMark) })
}
