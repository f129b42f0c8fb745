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
	Text    string              // as written, without its list mark
	Under   []string            // its headings, and the lines that introduce its list or table
	Scope   []string            // of its file
	Sources []evidence.Citation // several, if files with the same scope repeat it
}

// Digest identifies a statement wherever its lines move, and however they are wrapped.
func (s Statement) Digest() string {
	const length = 12
	return text.Digest(strings.Join(append([]string{evidence.Wording(s.Text)}, s.Scope...), "\x00"))[:length]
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
				} else if !slices.ContainsFunc(all[at].Sources, func(c evidence.Citation) bool { return c.Path == file.Path }) {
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
		first, written := s.lines[b.from], s.textOf(b)
		words, listed := evidence.CutListMark(written)
		if OnlyImports(words) || evidence.Wording(words) == "" {
			continue
		}
		depth := 0
		if listed || strings.HasPrefix(words, "|") {
			depth = 1 + len(first.text) - len(strings.TrimLeft(first.text, " \t"))
		}
		if _, again := evidence.CutListMark(words); again || evidence.Wording(words) != evidence.Wording(written) {
			words = written // without its mark it would read differently
		}
		leads = slices.DeleteFunc(leads, func(l lead) bool {
			return l.depth >= depth || strings.HasPrefix(l.words, "|") && !strings.HasPrefix(words, "|")
		})
		under := slices.Clone(s.Headings)
		for _, l := range leads {
			under = append(under, l.words)
		}
		if b.to < len(s.lines) && strings.Contains(s.lines[b.to].text, "|") && evidence.IsDivider(s.lines[b.to].text) {
			leads = append(leads, lead{0, words}) // a table's header
			continue
		}
		if depth > 0 || strings.HasSuffix(strings.TrimRight(words, "*"), ":") || strings.HasSuffix(words, "：") {
			leads = append(leads, lead{depth, words})
		}
		all = append(all, Statement{words, under, file.Scope, []evidence.Citation{{Path: file.Path, From: first.number, To: s.lines[b.to-1].number}}})
	}
	return all
}

// A lead is a statement that introduces the deeper ones after it.
type lead struct {
	depth int
	words string
}

func (s *Section) textOf(b block) string {
	var written strings.Builder
	for _, l := range s.lines[b.from:b.to] {
		written.WriteString(l.text + "\n")
	}
	return strings.TrimSpace(written.String())
}

// blocks divides a section where [evidence.Wording] does, but keeps a code block whole.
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
			if both := (block{from: blocks[i-1].from, to: b.to}); len(s.textOf(both)) <= longestWithCode {
				joined[len(joined)-1] = both
				continue
			}
		}
		joined = append(joined, b)
	}
	return joined
}
