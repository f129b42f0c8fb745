package review_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/knowledge/export"
	"ringi/internal/review/deciding"
	"ringi/internal/review/upkeep"
)

const exportedRule = ".claude/rules/ringi/x.md"

// exported has the rules x and y in force, and exported for every client.
func exported(t *testing.T) *fixture {
	t.Helper()
	f := newFixture(t)
	f.Write("AGENTS.md", "# Ours\r\n")
	f.Write(ruleFile, titled("Same title")+"First text.\n\n## Details\n\nMore.\n")
	f.Write(".ringi/rules/y.md", titled("Same title")+"Other text.\n")
	f.decide(approval.Approve)
	view, err := deciding.Show(f.workspace(), approval.Approve, "y", "")
	require.NoError(t, err)
	_, err = deciding.Decide(f.workspace(), aPerson, "", view.Decision)
	require.NoError(t, err)
	for _, change := range f.exportChanges() {
		require.NoError(t, change.Apply(f.Project()))
	}
	return f
}

func (f *fixture) exportChanges() (all []export.Change) {
	inForce, err := approval.Open(f.Home, f.Project().Key).InForce()
	require.NoError(f.t, err)
	for _, client := range export.Clients() {
		changes, err := export.Plan(f.Project(), client, inForce)
		require.NoError(f.t, err)
		all = append(all, changes...)
	}
	return all
}

func TestExportsFollowARevisionAndARetirement(t *testing.T) {
	f := exported(t)
	first := f.Read("AGENTS.md")
	require.NoError(t, f.propose(titled("New title")+"Second text.\n"))
	assert.Contains(t, f.decide(approval.Approve).In(lang.English), "Updated the export in AGENTS.md, "+exportedRule)
	assert.Empty(t, f.exportChanges())

	f.decide(approval.Retire)
	assert.NoFileExists(t, f.Path(exportedRule))
	assert.Contains(t, f.Read("AGENTS.md"), "Other text.")
	assert.Empty(t, f.exportChanges())
	assert.Empty(t, f.ignored)

	f.Write("AGENTS.md", first)
	f.workspace()
	require.Len(t, f.ignored, 1, "a checkout has brought it back")
	require.ErrorContains(t, f.ignored[0].Why, "export --for agents")

	rebasing := f.Write(".git/rebase-merge/head-name", "")
	assert.Empty(t, upkeep.UpdateExports(f.workspace()), "a changed file would stop the rebase")
	require.NoError(t, os.RemoveAll(filepath.Dir(rebasing)))
	assert.Equal(t, []string{"AGENTS.md"}, upkeep.UpdateExports(f.workspace()))
	assert.Empty(t, f.exportChanges())
}

func TestAnEditedExportIsNamedAndLeftAlone(t *testing.T) {
	f := exported(t)
	edited := strings.Replace(f.Read(exportedRule), "More.", "Mine.", 1)
	f.Write(exportedRule, edited)
	assert.Contains(t, f.decide(approval.Retire).In(lang.English), "still in an export: "+exportedRule)
	assert.Equal(t, edited, f.Read(exportedRule))
	assert.NotContains(t, f.Read("AGENTS.md"), "First text.")
}
