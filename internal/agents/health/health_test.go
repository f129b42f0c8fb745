package health_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/japanese"
	"golang.org/x/text/encoding/unicode"

	"ringi/internal/agents/health"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/test/testenv"
)

func start(w *testenv.Machine) (host.Reply, error) {
	return health.Check(hookio.Invocation{Event: host.Event{Name: host.SessionStart}, Home: w.Home})
}

func TestTheBeltaSample(t *testing.T) {
	sample, w := testenv.Shared(t, "belta"), testenv.New(t)
	notes := filepath.Join(w.Home.User, ".belta")
	require.NoError(t, os.CopyFS(notes, os.DirFS(filepath.Join(sample, "home"))))
	require.NoError(t, os.CopyFS(w.Path(".claude"), os.DirFS(filepath.Join(sample, "agent-home", "dot-claude"))))
	w.Write(w.Home.ConfigPath(), "notes_home: "+notes+"\nagent_home: "+w.Root)
	index := filepath.Join(notes, "agents", "AGENTS.md")
	want := strings.Replace(w.Read(index), "adopted:2026-05-18 / deleted:-", "adopted:2026-05-18 / deleted_at:2026-06-09", 1)

	first, err := start(w)
	require.NoError(t, err)
	second, err := start(w)
	require.NoError(t, err)

	assert.Equal(t, want, w.Read(index))
	beside, err := os.ReadDir(filepath.Dir(index))
	require.NoError(t, err)
	assert.Len(t, beside, 1)
	assert.Equal(t, "ringi: the file of the agent meeting-minutes is gone, so it is recorded as deleted.\n"+second.Notice, first.Notice)
	assert.Regexp(t, `^ringi: Claude Code cannot load the agent label-printer: .*no description.*\nhint: .*\n.*/ringi:agents drop label-printer$`, second.Notice)
	assert.Equal(t, []string{
		"label-printer",
		"invoice-match: 請求書と発注書の照合を任せる (adopted 2026-05-12)",
		"pr-digest: 未レビューの PR を一覧にする [読み取り専用] — 朝 / 夕 (adopted 2026-05-15)",
		"label-printer: 出荷ラベルの文面を作る (adopted 2026-05-19; broken)",
		"shipping-cost-review (1)", "survey-digest (2)", "attendance-check (3), cooldown until 2026-06-25", "expense-sorter (3), cooldown over",
	}, rows(first.Context))
}

func rows(context string) (rows []string) {
	for line := range strings.SplitSeq(context, "\n") {
		if row, ok := strings.CutPrefix(line, "- "); ok {
			rows = append(rows, row)
		}
	}
	return rows
}

func TestSessionsThatStartTogetherTellOfADeletionOnce(t *testing.T) {
	w := testenv.New(t)
	w.Write(w.Home.Path("agents", "AGENTS.md"), "- [gone](gone.md) — x [adopted:2026-05-01 / deleted:-]\n")
	var sessions sync.WaitGroup
	var told atomic.Int32
	for range 6 {
		sessions.Go(func() {
			reply, err := start(w)
			if assert.NoError(t, err) {
				told.Add(int32(strings.Count(reply.Notice, "is gone")))
			}
		})
	}
	sessions.Wait()
	assert.EqualValues(t, 1, told.Load())
}

func TestALongIndexShrinksToFit(t *testing.T) {
	w := testenv.New(t)
	w.Write(w.Home.ConfigPath(), "agent_home: ~/unplugged")
	for count, complete := range map[int]bool{50: true, 500: false} {
		var index strings.Builder
		for i := range count {
			fmt.Fprintf(&index, "- [a%d](a%[1]d.md) — %s [adopted:2026-05-01]\n", i, strings.Repeat("長", 300))
		}
		w.Write(w.Home.Path("agents", "AGENTS.md"), index.String())
		reply, err := start(w)
		require.NoError(t, err)
		assert.LessOrEqual(t, host.Length(reply.Context), host.MaxContext)
		assert.Equal(t, complete, len(rows(reply.Context)) == count)
		assert.Equal(t, !complete, strings.Contains(reply.Context, "agents list"))
	}
}

func TestAFaultySettingDeletesNothing(t *testing.T) {
	w := testenv.New(t)
	const index = "- [digest](digest.md) — x [adopted:2026-05-01 / deleted:-]\n"
	file := w.Write(w.Home.Path("agents", "AGENTS.md"), index)
	w.Write(w.Home.ConfigPath(), "agent_home: my-agents")
	_, err := start(w)
	require.ErrorContains(t, err, "config.yaml:1")
	assert.Equal(t, index, w.Read(file))
}

// savedAs encodes a text as editors do.
func savedAs(t *testing.T, form, content string) string {
	t.Helper()
	if strings.Contains(form, "CRLF") {
		content = strings.ReplaceAll(content, "\n", "\r\n")
	}
	name, _, _ := strings.Cut(form, ",")
	saved, err := map[string]encoding.Encoding{
		"UTF-8": unicode.UTF8, "BOM": unicode.UTF8BOM, "Shift_JIS": japanese.ShiftJIS,
		"UTF-16LE": unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), "UTF-16BE": unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
	}[name].NewEncoder().String(content)
	require.NoError(t, err)
	return saved
}

func TestTheIndexAsPeopleSaveIt(t *testing.T) {
	const index = "- [gone](gone.md) ― 議事録 [adopted:2026-05-01 / deleted:-]\n\nメモ\n"
	for _, form := range []string{"UTF-8,CRLF", "BOM", "BOM,CRLF", "UTF-16LE,CRLF", "UTF-16BE", "Shift_JIS,CRLF"} {
		w := testenv.New(t)
		file := w.Write(w.Home.Path("agents", "AGENTS.md"), savedAs(t, form, index))
		reply, err := start(w)
		want := index
		if strings.HasPrefix(form, "Shift_JIS") {
			require.ErrorContains(t, err, "AGENTS.md:1: this is not UTF-8 text")
		} else {
			require.NoError(t, err, form)
			assert.Contains(t, reply.Notice, "gone is gone", form)
			want = strings.Replace(index, "deleted:-", "deleted_at:2026-06-09", 1)
		}
		assert.Equal(t, savedAs(t, form, want), w.Read(file), form)
	}
}

func TestAnAgentAndItsSettingsAsPeopleSaveThem(t *testing.T) {
	const (
		agent    = "---\nname: stock\ndescription: 在庫表の集計\ntools: Read, WebSearch\n---\n集計する。\n"
		settings = "{\n  \"permissions\": {\"allow\": [\"Read\", \"Edit(在庫表/**)\"]}\n}\n"
		judged   = `"WebSearch" is not allowed`
	)
	for _, c := range []struct{ agent, settings, told string }{
		{"UTF-8,CRLF", "UTF-8,CRLF", judged},
		{"BOM,CRLF", "BOM,CRLF", judged},
		{"UTF-8", "UTF-16LE,CRLF", judged},
		{"Shift_JIS", "UTF-8", "stock.md:3: this is not UTF-8 text"},
		{"UTF-16LE,CRLF", "UTF-8", "stock.md:1: the file is saved as UTF-16"},
		{"UTF-8", "UTF-16BE", "settings.json: Claude Code ignores a file saved as big-endian UTF-16"},
		{"UTF-8", "Shift_JIS", "settings.json:2: this is not UTF-8 text"},
	} {
		w := testenv.New(t)
		w.Write(w.Home.Path("agents", "AGENTS.md"), "- [stock](stock.md) — x [adopted:2026-05-01 / deleted:-]\n")
		w.Write(".claude/agents/stock.md", savedAs(t, c.agent, agent))
		w.Write(".claude/settings.json", savedAs(t, c.settings, settings))
		reply, err := start(w)
		assert.Contains(t, fmt.Sprint(reply.Notice, err), c.told)
		assert.NotContains(t, reply.Notice, `"Read"`)
		assert.Contains(t, reply.Context, "- stock: x")
	}
}

func TestAnAgentIsShownByTheNameUnderWhichItLoads(t *testing.T) {
	w := testenv.New(t)
	w.Write(w.Home.Path("agents", "AGENTS.md"), "- [digest](digest.md) — Lists PRs [adopted:2026-05-01]\n")
	w.Write(".claude/agents/digest.md", "---\nname: pr-list\ndescription: Lists PRs\n---\n")
	reply, err := start(w)
	require.NoError(t, err)
	assert.Equal(t, []string{"digest: Lists PRs (adopted 2026-05-01; call it as pr-list)"}, rows(reply.Context))
}
