package regex_test

import (
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/text"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

// plainMatches is the definition that the fast path must equal.
func plainMatches(t *testing.T, expr, s string) []regex.Match {
	t.Helper()
	re, err := regex.Compile(expr)
	require.NoError(t, err)
	if s = text.Normalize(s); s == "" {
		return nil
	}
	var matches []regex.Match
	for _, at := range re.FindAllStringIndex(s, -1) {
		matches = append(matches, regex.Match{Text: s[at[0]:at[1]], Line: text.LineAt(s, at[0]), Offset: at[0]})
	}
	return matches
}

// requireSameAsRegexp returns how many pairs of a pattern and a text matched.
func requireSameAsRegexp(t *testing.T, exprs []string, texts ...string) (matched int) {
	t.Helper()
	constraints := make([]rule.Constraint, len(exprs))
	for n, expr := range exprs {
		constraints[n].Content = expr
	}
	finder := finderOf(t, constraints...)
	finder.Limit = 1 << 40
	for _, s := range texts {
		results, err := finder.Find(s)
		require.NoError(t, err)
		found := make([][]regex.Match, len(exprs))
		for _, r := range results {
			found[r.N] = r.Matches
		}
		for n, expr := range exprs {
			require.Equal(t, plainMatches(t, expr, s), found[n], "%q in %q", expr, s)
		}
		matched += len(results)
	}
	return matched
}

type generator struct{ *rand.Rand }

func (g generator) pick(options ...string) string { return options[g.IntN(len(options))] }

func (g generator) word() string {
	return g.pick("task", "taskkey", "asks-log", "key", "asks", "log", "a", "-", "@", "12", "7", " ", "社外秘", "é", "１", "=")
}

func (g generator) expr(depth int) string {
	var out strings.Builder
	for range 1 + g.IntN(3) {
		switch choice := g.IntN(10); {
		case choice < 4:
			out.WriteString(g.word())
		case choice < 6:
			out.WriteString(g.pick(`\d`, `\s`, `\w`, `\S`, `.`, `(?s:.)`, `[0-9０-９]`, `[^a]`, `\p{Han}`, `\n`, `\x{FFFD}`, `[a-é]`))
			out.WriteString(g.pick("", "", "*", "+", "?", "{2}", "{1,3}", "*?"))
		case choice < 7 || depth == 0:
			out.WriteString(g.pick(`^`, `$`, `\b`, `\B`, `\A`, `\z`, `(?i)`))
		case choice < 9:
			fmt.Fprintf(&out, "(%s|%s)", g.expr(depth-1), g.expr(depth-1))
		default:
			fmt.Fprintf(&out, "(?:%s)%s", g.expr(depth-1), g.pick("*", "+", "?", "{2}", "+?"))
		}
	}
	return out.String()
}

func (g generator) text() string {
	var out strings.Builder
	for range g.IntN(50) {
		if g.IntN(3) > 0 {
			out.WriteString(g.word())
		} else {
			out.WriteString(g.pick("\n", "\r\n", "TASK", "taſ\u212A", "É", "\xff", "\x80", "\xe7\xa4", "😀", "%%%%%%", "\uFFFD"))
		}
	}
	return out.String()
}

func TestFindEqualsPlainRegexp(t *testing.T) {
	matched := 0
	for seed := range uint64(120) {
		g := generator{rand.New(rand.NewPCG(seed, 1))}
		exprs, texts := make([]string, 1+seed%40), make([]string, 15)
		for i := range exprs {
			exprs[i] = g.pick("", "", "(?i)") + g.expr(2)
		}
		for i := range texts {
			texts[i] = g.text()
		}
		matched += requireSameAsRegexp(t, exprs, texts...)
	}
	require.Greater(t, matched, 5000, "the generator must make patterns that match")
}

// How many words are short decides how far the word table skips, and a word can lie across its steps in any way.
func TestWordsAreFoundAtEveryOffset(t *testing.T) {
	for length := 3; length <= 9; length++ {
		for _, count := range []int{1, 30} {
			var exprs, texts []string
			for n := range count {
				exprs = append(exprs, fmt.Sprintf("%0*d", length, n))
			}
			for offset := range 9 {
				texts = append(texts, strings.Repeat(" ", offset)+exprs[count-1])
			}
			require.Equal(t, len(texts), requireSameAsRegexp(t, exprs, texts...))
		}
	}
}

func FuzzFindEqualsPlainRegexp(f *testing.F) {
	f.Add(`\bconsole\.log\(`, "xconsole.log( console.log(")
	f.Add(`(?i)^task\s*=.*$`, "TAſ\u212A\n= 1\n task = 2")
	f.Add(`\b(\d{4}[ -]?){3}\d{4}\b`, "4111 1111-1111 1111 2026")
	f.Add(`(\w+foo|bar\S+)[０-９]{2}`, "afoo１２ bar\xff３４")
	f.Add(`[\x{D7FF}-\x{D800}]key|[^\x00-\x{10FFFF}]`, "\uD7FFkey")
	f.Fuzz(func(t *testing.T, expr, s string) {
		if _, err := regex.BuildIndex([]string{expr}); err != nil || expr == "" {
			t.Skip()
		}
		requireSameAsRegexp(t, []string{expr}, s)
	})
}
