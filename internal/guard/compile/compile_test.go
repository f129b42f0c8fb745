package compile_test

import (
	"bytes"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/guard/compile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/item"
	"ringi/internal/rule"
	"ringi/internal/test/testenv"
)

// A ledger is a project's ledger in a temporary home.
type ledger struct {
	*testenv.Machine
	t   *testing.T
	key project.Key
}

func newLedger(t *testing.T) ledger {
	m := testenv.New(t)
	p, err := m.Project().Establish(m.Home)
	require.NoError(t, err)
	return ledger{m, t, p.Key}
}

func (l ledger) record(kind item.Kind, id item.ID, text string, acts ...approval.Act) item.Item {
	l.t.Helper()
	it, err := item.Parse(kind, id, string(id)+".md", []byte(text))
	require.NoError(l.t, err)
	for _, act := range acts {
		require.NoError(l.t, approval.Open(l.Home, l.key).Update(func(tx *approval.Tx) error {
			return tx.AddText(it, approval.Entry{Act: act, Actor: approval.PersonAt(l.Home, approval.Terminal, "")})
		}))
	}
	return it
}

func (l ledger) forbid(id item.ID, command string, acts ...approval.Act) item.Item {
	return l.record(item.Rule, id, "---\ntitle: A rule\nscope: src/**\nforbid: [{command: "+command+", instead: Ask.}]\n---\n", acts...)
}

func (l ledger) open() *snapshot.Snapshot {
	s, err := compile.Open(l.Home, l.key)
	require.NoError(l.t, err)
	return s
}

func commandsIn(t *testing.T, s *snapshot.Snapshot) []string {
	table, err := s.Table(rule.Command)
	require.NoError(t, err)
	var commands []string
	for n := range table.Len() {
		commands = append(commands, table.Entry(n).Key)
	}
	return commands
}

func TestOnlyTheVersionsInForceAreCompiled(t *testing.T) {
	l := newLedger(t)
	l.forbid("waiting", "waiting", approval.Propose)
	l.forbid("rejected", "rejected", approval.Propose, approval.Reject)
	l.forbid("retired", "retired", approval.Propose, approval.Approve, approval.Retire)
	l.forbid("revised", "first", approval.Propose, approval.Approve)
	l.forbid("revised", "second", approval.Propose)
	assert.Equal(t, []string{"first"}, commandsIn(t, l.open()))

	l.forbid("revised", "second", approval.Approve)
	assert.Equal(t, []string{"second"}, commandsIn(t, l.open()))
}

func TestACompiledRuleSaysWhereItComesFrom(t *testing.T) {
	l := newLedger(t)
	it := l.forbid("no-curl", "curl", approval.Propose, approval.Approve)
	table, err := l.open().Table(rule.Command)
	require.NoError(t, err)
	r, _, err := table.Load(0)
	require.NoError(t, err)
	assert.Equal(t, snapshot.Rule{
		Ledger: l.key, ID: "no-curl", Title: "A rule", File: ".ringi/rules/no-curl.md",
		ApprovedBy: "tester, " + l.Home.Now().Local().Format(time.DateOnly), Scope: rule.Scope{"src/**"}, Constraints: it.Constraints,
	}, r)
}

func TestAStoredSnapshotIsFreshUntilTheLedgerChanges(t *testing.T) {
	l := newLedger(t)
	require.NoError(t, compile.Snapshot(l.Home, l.key))
	assert.NoFileExists(t, snapshot.Path(l.Home, l.key), "there is no ledger yet")
	assert.True(t, l.open().IsEmpty())

	l.forbid("no-curl", "curl", approval.Propose, approval.Approve)
	require.NoError(t, compile.Snapshot(l.Home, l.key))
	stored, err := snapshot.Open(l.Home, l.key)
	require.NoError(t, err)
	assert.Equal(t, []string{"curl"}, commandsIn(t, stored))

	l.forbid("no-curl", "curl", approval.Retire)
	_, err = snapshot.Open(l.Home, l.key)
	require.ErrorIs(t, err, snapshot.ErrStale)
}

func TestAnAlteredTextIsReportedAndTheOtherRulesAreServedButNotStored(t *testing.T) {
	l := newLedger(t)
	l.forbid("no-curl", "curl", approval.Propose, approval.Approve)
	altered := l.forbid("no-wget", "wget", approval.Propose, approval.Approve)
	l.Write(filepath.Join(l.key.Dir(l.Home), "texts", string(altered.Digest)+".md"), strings.Replace(altered.Text, "wget", "true", 1))

	var out bytes.Buffer
	require.Error(t, compile.Serve(l.Home, l.key, &out))
	served, err := snapshot.Decode(out.Bytes())
	require.NoError(t, err)
	assert.Equal(t, []string{"curl"}, commandsIn(t, served))

	require.Error(t, compile.Snapshot(l.Home, l.key))
	assert.NoFileExists(t, snapshot.Path(l.Home, l.key), "a stored snapshot would hide the missing rule")
}

func TestALostLedgerIsAnErrorAndNotAnEmptySnapshot(t *testing.T) {
	l := newLedger(t)
	l.forbid("no-curl", "curl", approval.Propose, approval.Approve)
	require.NoError(t, os.Remove(l.key.Ledger(l.Home)))
	var out bytes.Buffer
	require.ErrorContains(t, compile.Serve(l.Home, l.key, &out), "ledger.jsonl")
	assert.Zero(t, out.Len())
}

func TestAnAgentKeepsTheToolsThatWereLastApproved(t *testing.T) {
	l := newLedger(t)
	version := func(tools string, acts ...approval.Act) string {
		return string(l.record(item.Agent, "reviewer", "---\nname: reviewer\ndescription: Reviews\ntools: "+tools+"\n---\nReview.\n", acts...).Digest)
	}
	compiled := func() snapshot.Generated {
		g, found, err := l.open().Generated(snapshot.Agent, "reviewer")
		require.NoError(t, err)
		require.True(t, found)
		return g
	}
	want := snapshot.Generated{
		Kind: snapshot.Agent, ID: "reviewer", Tools: []string{"Read"},
		Digests: []string{version("Read", approval.Propose, approval.Approve)}, Unapproved: []string{version("Read, Write", approval.Propose)},
	}
	assert.Equal(t, want, compiled())

	version("Read", approval.Retire)
	want.Dormant = true
	assert.Equal(t, want, compiled())

	_, found, err := l.open().Generated(snapshot.Skill, "reviewer")
	require.NoError(t, err)
	assert.False(t, found)
}
