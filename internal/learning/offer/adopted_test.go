package offer_test

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review/upkeep"
)

const adoptedRow = "[fired:2026-06-09 / adopted:2026-06-09 / deleted:-]"

func (o *fixture) upkeep() {
	o.t.Helper()
	_, err := upkeep.Run(o.workspace())
	require.NoError(o.t, err)
}

// deleteAgent removes the file, lets the next session find that out, and returns the file's text.
func (o *fixture) deleteAgent() string {
	o.t.Helper()
	text := o.Read(stockFile)
	require.NoError(o.t, os.Remove(o.Path(stockFile)))
	o.upkeep()
	roster, err := agents.Open(o.Home, o.Project())
	require.NoError(o.t, err)
	require.NoError(o.t, roster.Update(func(index *agents.Index) { index.MarkDeleted("stock-count", roster.Today) }))
	return text
}

func TestApprovalSaysWhichRequestGoesToTheAgent(t *testing.T) {
	o := newFixture(t)
	o.offer()
	assert.Contains(t, o.summaryOf("stock-count"), `"inventory" keeps coming up (2 times). The agent stock-count would take this work over.`)
	assert.Contains(t, o.decide(approval.Approve, "stock-count").In(lang.English), `From now on, ask "`+stockAgain+`" as usual`)
}

func TestAChangeReadsAsOneAndKeepsTheAgentsDates(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Approve, "stock-count")
	o.moveTo("2026-06-20")

	o.offer(citing(), holding("Read", "Bash(ls:*)"))
	assert.Contains(t, o.summaryOf("stock-count"), "This changes the agent stock-count")
	assert.Equal(t, "The change was not made: the agent stock-count stays as it was.", o.decide(approval.Reject, "stock-count").In(lang.English))

	o.offer(citing(), holding("Bash(ls:*)"))
	assert.Contains(t, o.decide(approval.Approve, "stock-count").In(lang.English), "Approved the change to stock-count")
	assert.Contains(t, o.Read(stockFile), "created_at: 2026-06-09")
	assert.Equal(t, adoptedRow, o.row("stock-count"))
}

func TestAFileThatIsPutBackIsOfferedAgainAndKeepsItsDates(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Approve, "stock-count")
	o.moveTo("2026-06-15")
	text := o.deleteAgent()

	o.moveTo("2026-08-20") // the notes behind it have expired
	o.Write(stockFile, text)
	o.upkeep()
	o.upkeep()
	assert.Equal(t, []item.ID{"stock-count"}, o.waiting())
	assert.Contains(t, o.summaryOf("stock-count"), "This brings back the agent")
	o.decide(approval.Approve, "stock-count")
	assert.Equal(t, adoptedRow, o.row("stock-count"))

	o.Write(stockFile, o.deleteAgent())
	o.upkeep()
	assert.Contains(t, o.decide(approval.Reject, "stock-count").In(lang.English), "stays deleted")
	assert.Equal(t, "[fired:2026-06-09 / adopted:2026-06-09 / deleted_at:2026-08-20]", o.row("stock-count"))
	assert.NoFileExists(t, o.Path(stockFile))
}
