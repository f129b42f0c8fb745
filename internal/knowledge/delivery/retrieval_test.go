package delivery

import (
	"cmp"
	"fmt"
	"math"
	"os"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/rule"
)

type labelledPrompt struct {
	text         string
	needs, reads []string
}

// A retrievalSet is items, and sessions of prompts.
type retrievalSet struct {
	items    []item.Item
	sessions [][]labelledPrompt
}

func rows(t *testing.T, path string) [][]string {
	t.Helper()
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	var rows [][]string
	for line := range strings.Lines(string(data)) {
		if line = strings.TrimSpace(line); line != "" && line[0] != '#' {
			row := strings.SplitN(line, " |", 5)
			for i := range row {
				row[i] = strings.TrimSpace(row[i])
			}
			rows = append(rows, row)
		}
	}
	return rows
}

func readRetrievalSet(w fixture, dir string) retrievalSet {
	var set retrievalSet
	for _, row := range rows(w.t, dir+"/items.txt") {
		front := fmt.Sprintf("title: %q", row[3])
		if row[2] != "" {
			front += fmt.Sprintf("\nscope: %q", row[2])
			w.Write(strings.Replace(row[2], "**", "doc.go", 1), "")
		}
		set.items = append(set.items, w.item(item.Kind(row[1]), row[0], front, row[4]))
	}
	for _, row := range rows(w.t, dir+"/prompts.txt") {
		if row[0] == "= session" {
			set.sessions = append(set.sessions, nil)
			continue
		}
		last := &set.sessions[len(set.sessions)-1]
		*last = append(*last, labelledPrompt{row[0], strings.Fields(row[1]), strings.Fields(row[2])})
	}
	return set
}

func isGlobal(it item.Item) bool { return it.Kind == item.Rule && len(it.Scope) == 0 }

// A score counts the items that prompts needed. The rules of every session count towards its text, but not towards recall.
type score struct {
	needed, arrived int
	sizes           []int // the characters that each session received
	missed          []string
}

func (t score) recall() float64 { return float64(t.arrived) / float64(t.needed) }

func (t score) String() string {
	return fmt.Sprintf("%d of %d arrive (%.1f%%); a session gets at most %d characters", t.arrived, t.needed, 100*t.recall(), slices.Max(t.sizes))
}

// A method opens a session, and gives what it sent then and how it answers each prompt.
type method func(session string) (string, func(labelledPrompt) string)

// measure counts an item as arrived if its whole body is in the context by the end of the turn that needs it.
func (set retrievalSet) measure(open method) score {
	var t score
	for n, session := range set.sessions {
		received, answer := open(fmt.Sprint("session-", n))
		for _, prompt := range session {
			received += answer(prompt)
			for _, id := range prompt.needs {
				it := set.items[slices.IndexFunc(set.items, func(it item.Item) bool { return string(it.ID) == id })]
				if t.needed++; strings.Contains(received, it.Body) {
					t.arrived++
				} else {
					t.missed = append(t.missed, id)
				}
			}
		}
		t.sizes = append(t.sizes, utf8.RuneCountInString(received))
	}
	return t
}

func (w fixture) hook(session string) (string, func(labelledPrompt) string) {
	c := w.conversation(session)
	return c.start("startup"), func(prompt labelledPrompt) string {
		received := []string{c.ask(prompt.text)}
		for _, file := range prompt.reads {
			received = append(received, c.read(file))
		}
		return strings.Join(received, "")
	}
}

// plainTokens are lower-case words, and pairs of characters where there are no spaces.
func plainTokens(s string) []string {
	s = strings.ToLower(s)
	tokens := strings.FieldsFunc(s, func(r rune) bool { return isWide(r) || !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	for run := range strings.FieldsFuncSeq(s, func(r rune) bool { return !isWide(r) || !unicode.IsLetter(r) }) {
		for letters := []rune(run); len(letters) > 1; letters = letters[1:] {
			tokens = append(tokens, string(letters[:2]))
		}
	}
	return tokens
}

// plainBM25 ranks items by the textbook formula, with k1 1.2 and b 0.75.
func plainBM25(items []item.Item) func(query string) []item.Item {
	counts, holders, lengths, total := map[item.ID]map[string]float64{}, map[string]float64{}, map[item.ID]float64{}, 0.0
	for _, it := range items {
		counts[it.ID] = map[string]float64{}
		for _, token := range plainTokens(it.Title + " " + it.Body + " " + strings.Join(it.Scope, " ")) {
			if counts[it.ID][token]++; counts[it.ID][token] == 1 {
				holders[token]++
			}
			lengths[it.ID]++
			total++
		}
	}
	n := float64(len(items))
	return func(query string) []item.Item {
		scores := map[item.ID]float64{}
		for _, token := range plainTokens(query) {
			for id, count := range counts {
				scores[id] += math.Log(1+(n-holders[token]+0.5)/(holders[token]+0.5)) * count[token] * 2.2 / (count[token] + 1.2*(0.25+0.75*lengths[id]*n/total))
			}
		}
		ranked := slices.DeleteFunc(slices.Clone(items), func(it item.Item) bool { return scores[it.ID] == 0 })
		slices.SortStableFunc(ranked, func(a, b item.Item) int { return cmp.Compare(scores[b.ID], scores[a.ID]) })
		return ranked
	}
}

// baseline sends the top few of plain BM25. Otherwise it delivers as ringi does: the same intro, paths and entries, each once.
func (set retrievalSet) baseline(top int) method {
	rank := plainBM25(slices.DeleteFunc(slices.Clone(set.items), isGlobal))
	return func(string) (string, func(labelledPrompt) string) {
		sent := map[item.ID]bool{}
		send := func(selection func(item.Item) bool) string {
			var out strings.Builder
			for _, it := range set.items {
				if selection(it) && !sent[it.ID] {
					sent[it.ID] = true
					if heading := sectionOf(it.Kind).heading(); !strings.Contains(out.String(), heading) {
						out.WriteString(heading)
					}
					entry, _ := document{header: header{Name: Name{ID: string(it.ID)}}, title: it.Title, body: it.Body, scope: it.Scope}.entry(false, longestEntry(host.MaxContext))
					out.WriteString(entry)
				}
			}
			return out.String()
		}
		return sessionIntro + send(isGlobal), func(prompt labelledPrompt) string {
			ranked, paths := rank(prompt.text), append(pathWords(prompt.text), prompt.reads...)
			return send(func(it item.Item) bool {
				return len(it.Scope) > 0 && slices.ContainsFunc(paths, func(path string) bool { return it.Scope.Covers(path, rule.ExactCase) }) ||
					slices.ContainsFunc(ranked[:min(top, len(ranked))], func(hit item.Item) bool { return hit.ID == it.ID })
			})
		}
	}
}

// countUnwanted counts the prompts that need nothing and yet bring an item's text, each in a session of its own.
func countUnwanted(prompts []string, open method) (count int) {
	for n, prompt := range prompts {
		_, answer := open(fmt.Sprint("unrelated-", n))
		answer(labelledPrompt{text: "ok"}) // this brings the rest of what every session gets
		if strings.Contains(answer(labelledPrompt{text: prompt}), "\n  ") {
			count++
		}
	}
	return count
}

// With -v, this prints the figures of docs/measurements.md.
func TestRetrieval(t *testing.T) {
	var unrelated []string // the half that is held out
	for i, row := range rows(t, "testdata/retrieval/unrelated.txt") {
		if i%2 == 1 {
			unrelated = append(unrelated, row[0])
		}
	}
	for _, want := range []struct {
		name        string
		leastRecall float64
	}{{"feed-reader", 0.97}, {"shop", 0.94}, {"inventory", 0.98}} {
		t.Run(want.name, func(t *testing.T) {
			w := newFixture(t)
			set := readRetrievalSet(w, "testdata/retrieval/"+want.name)
			w.approve(set.items...)
			ours, unwanted := set.measure(w.hook), countUnwanted(unrelated, w.hook)
			t.Logf("ringi: %s; %d of %d unrelated prompts bring a text", ours, unwanted, len(unrelated))
			t.Logf("missed: %v", ours.missed)
			assert.GreaterOrEqual(t, ours.recall(), want.leastRecall)
			assert.LessOrEqual(t, slices.Max(ours.sizes), windowLimit)
			assert.Less(t, unwanted, len(unrelated)/3)
			const top = 5
			plain := set.measure(set.baseline(top))
			t.Logf("BM25 top %d: %s; %d unrelated", top, plain, countUnwanted(unrelated, set.baseline(top)))
			assert.Greater(t, ours.recall(), plain.recall())
		})
	}
}
