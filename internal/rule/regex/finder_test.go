package regex_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
)

func finderOf(t testing.TB, constraints ...rule.Constraint) *regex.Finder {
	t.Helper()
	exprs := make([]string, len(constraints))
	for n, c := range constraints {
		exprs[n] = c.Content
	}
	index, err := regex.BuildIndex(exprs)
	require.NoError(t, err)
	return &regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) { return constraints[n], true }}
}

func linesOf(results []regex.Result) []int {
	var lines []int
	for _, r := range results {
		for _, m := range r.Matches {
			lines = append(lines, m.Line)
		}
	}
	return lines
}

func TestAddedNamesTheLinesThatAChangeWrote(t *testing.T) {
	finder := finderOf(t, rule.Constraint{Content: `^ *log\(\w?`})
	for name, c := range map[string]struct {
		before, after string
		want          []int
	}{
		"new file":            {"", "a\nlog(1)\n", []int{2}},
		"kept":                {"log(1)\na\n", "log(1)\nb\n", nil},
		"moved":               {"log(1)\na\n", "a\nlog(1)\n", nil},
		"removed":             {"log(1)\nlog(1)\n", "log(1)\n", nil},
		"rest of line edited": {"log(1)\n", "log(1, 2)\n", nil},
		"line ends changed":   {"\uFEFFlog(1)\r\n", "log(1)\n", nil},
		"swapped for another": {"log(1)\n", "log(2)\n", []int{1}},
		"formed with old":     {"g(1)\n", "log(1)\n", []int{1}},
		"same line above":     {"a\nb\nlog(1)\n", "log(1)\na\nb\nlog(1)\n", []int{1}},
		"same line between":   {"log(1)\na\nb\nlog(1)\n", "log(1)\na\nlog(1)\nb\nlog(1)\n", []int{3}},
		"among other edits":   {"a\nlog(1) old\nb\n", "A\nlog(1) new\nlog(1) old\nB\n", []int{2}},
	} {
		results, err := finder.Added(c.before, c.after)
		require.NoError(t, err)
		assert.Equal(t, c.want, linesOf(results), name)
	}
}

func TestChecksums(t *testing.T) {
	for _, c := range []struct {
		check      rule.Check
		good, bads string
	}{
		{rule.Luhn, "4111 1111 1111 1111,３７８２-８２２４６３-１０００５,79927398713", "4111 1111 1111 1112,0000 0000,no digits"},
		{rule.MyNumber, "123456789018,１２３４ ５６７８ ９０１８,000000000060,000000000019", "123456789012,1234567890180,000000000000"},
	} {
		finder := finderOf(t, rule.Constraint{Content: `[^,]+`, Check: c.check})
		results, err := finder.Find(c.bads + "," + c.good)
		require.NoError(t, err)
		var passed []string
		for _, m := range results[0].Matches {
			passed = append(passed, m.Text)
		}
		assert.Equal(t, c.good, strings.Join(passed, ","))
	}
}

func TestMinDistinct(t *testing.T) {
	finder := finderOf(t,
		rule.Constraint{Content: `\w+@`, MinDistinct: 2},
		rule.Constraint{Content: `(?i)\w+#`, MinDistinct: 2},
		rule.Constraint{Content: `[\d-]{3,}`, Check: rule.Luhn, MinDistinct: 2})
	for s, fires := range map[string]bool{
		"a@ a@": false, "a@ A@": true, "a# A#": false, "a# b#": true, "1-8 -18": false, "1-8 2-6": true,
	} {
		results, err := finder.Find(s)
		require.NoError(t, err)
		assert.Equal(t, fires, len(results) > 0, s)
	}

	results, err := finder.Added("a@\n", "a@\nb@\n")
	require.NoError(t, err)
	assert.Equal(t, []int{2}, linesOf(results), "a list cannot be built up one at a time")
}

func TestOnlyPatternsWithAHitAreAskedFor(t *testing.T) {
	exprs := make([]string, 1000)
	for n := range exprs {
		exprs[n] = fmt.Sprintf(`(?i)\blegacyCall%d\s*\(`, n)
	}
	index, err := regex.BuildIndex(exprs)
	require.NoError(t, err)
	var asked []int
	finder := regex.Finder{Index: index, Wanted: func(n int) (rule.Constraint, bool) {
		asked = append(asked, n)
		return rule.Constraint{Content: exprs[n]}, n != 7
	}}

	results, err := finder.Find("legacyCall(1)\nLEGACYCALL7(1)\nlegacyCall8 (1)\nlegacyCall8(2)")

	require.NoError(t, err)
	assert.Equal(t, []int{7, 8}, asked)
	assert.Equal(t, []int{3, 4}, linesOf(results))
}

// Work is counted, so these hold on any machine: the limit is a fraction of one plain search.
func TestCommonPatternsSearchLittleOfAText(t *testing.T) {
	s := strings.Repeat("    const total = items.reduce((sum, x) => sum + x.price, 0) // 合計\n", 2000) + "2026"
	s = "secret: x\n" + s
	for _, expr := range []string{
		`\bconsole\.log\(`, `(?i)password\s*[:=]`, `\b\d{3}-\d{4}-\d{4}\b`, `(var|let|const)\s+legacyThing\s*=`,
		`\b(\d{4}[ -]?){3}\d{4}\b`, `[0-9０-９]{12}`, `[\w.]+@[\w.]+\.\w+`, `:\s*any\b`, `TODO|FIXME|社外秘`, `(\w+Sync|eval)\(`,
		`secret:(.*x|\s)`,
	} {
		assert.False(t, regex.Slow(expr), expr)
		finder := finderOf(t, rule.Constraint{Content: expr})
		finder.Limit = regex.Work(len(s) / 4)
		_, err := finder.Find(s)
		assert.NoError(t, err, expr)
	}
}

func TestSlow(t *testing.T) {
	for _, expr := range []string{`\w+`, `^.{120,}$`, `[a-z]+\s[a-z]+`, `foo|\S+`, `^$`} {
		assert.True(t, regex.Slow(expr), expr)
	}
}

func TestPastTheLimitCheapPatternsStillAnswer(t *testing.T) {
	finder := finderOf(t, rule.Constraint{Content: `^.{60,}$`}, rule.Constraint{Content: `debugger`})
	finder.Limit = 50_000
	long := strings.Repeat("short line\n", 10_000)

	results, err := finder.Find(long + "debugger")

	var limit *regex.LimitError
	require.ErrorAs(t, err, &limit)
	assert.Equal(t, `^.{60,}$`, limit.Pattern)
	assert.Contains(t, lang.Japanese.Explain(err), "上限")
	assert.Equal(t, []int{10_001}, linesOf(results))

	results, err = finder.Added(strings.Repeat("debugger\n", 10_000), "debugger")
	require.ErrorAs(t, err, &limit)
	assert.Empty(t, results, "a kept match must not be called new")
}

func TestDenseHitsStayExact(t *testing.T) {
	requireSameAsRegexp(t, []string{`\d{4}\b`, `.*task.*!`, `aaaa`},
		strings.Repeat("123456789 ", 300), strings.Repeat("task                     ", 300)+"!", strings.Repeat("a", 999))
}

func BenchmarkFind(b *testing.B) {
	constraints := make([]rule.Constraint, 1000)
	for n := range constraints {
		constraints[n].Content = fmt.Sprintf(`(?i)\blegacyCall%d\s*\(`, n)
	}
	constraints[0].Content = `\b\d{3}-\d{4}-\d{4}\b`
	b.Run("index", func(b *testing.B) {
		for b.Loop() {
			finderOf(b, constraints...)
		}
	})
	finder := finderOf(b, constraints...)
	for _, lines := range []int{1500, 15_000, 150_000} {
		s := strings.Repeat("    const total = items.reduce((sum, x) => sum + x.price, 0) // 合計\n", lines)
		b.Run(fmt.Sprint(len(s)>>10, "KB"), func(b *testing.B) {
			b.SetBytes(int64(len(s)))
			for b.Loop() {
				_, err := finder.Find(s)
				require.NoError(b, err)
			}
		})
	}
}
