package packs_test

import (
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/rule/regex"
	"ringi/internal/test/testenv"
)

// A packTester runs commands and tool calls against one pack, and gives the action that it takes.
type packTester struct {
	t     *testing.T
	trial dryrun.Runner
	cwd   string
}

func testerOf(t *testing.T, id item.ID) packTester {
	t.Helper()
	w := testenv.New(t)
	for _, name := range []string{"src/a.ts", "docs/a.md", ".env", ".env.example"} {
		w.Write(name, "")
	}
	w.Write("db/reset.sql", "-- Start again.\nDROP TABLE users;\n")
	w.Write("db/report.sql", "-- Never DROP TABLE users;\nSELECT 1;\n")
	tried, err := dryrun.Of(w.Home, w.Project(), packs.In(lang.English, id))
	require.NoError(t, err)
	return packTester{t, tried, w.Root}
}

func (tester packTester) command(line string) string {
	return tester.trial.Command(line, tester.cwd).Action().String()
}

func (tester packTester) tool(name string, texts ...string) string {
	input, err := json.Marshal(map[string][]string{"blocks": texts})
	require.NoError(tester.t, err)
	return tester.trial.Call(name, string(input), tester.cwd).Action().String()
}

func TestPacksMeetTheirExamplesAndAreQuick(t *testing.T) {
	for _, it := range packs.All() {
		require.NoError(t, dryrun.Vet(it))
		require.NoError(t, it.CheckNoSecret())
		for _, c := range it.Constraints {
			assert.False(t, c.Content != "" && regex.Slow(c.Content), "%s:%d", it.File, c.Line)
		}
	}
}

// Each file has a command on each line, under the verdict that it must get. \n stands for a line break.
func TestVerdictsOnCommands(t *testing.T) {
	for _, id := range []item.ID{packs.DestructiveCommands, packs.Databases, packs.Infrastructure, packs.SecretFiles} {
		data, err := os.ReadFile("testdata/" + string(id) + ".txt")
		require.NoError(t, err)
		tester, want := testerOf(t, id), ""
		for line := range strings.Lines(strings.ReplaceAll(string(data), "PROJECT", filepath.Base(tester.cwd))) {
			line = strings.TrimSpace(line)
			if verdict, ok := strings.CutPrefix(line, "# "); ok {
				want = verdict
			} else if line != "" {
				assert.Equal(t, want, tester.command(strings.ReplaceAll(line, `\n`, "\n")), "%s: %s", id, line)
			}
		}
	}
}

func TestVerdictsOnTools(t *testing.T) {
	databases, secrets := testerOf(t, packs.Databases), testerOf(t, packs.SecretFiles)
	assert.Equal(t, "ask", databases.tool("mcp__supabase__execute_sql", "truncate orders"))
	assert.Equal(t, "pass", databases.tool("mcp__supabase__execute_sql", "select * from orders"))
	assert.Equal(t, "pass", databases.tool("mcp__supabase__search_docs", "drop table"))
	assert.Equal(t, "pass", databases.tool("mcp__slack__post", "DROP TABLE users"))
	for input, want := range map[string]string{`{"file_path": ".env"}`: "ask", `{"file_path": "~/.aws/credentials"}`: "ask", `{"file_path": ".env.example"}`: "pass"} {
		assert.Equal(t, want, secrets.trial.Call("Read", input, secrets.cwd).Action().String(), input)
	}
}

func TestATranslationChangesOnlyTheProse(t *testing.T) {
	for _, english := range packs.All() {
		japanese := packs.In(lang.Japanese, english.ID)
		assert.Equal(t, japanese.Digest, packs.DigestIn(lang.Japanese, english.ID))
		assert.NotEqual(t, english.Title, japanese.Title)
		assert.NotEqual(t, english.Body, japanese.Body)
		require.Len(t, japanese.Constraints, len(english.Constraints))
		for i, c := range japanese.Constraints {
			assert.NotEqual(t, english.Constraints[i].Instead, c.Instead)
			c.Instead = english.Constraints[i].Instead
			assert.Equal(t, english.Constraints[i], c)
		}
	}
}

func TestWhichRulesFitAFolder(t *testing.T) {
	for _, c := range []struct {
		file, text string
		more       []item.ID
	}{
		{"請求書/Thumbs.db", "", nil},
		{"node_modules/x/schema.sql", "", nil},
		{"apps/api/prisma/schema.prisma", "", []item.ID{packs.Databases}},
		{"go.mod", "require github.com/jackc/pgx/v5 v5.0.0", []item.ID{packs.Databases, packs.SecretFiles}},
		{"package.json", "{}", []item.ID{packs.Infrastructure, packs.SecretFiles}},
		{"deploy/Chart.yaml", "", []item.ID{packs.Infrastructure}},
		{".env.example", "", []item.ID{packs.SecretFiles}},
	} {
		w := testenv.New(t)
		w.Write(c.file, c.text)
		assert.Equal(t, append([]item.ID{packs.PersonalData, packs.DestructiveCommands}, c.more...), packs.Fitting(w.Root), c.file)
	}
}
