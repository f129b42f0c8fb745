package repeats_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/scratch"
)

// An episode is a request, and earlier ones of which one or none has its intent.
type episode struct {
	History []string
	Request string
	Match   *int
}

// detector is the built hook. With RINGI_ACCURACY unset the checks skip, since they start it thousands of times.
type detector struct {
	*scratch.Machine
	t   *testing.T
	day string // of the earlier requests
}

func newDetector(t *testing.T) detector {
	if os.Getenv("RINGI_ACCURACY") == "" {
		t.Skip("set RINGI_ACCURACY=1 to measure the look-alike search")
	}
	m, err := scratch.New(plugintest.Bin(t), os.Environ())
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, m.Close()) })
	return detector{m, t, "2026-06-08"}
}

// quoted is the numbers of the earlier requests that the hook shows for a new one.
func (d detector) quoted(history []string, request string) (numbers []int) {
	var page strings.Builder
	for n, earlier := range history {
		fmt.Fprintf(&page, "- 09:00 [session:n%d] 依頼: %s\n", n, earlier)
	}
	require.NoError(d.t, os.RemoveAll(d.Path("~/.ringi/sessions")))
	require.NoError(d.t, d.Write("~/.ringi/notes/"+d.day+".md", page.String()))
	fields, err := json.Marshal(map[string]string{"prompt": request})
	require.NoError(d.t, err)
	reply, err := d.Hook("repeat-detector", d.Event(host.UserPromptSubmit, string(fields)))
	require.NoError(d.t, err)
	for line := range strings.Lines(gjson.Get(reply, "hookSpecificOutput.additionalContext").Str) {
		var n int
		if _, err := fmt.Sscanf(line, d.day+" n%d:", &n); err == nil {
			numbers = append(numbers, n)
		}
	}
	require.LessOrEqual(d.t, len(numbers), 3)
	require.Equal(d.t, reply == "", numbers == nil, reply)
	return numbers
}

func episodes(t *testing.T, language string) (all []episode) {
	data, err := os.ReadFile(testenv.Shared(t, "repeats/"+language+".jsonl"))
	require.NoError(t, err)
	for line := range strings.Lines(string(data)) {
		var e episode
		require.NoError(t, json.Unmarshal([]byte(line), &e))
		all = append(all, e)
	}
	return all
}

// A rate is the share of trials that hit.
type rate struct{ hits, trials float64 }

func (r *rate) add(hit bool) {
	if r.trials++; hit {
		r.hits++
	}
}

func (r *rate) percent() float64 { return 100 * r.hits / r.trials }

// measure tries each episode of a language.
func (d detector) measure(language string) (recall, alarms rate) {
	for _, e := range episodes(d.t, language) {
		if quoted := d.quoted(e.History, e.Request); e.Match != nil {
			recall.add(slices.Contains(quoted, *e.Match))
		} else {
			alarms.add(quoted != nil)
		}
	}
	d.t.Logf("%s: recall %.1f%%, false alarms %.1f%%", language, recall.percent(), alarms.percent())
	return recall, alarms
}

func TestAccuracyOnParaphrases(t *testing.T) {
	for language, leastRecall := range map[string]float64{"en": 45, "ja": 25} {
		recall, alarms := newDetector(t).measure(language)
		assert.GreaterOrEqual(t, recall.percent(), leastRecall, language)
		assert.LessOrEqual(t, alarms.percent(), 12.0, language)
	}
}

func TestAccuracyOnLastMonthsRequests(t *testing.T) {
	for _, language := range []string{"en", "ja"} {
		d := newDetector(t)
		d.day = "2026-05-12"
		recall, alarms := d.measure(language)
		assert.Positive(t, recall.percent(), language)
		assert.LessOrEqual(t, alarms.percent(), 3.0, language)
	}
}

// intents reads the label of each sentence, by language. The episodes say only which of their own 21 differ.
func intents(t *testing.T) (all map[string]map[string]string) {
	path := os.Getenv("RINGI_INTENTS")
	if path == "" {
		t.Skip("set RINGI_INTENTS to a file of the sentences' intents: see docs/measurements.md")
	}
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	require.NoError(t, json.Unmarshal(data, &all))
	return all
}

func TestAccuracyAmongManyRequests(t *testing.T) {
	for language, intentOf := range intents(t) {
		d, random, sentences := newDetector(t), rand.New(rand.NewPCG(1, 2)), slices.Sorted(maps.Keys(intentOf))
		var recall, alarms rate
		for _, e := range episodes(t, language) {
			for len(e.History) < 500 {
				if other := sentences[random.IntN(len(sentences))]; intentOf[other] != intentOf[e.Request] {
					e.History = append(e.History, other)
				}
			}
			if quoted := d.quoted(e.History, e.Request); e.Match != nil {
				recall.add(slices.Contains(quoted, *e.Match))
			} else {
				alarms.add(quoted != nil)
			}
		}
		t.Logf("%s, 500 requests: recall %.1f%%, false alarms %.1f%%", language, recall.percent(), alarms.percent())
		assert.LessOrEqual(t, alarms.percent(), 15.0, language)
	}
}

func fullWidth(r rune) rune {
	if '!' <= r && r <= '~' {
		return r - '!' + '！'
	}
	return r
}

func TestAccuracyOnRewordedRepeats(t *testing.T) {
	for language, forms := range map[string][]string{
		"en": {"please %s", "Could you %s, thanks!", "I would like you to %s. Thank you very much.", "%s?!", "hey, %s if you don't mind"},
		"ja": {"%sください", "すみません、%s。", "%s、よろしくお願いいたします", "お手数ですが%sいただけますか？", "「%s」！"},
	} {
		d, all := newDetector(t), episodes(t, language)
		var history []string
		for _, e := range all {
			if len(history) < 500 && !slices.Contains(history, e.Request) {
				history = append(history, e.Request)
			}
		}
		for n, earlier := range history {
			request := fmt.Sprintf(forms[n%len(forms)], earlier)
			request = [...]string{request, strings.ToUpper(request), strings.Map(fullWidth, request)}[n%3]
			assert.Contains(t, d.quoted(history, request), n, request)
		}
	}
}
