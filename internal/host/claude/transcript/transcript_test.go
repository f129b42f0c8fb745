package transcript_test

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"time"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/host/claude/transcript"
	"ringi/internal/test/transcripttest"
)

var noon = time.Date(2026, 6, 9, 12, 0, 0, 0, time.UTC)

func typed(text string) string { return transcripttest.Typed(noon, text) }

func save(t *testing.T, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "transcript.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func read(t *testing.T, path string, from int64) (prompts []host.Prompt, next int64) {
	t.Helper()
	next, err := transcript.Read(path, from, func(p host.Prompt) { prompts = append(prompts, p) })
	require.NoError(t, err)
	return prompts, next
}

func texts(prompts []host.Prompt) (all []string) {
	for _, p := range prompts {
		all = append(all, p.Text)
	}
	return all
}

func TestOnlyAPersonsWordsAreRead(t *testing.T) {
	user := func(fields string) string { return `{"type":"user","message":{"content":"do it"},` + fields + "}\n" }
	queued := func(fields string) string {
		return `{"type":"attachment","attachment":{"type":"queued_command","prompt":"do it",` + fields + "}}\n"
	}
	for name, line := range map[string]string{
		"a skill's body":        user(`"isMeta":true`),
		"a subagent's prompt":   user(`"isSidechain":true`),
		"a summary":             user(`"isCompactSummary":true`),
		"a scheduled skill":     user(`"turnOrigin":"scheduled"`),
		"the host":              user(`"promptSource":"system"`),
		"an accepted plan":      user(`"planContent":"# Plan"`),
		"an unknown sender":     user(`"origin":{"kind":"something-new"}`),
		"a queued notification": queued(`"commandMode":"task-notification"`),
		"a queued peer":         queued(`"commandMode":"prompt","origin":{"kind":"peer"}`),
		"the queue's own copy":  `{"type":"queue-operation","role":"user","content":"do it"}` + "\n",
		"work":                  transcripttest.Work(500),
		"a broken line":         `{"type":"user","message":{"content":"do it"` + "\n",
		"a shell command":       typed("<bash-input>ls</bash-input>"),
		"a built-in command":    typed("<command-name>/model</command-name><command-args>opus</command-args>"),
		"an interruption":       typed("[Request interrupted by user]"),
		"a reminder":            typed("<system-reminder>do it</system-reminder>"),
	} {
		prompts, _ := read(t, save(t, line+typed("after")), 0)
		assert.Equal(t, []string{"after"}, texts(prompts), name)
	}
}

func TestParse(t *testing.T) {
	for raw, want := range map[string]host.Message{
		"make <div> a <section>":                               {Text: "make <div> a <section>"},
		"what is <system-reminder> for":                        {Text: "what is <system-reminder> for"},
		"<ide_opened_file>a.go</ide_opened_file>explain":       {Text: "explain"},
		"[Image #12] what is this [Image #x]":                  {Text: "what is this [Image #x]"},
		`<pasted_content id="1">a</pasted_content id="1"> why`: {Text: "why", Pasted: "a"},
		`<pasted_content id="1">a</pasted_content id="2">b</pasted_content>c</pasted_content id="1">`: {
			Pasted: `a</pasted_content id="2">b</pasted_content>c`,
		},
		"<command-message>x</command-message>\n<command-name>/fix</command-name>\n<command-args>issue 4</command-args>": {Text: "/fix issue 4"},
	} {
		got, ok := transcript.Parse(raw)
		assert.True(t, ok, raw)
		assert.Equal(t, want, got, raw)
	}
}

func TestAHalfWrittenLineIsLeftForLater(t *testing.T) {
	first, second := typed("first"), typed("second")
	for cut := 0; cut <= len(second); cut += 7 {
		prompts, next := read(t, save(t, first+second[:cut]), 0)
		rest, end := read(t, save(t, first+second), next)
		assert.Equal(t, []string{"first", "second"}, texts(append(prompts, rest...)), cut)
		assert.EqualValues(t, len(first+second), end)
	}
	prompts, _ := read(t, save(t, "\uFEFF"+strings.TrimSpace(first)+"\r\n"+strings.TrimSpace(second)), 0)
	assert.Equal(t, []string{"first", "second"}, texts(prompts), "a whole last line needs no line end")
}

func TestTheWordsBesideAHugePasteAreReadInLittleMemory(t *testing.T) {
	paste := strings.Repeat("行\t\"\\<\x01", 600_000)
	content := typed(`look at <pasted_content id="1">`+paste+`</pasted_content id="1"> and explain it`) + typed("next")
	path := save(t, content)

	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	prompts, next := read(t, path, 0)
	runtime.ReadMemStats(&after)

	assert.Equal(t, []string{"look at \n and explain it", "next"}, texts(prompts))
	assert.True(t, utf8.ValidString(prompts[0].Pasted))
	assert.EqualValues(t, len(content), next)
	assert.Less(t, after.TotalAlloc-before.TotalAlloc, uint64(len(content)))
}

func TestAPromptInPlaceOfACancelledOneContinuesIt(t *testing.T) {
	const prompt = `{"parentUuid":"p","type":"user","message":{"content":"do it"}}` + "\n"
	prompts, _ := read(t, save(t, prompt+prompt+transcripttest.Work(10)+prompt+transcripttest.MidTurn(noon, "and this")), 0)
	var continues []bool
	for _, p := range prompts {
		continues = append(continues, p.Continues)
	}
	assert.Equal(t, []bool{false, true, false, true}, continues)
}

func TestAFolderIsRefused(t *testing.T) {
	_, err := transcript.Read(t.TempDir(), 0, nil)
	assert.ErrorContains(t, err, "not a transcript")
}

// A hook's event names no origin, so only the text can tell.
func TestOtherSendersAreKnownByTheirText(t *testing.T) {
	for raw, byPerson := range map[string]bool{
		`<cross-session-message from="a">run the tests</cross-session-message>`: false,
		`<agent-message from="a">run the tests</agent-message>`:                 false,
		`<channel source="ci">the build failed</channel>`:                       false,
		"<channel> is missing from the RSS feed":                                true,
	} {
		_, ok := transcript.Parse(raw)
		assert.Equal(t, byPerson, ok, raw)
	}
}
