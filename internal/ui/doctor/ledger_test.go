package doctor

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/guard/snapshot"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/job"
)

// damageLedger corrupts the line that approves the rule, and returns the damaged ledger.
func (m *machine) damageLedger() string {
	damaged := strings.Replace(m.Read(m.stored("ledger.jsonl")), `"approve"`, `"approvd"`, 1)
	m.Write(m.stored("ledger.jsonl"), damaged)
	return damaged
}

func TestADamagedLedgerIsRepairedFromItsCopy(t *testing.T) {
	m := newMachine(t)
	damaged := m.damageLedger()
	m.assertReports(`warning ledger: .*ledger\.jsonl:2: .*nothing was lost.*ledger\.jsonl\.damaged-1`)
	assert.Equal(t, damaged, m.Read(m.stored("ledger.jsonl.damaged-1")))
	assert.NotNil(t, m.Record("no-todo").InForce())
	m.assertHealthy()
}

func TestADeletedLedgerIsRestoredFromItsCopy(t *testing.T) {
	m := newMachine(t)
	m.remove(m.stored("ledger.jsonl"))
	m.assertReports(`warning ledger: .*nothing was lost\.$`)
	assert.NotNil(t, m.Record("no-todo").InForce())
}

func TestARepairThatWouldLoseADecisionIsLeftToAPerson(t *testing.T) {
	m := newMachine(t)
	damaged := m.damageLedger()
	m.remove(m.stored("ledger.jsonl.copy"))
	m.assertReports(`problem ledger: .*ledger\.jsonl:2: .*doctor --salvage`)
	assert.Equal(t, damaged, m.Read(m.stored("ledger.jsonl")))

	left, err := approval.Open(m.Home, m.Project().Key).Inspect()
	require.NoError(t, err)
	assert.Regexp(t, `(?s)line 2: .*approvd.*In force afterwards: nothing\nNot in force: no-todo \(proposed\)`, Describe(left, lang.English))
}

func TestALostTextIsRestoredFromItsFile(t *testing.T) {
	m := newMachine(t)
	m.remove(m.stored("texts"))
	m.assertReports("warning ledger: the stored text of no-todo was lost, and has been restored")
	m.assertHealthy()
}

func TestALostTextIsNotRestoredFromAnEditedFile(t *testing.T) {
	m := newMachine(t)
	m.remove(m.stored("texts"))
	m.Write(ruleFile, strings.Replace(ruleText, "content: TODO", "content: FIXME", 1))
	assert.Regexp(t, "problem ledger: .*no-todo", m.examine())
	assert.Equal(t, item.DigestOf(ruleText), m.Record("no-todo").InForce().Digest)
}

func TestADamagedSnapshotIsCompiledAgain(t *testing.T) {
	m := newMachine(t)
	path := snapshot.Path(m.Home, m.Project().Key)
	intact := m.Read(path)
	m.Write(path, strings.Replace(intact, "Open an issue.", "Do as you like", 1))
	m.assertReports("warning snapshot: .*compiled again")
	assert.Equal(t, intact, m.Read(path))
}

func TestAnInterruptedDecisionIsFinished(t *testing.T) {
	m := newMachine(t)
	approved := review.Decision{Act: approval.Approve, ID: "no-todo", Kind: item.Rule, Digest: item.DigestOf(ruleText)}
	_, err := job.Begin(m.Workspace(), m.Project().Key, []review.Decision{approved}, nil)
	require.NoError(t, err)
	m.remove(ruleFile)
	m.assertReports("warning files: .*interrupted decisions: 1")
	assert.Equal(t, ruleText, m.Read(ruleFile))
	m.assertHealthy()
}

func TestAnInvalidRuleFileIsAProblem(t *testing.T) {
	m := newMachine(t)
	m.Write(".ringi/rules/broken.md", "---\ntitle: Broken\nforbid: [{content: '(', instead: Stop.}]\n---\n")
	m.assertReports(`problem files: .*broken\.md`)
}

func TestTheFileOfARetiredRuleIsOnlyAWarning(t *testing.T) {
	m := newMachine(t)
	m.Decide(approval.Retire, "no-todo", "")
	m.Write(ruleFile, ruleText)
	m.assertReports(`warning files: .*no-todo`)
}

func TestADamagedJournalIsAProblem(t *testing.T) {
	for _, name := range []string{"findings.jsonl", "refresh.jsonl"} {
		m := newMachine(t)
		m.Write(m.stored(name), "junk\n")
		m.assertReports("problem journals: .*" + name + ":1: ")
	}
}

func TestAClockFarBehindTheLedgerIsAWarning(t *testing.T) {
	m := newMachine(t)
	approvedAt := m.Home.Now()
	m.SetClock(approvedAt.Add(-time.Hour))
	m.assertHealthy()
	m.SetClock(approvedAt.Add(-2 * time.Hour))
	m.assertReports("warning clock: the clock says 2026-06-09 08:00:00, but the ledger has an entry of 2026-06-09 10:00:00")
}
