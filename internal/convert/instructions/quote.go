package instructions

import (
	"cmp"
	"regexp"
	"slices"
	"strings"
	"sync"

	"ringi/internal/knowledge/evidence"
)

// A passage is some lines as they are written.
type passage struct {
	line     int
	markdown string
	listed   bool // it is a list item or a row
}

// Quote writes some statements of one file as one text, each below what introduces it.
func Quote(statements ...Statement) string {
	if len(statements) == 1 && len(statements[0].passages) == 1 {
		return statements[0].Text
	}
	var passages []passage
	for _, s := range statements {
		passages = append(passages, s.passages...)
	}
	slices.SortFunc(passages, func(a, b passage) int { return cmp.Compare(a.line, b.line) })
	passages = slices.Compact(passages)
	var quotation strings.Builder
	for i, p := range passages {
		if i > 0 && (!p.listed || !passages[i-1].listed) {
			quotation.WriteString("\n")
		}
		quotation.WriteString(p.markdown + "\n")
	}
	return strings.TrimSpace(quotation.String())
}

var (
	announcesAList = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)[:：]\**$|^\*\*[^*]+\*\*$|^.{0,100}(\b(following|these|below)\b|以下|次の|下記).{0,60}$`)
	})
	// Under such a heading, "Use npm" means the opposite.
	negates = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`(?i)\b(no|not|never|don['’]?ts?|avoid|bad|wrong|forbidden|prohibited|banned|deprecated|anti-?patterns?|` +
			`mistakes|pitfalls|exceptions?|ask|NG)\b|禁止|ない|避け|例外|アンチ|非推奨|[❌🚫⛔]`)
	})
)

// headingThatMatters is the section's heading, if its statements would be misread without it. Others are left out of a
// quotation, so that renaming one changes no rule.
func (s *Section) headingThatMatters() []passage {
	if s.Level == 0 || !negates().MatchString(s.Headings[len(s.Headings)-1]) {
		return nil
	}
	heading := s.Headings[len(s.Headings)-1]
	if !s.underlined {
		heading = "### " + heading
	}
	return []passage{{line: s.From, markdown: heading}}
}

func (s *Section) passageOf(b block) passage {
	lines := make([]string, 0, b.to-b.from)
	for _, l := range s.lines[b.from:b.to] {
		lines = append(lines, l.text)
	}
	_, listed := evidence.CutListMark(lines[0])
	listed = !b.code && (listed || strings.HasPrefix(strings.TrimSpace(lines[0]), "|"))
	return passage{s.lines[b.from].number, strings.TrimRight(strings.Join(lines, "\n"), " \t\n"), listed}
}

func (p passage) indent() int { return len(p.markdown) - len(strings.TrimLeft(p.markdown, " \t")) }

// words is the passage without its list mark and the indent that goes with it, unless it would then read differently.
func (p passage) words() string {
	words, _ := evidence.CutListMark(p.markdown)
	words = strings.ReplaceAll(words, "\n"+strings.Repeat(" ", len(p.markdown)-len(words)), "\n")
	if !slices.Equal(evidence.WordingOf(words), evidence.WordingOf(p.markdown)) {
		return strings.TrimSpace(p.markdown)
	}
	return words
}
