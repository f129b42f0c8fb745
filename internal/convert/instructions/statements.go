package instructions

import (
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/knowledge/evidence"
)

// longestWithCode is the most bytes that a statement may have with the code block below it. It must fit in a dialog.
const longestWithCode = 800

// A Statement is one paragraph, list item or row of a table, with the short code block that follows it.
type Statement struct {
	Text       string              // as written, without its list mark
	Under      []string            // its headings, and the lines that introduce its list or table
	Folder     string              // that its file is about
	Scope      []string            // of its file
	Sources    []evidence.Citation // several, if files with the same scope repeat it
	Introduces bool                // the statements after it are its list

	// passages end with its own. Those before it give it its meaning, as "Never edit:" does for a list of folders.
	passages []passage
}

// Wording is what a statement says, with what introduces it.
func (s Statement) Wording() evidence.Wording { return evidence.WordingOf(Quote(s)) }

// Digest identifies a statement wherever its lines move, and however they are wrapped.
func (s Statement) Digest() string {
	const length = 12
	return text.Digest(strings.Join(slices.Concat(s.Wording(), s.Scope), "\x00"))[:length]
}

// Statements lists what some files say, each thing once, in the order of the files.
func Statements(files []File) (all []Statement) {
	position := map[string]int{}
	for _, file := range files {
		for _, section := range file.Sections {
			for _, s := range section.statements(file) {
				digest := s.Digest()
				if at, repeated := position[digest]; !repeated {
					position[digest], all = len(all), append(all, s)
				} else if !slices.ContainsFunc(all[at].Sources, func(c evidence.Citation) bool { return c.Path == file.Target }) {
					all[at].Sources = append(all[at].Sources, s.Sources...)
				}
			}
		}
	}
	return all
}

// A block is some lines of a section that belong together. It ends before the line at to.
type block struct {
	from, to int
	code     bool
}

func (s *Section) statements(file File) (all []Statement) {
	var leads []lead
	for _, b := range s.blocks() {
		own := s.passageOf(b)
		words := own.words()
		if OnlyImports(words) || len(evidence.WordingOf(words)) == 0 {
			continue
		}
		isRow, depth := strings.HasPrefix(words, "|"), 0
		isHeader := b.to < len(s.lines) && strings.Contains(s.lines[b.to].text, "|") && evidence.IsDivider(s.lines[b.to].text)
		if own.listed {
			depth = 1 + own.indent()
		}
		leads = slices.DeleteFunc(leads, func(l lead) bool {
			if l.isHeader {
				return isHeader || !isRow
			}
			return l.depth >= depth
		})
		if isHeader {
			own.markdown += "\n" + s.lines[b.to].text
			leads = append(leads, lead{passage: own, words: words, isHeader: true})
			continue
		}
		statement := Statement{
			Text: words, Under: slices.Clone(s.Headings), Folder: file.Folder, Scope: withoutFolderTwins(file.Scope),
			passages: s.headingThatMatters(),
			Sources:  []evidence.Citation{{Path: file.Target, From: own.line, To: s.lines[b.to-1].number}},
		}
		for _, l := range leads {
			statement.Under, statement.passages = append(statement.Under, l.words), append(statement.passages, l.passage)
			if !l.isHeader {
				all[l.position].Introduces = true
			}
		}
		if statement.passages = append(statement.passages, own); own.listed || announcesAList().MatchString(words) {
			leads = append(leads, lead{passage: own, words: words, depth: depth, position: len(all)})
		}
		all = append(all, statement)
	}
	return all
}

// A lead introduces the deeper statements after it. It is a statement itself, or the header of a table.
type lead struct {
	passage  passage
	words    string
	depth    int
	position int // among the section's statements
	isHeader bool
}

// blocks divides a section where [evidence.WordingOf] does, but keeps a code block whole.
func (s *Section) blocks() (blocks []block) {
	continues := false
	for i, l := range s.lines {
		trimmed, last := strings.TrimSpace(l.text), len(blocks)-1
		isCode := l.role == code || strings.HasPrefix(trimmed, "```") || strings.HasPrefix(trimmed, "~~~")
		if !isCode && evidence.IsDivider(trimmed) {
			continues = false
			continue
		}
		_, listed := evidence.CutListMark(trimmed)
		alone := !isCode && evidence.StandsAlone(trimmed)
		follows := continues && l.role != comment && l.number == s.lines[i-1].number+1
		if follows && isCode == blocks[last].code && (isCode || !listed && !alone) {
			blocks[last].to = i + 1
		} else {
			blocks = append(blocks, block{i, i + 1, isCode})
		}
		continues = !alone
	}
	return s.withCodeAttached(blocks)
}

func (s *Section) withCodeAttached(blocks []block) (joined []block) {
	for i, b := range blocks {
		if b.code && i > 0 && !blocks[i-1].code {
			if both := (block{from: blocks[i-1].from, to: b.to}); len(s.passageOf(both).markdown) <= longestWithCode {
				joined[len(joined)-1] = both
				continue
			}
		}
		joined = append(joined, b)
	}
	return joined
}
