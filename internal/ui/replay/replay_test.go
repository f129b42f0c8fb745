package replay_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/replay"
)

const (
	rule      = "---\ntitle: No secrets\nforbid: [{path: .env, instead: Edit .env.example.}]\n---\n"
	writeEnv  = "-- event PreToolUse --\n" + `{"tool_name":"Write","tool_input":{"file_path":"${PROJECT}/.env","content":"x"}}` + "\n"
	forbidden = "-- approved rule no-env --\n" + rule + writeEnv
	quiet     = "-- event Stop --\n"
)

func play(t *testing.T, fixture string) ([]replay.Mismatch, error) {
	t.Helper()
	f, err := replay.Parse("f.txtar", []byte(fixture))
	if err != nil {
		return nil, err
	}
	return replay.Player{Bin: plugintest.Bin(t), Env: os.Environ()}.Play(f)
}

func TestTheManualsExamplePassesHoweverItIsSaved(t *testing.T) {
	page, err := os.ReadFile(filepath.Join(testenv.Checkout(t), "docs", "reference", "fixtures.md"))
	require.NoError(t, err)
	_, example, _ := strings.Cut(string(page), "```txtar\n")
	example, _, _ = strings.Cut(example, "```")
	untidy := "\uFEFF" + strings.NewReplacer(" --\n", "-- \r\n\r\n", "\n", " \r\n", "-- event", " --Event").Replace(example)

	for _, fixture := range []string{example, untidy} {
		mismatches, err := play(t, fixture)
		require.NoError(t, err)
		assert.Empty(t, mismatches)
	}
}

func TestEachExpectationCanFail(t *testing.T) {
	for fixture, diff := range map[string]string{
		forbidden:                             "+deny: ",
		forbidden + "-- reply --\nask: ...\n": "-ask: ...",
		forbidden + "-- reply --\ndeny: ...\n-- never --\n.env.example": "+.env.example",
		writeEnv + "-- reply --\ndeny: ...\n":                           "-deny: ...",
		writeEnv + "-- reply --\n...\n":                                 "-...",
		quiet + "-- want a --\n":                                        "-a",
		quiet + "-- file a --\nx\n-- want a --\ny\n":                    "-y\n+x",
		quiet + "-- file a (crlf) --\nx\n-- want a --\nx\n":             "-x\n+x",
		quiet + "-- file a --\n-- absent a --\n":                        "+a",
	} {
		mismatches, err := play(t, fixture)
		require.NoError(t, err, fixture)
		require.Len(t, mismatches, 1, fixture)
		assert.Contains(t, mismatches[0].In(lang.English), diff, fixture)
	}
}

func TestAWildcardMayStandBesideAFullStop(t *testing.T) {
	mismatches, err := play(t, quiet+"-- file a --\nDone.\nSee .env\n-- want a --\nDone....See....env\n")
	require.NoError(t, err)
	assert.Empty(t, mismatches)
}

func TestFilesChangeBetweenEvents(t *testing.T) {
	mismatches, err := play(t, quiet+`-- file dir/a (bom, crlf) --
one
-- link b -> dir/a --
-- append b (no-newline) --
${HOME}
-- want dir/a (bom, crlf, no-newline) --
one
${HOME}
-- commit --
-- remove dir --
-- absent dir/a --
`)
	require.NoError(t, err)
	assert.Empty(t, mismatches)
}

func TestProblemsNameTheLine(t *testing.T) {
	for fixture, problem := range map[string]string{
		"nothing\n":                            "f.txtar: there is no event",
		"intro\n-- evnt Stop --\n":             `f.txtar:2: "evnt" is not a step`,
		"-- reply --\n" + quiet:                "f.txtar:1: no event comes before",
		quiet + "{}\n-- file --\n":             "f.txtar:3: this header is not in the form",
		quiet + "-- file a (cr) --\n":          `f.txtar:2: file has no option "cr"`,
		quiet + "-- commit --\ntext\n":         "f.txtar:2: commit takes no text",
		quiet + "-- clock noon --\n":           `f.txtar:2: "noon" is not a time`,
		quiet + "{broken\n":                    "f.txtar:1: the event is not a JSON object",
		"-- event PreTooluse --\n":             "f.txtar:1: no hook answers",
		"-- event PreTooluse rule-guard --\n":  "f.txtar:1: no hook answers",
		"-- event Stop ringi --\n":             `f.txtar:1: "ringi" is not a hook`,
		quiet + "-- approve missing --\n":      "f.txtar:2: ",
		quiet + "-- ringi show missing --\n":   "f.txtar:2: the command failed",
		quiet + "-- approved rule a --\nbad\n": "f.txtar:2: ",
	} {
		_, err := play(t, fixture)
		assert.ErrorContains(t, err, problem, fixture)
	}
}

func TestAFixtureStaysInItsScratchFolder(t *testing.T) {
	outside := filepath.ToSlash(t.TempDir())
	for _, steps := range []string{
		"-- file " + outside + "/a --\n",
		"-- append ${SCRATCH}/../" + filepath.Base(outside) + " --\n",
		"-- remove " + outside + " --\n",
		"-- link a -> " + outside + " --\n",
		"-- env --\nRINGI_HOME=" + outside + "\n",
		"-- env --\nHOME=" + outside + "\n",
		"-- env --\nCLAUDE_PROJECT_DIR=" + outside + "\n",
		"-- file ~/.ringi/config.yaml --\nnotes_home: " + outside + "\n",
		"-- file ~/.ringi/config.yaml --\nagent_home: " + outside + "\n",
		"-- event Stop --\n" + `{"cwd":"` + outside + `"}` + "\n",
		"-- ringi propose rule " + outside + "/a.md --\n",
		"-- ringi approve a --\n",
		"-- file .git/config --\n",
		"-- link here -> ${PROJECT} --\n-- file here/.GIT/config --\n",
		"-- file ~/.ringi/personal/ledger.jsonl --\n",
	} {
		_, err := play(t, steps+quiet)
		require.Error(t, err, steps)
		assert.Regexp(t, "outside the scratch folder|a fixture cannot|only git or ringi writes", err.Error())
		entries, err := os.ReadDir(outside)
		require.NoError(t, err)
		assert.Empty(t, entries, steps)
	}
}

func TestTheCallersHomeIsLeftAlone(t *testing.T) {
	w := testenv.New(t)
	f, err := replay.Parse("f.txtar", []byte(writeEnv+"-- reply --\ndeny: ...\n"))
	require.NoError(t, err)
	player := replay.Player{Bin: plugintest.Bin(t), Env: w.Home.Env.With("RINGI_HOME", w.Home.Dir), Rules: []string{w.Write("no-env.md", rule)}}
	mismatches, err := player.Play(f)
	require.NoError(t, err)
	assert.Empty(t, mismatches)
	assert.NoDirExists(t, w.Home.Dir)
	assert.NoDirExists(t, w.Path(".ringi"))
}

func TestUpdateRewritesOnlyWhatFailed(t *testing.T) {
	w := testenv.New(t)
	const kept = "-- reply --\ndeny: ...\n"
	file := w.Write("f.txtar", "Intro.\n"+forbidden+kept+writeEnv+"-- file a --\nnew\n-- want a --\nold\n")
	player := replay.Player{Bin: plugintest.Bin(t), Env: os.Environ(), Update: true}
	for _, updated := range []bool{true, false} {
		result, err := player.PlayFile(file)
		require.NoError(t, err)
		assert.Empty(t, result.Mismatches)
		assert.Equal(t, updated, result.Updated)
	}
	assert.Contains(t, w.Read(file), "Intro.\n"+forbidden+kept+writeEnv+"-- reply --\ndeny: ")
	assert.Contains(t, w.Read(file), "-- want a --\nnew\n")
}

func TestAnEmptyHeaderIsNamedByItsLine(t *testing.T) {
	_, err := replay.Parse("f.txtar", []byte("Intro.\r\n-- --\r\n"))
	require.ErrorContains(t, err, "f.txtar:2: this header names no step")
}

func FuzzParse(f *testing.F) {
	f.Add(forbidden + "-- reply --\n...\n-- file a b (crlf, bom) --\n-- # remark --\n")
	f.Fuzz(func(t *testing.T, fixture string) {
		if _, err := replay.Parse("f.txtar", []byte(fixture)); err != nil {
			var problem *lang.FileError
			require.ErrorAs(t, err, &problem)
			assert.LessOrEqual(t, problem.Line, 1+len(fixture))
		}
	})
}
