package findings_test

import (
	"encoding/json"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/approval/journal"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/test/testenv"
)

type fixture struct {
	*testenv.Machine
	t *testing.T
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	w := fixture{testenv.New(t), t}
	w.Write("auth.go", "package auth\n")
	return w
}

func (w fixture) writer() findings.Writer {
	return findings.Writer{Home: w.Home, Project: w.Project(), By: approval.Actor{Type: approval.Agent, Name: "claude"}}
}

func (w fixture) try(subject, claim string, link findings.Link) (findings.Finding, error) {
	return w.writer().Add(findings.Draft{Subject: subject, Claim: claim, Evidence: []string{"auth.go:1"}, Dir: w.Root, Link: link})
}

func (w fixture) add(claim string, link findings.Link) findings.ID {
	w.t.Helper()
	f, err := w.try("token-refresh", claim, link)
	require.NoError(w.t, err)
	return f.ID
}

// states is the state of each finding for a reader in p, oldest first.
func (w fixture) statesIn(p project.Project) string {
	w.t.Helper()
	set, err := findings.Load(w.Home, p)
	require.NoError(w.t, err)
	var states []string
	for _, f := range set.All() {
		states = append(states, string(set.Status(f, evidence.In(p)).State))
	}
	return strings.Join(states, " ")
}

func (w fixture) states() string { return w.statesIn(w.Project()) }

func TestAFindingFollowsTheReadersCheckout(t *testing.T) {
	w := newFixture(t)
	w.Git("add", ".")
	w.Git("commit", "-qm", "start")
	w.add("Tokens refresh lazily.", findings.Link{})
	elsewhere := filepath.Join(filepath.Dir(w.Root), "worktree")
	w.Git("worktree", "add", "-q", elsewhere)
	other, err := project.Find(w.Home, elsewhere)
	require.NoError(t, err)

	w.Write("auth.go", "package auth\n// changed outside the cited line\n")
	assert.Equal(t, "stale", w.states())
	assert.Equal(t, "live", w.statesIn(other))
	w.Git("checkout", "auth.go")
	assert.Equal(t, "live", w.states())
}

func TestTheClaimIsLimitedInCharacters(t *testing.T) {
	w := newFixture(t)
	_, err := w.try("s", strings.Repeat("あ", 501), findings.Link{})
	require.ErrorContains(t, err, "501 characters")
	_, err = w.try("s", " \n", findings.Link{})
	require.ErrorContains(t, err, "needs a claim")
	_, err = w.writer().Add(findings.Draft{Subject: "s", Claim: "c"})
	require.ErrorContains(t, err, "evidence")
	assert.Empty(t, w.states())

	_, err = w.try("s", strings.Repeat("あ", 500), findings.Link{})
	require.NoError(t, err)
}

func TestASecondFindingOnASubjectMustLinkToTheFirst(t *testing.T) {
	w := newFixture(t)
	first := w.add("Lazily.", findings.Link{})
	for _, subject := range []string{"token-refresh", "Token Refresh", "ｔｏｋｅｎ＿ｒｅｆｒｅｓｈ"} {
		_, err := w.try(subject, "Eagerly.", findings.Link{})
		require.ErrorContains(t, err, "confirms, replaces or contradicts "+string(first))
	}
	for want, link := range map[string]findings.Link{
		"only one":   {Confirms: first, Replaces: first},
		"no finding": {Replaces: "f-00000000"},
	} {
		_, err := w.try("token-refresh", "Eagerly.", link)
		require.ErrorContains(t, err, want)
	}
	_, err := w.try("logging", "As JSON.", findings.Link{Contradicts: first})
	require.ErrorContains(t, err, "use the same subject")

	w.Write("auth.go", "package auth // rewritten\n")
	w.add("Eagerly.", findings.Link{})
	assert.Equal(t, "stale live", w.states())
}

func TestAContradictionWithholdsBothSides(t *testing.T) {
	w := newFixture(t)
	first := w.add("Lazily.", findings.Link{})
	second := w.add("On demand.", findings.Link{Confirms: first})
	assert.Equal(t, "live live", w.states())
	rival := w.add("Eagerly.", findings.Link{Contradicts: second})
	assert.Equal(t, "contradicted contradicted contradicted", w.states())

	require.NoError(t, w.writer().Withdraw(rival))
	assert.Equal(t, "live live withdrawn", w.states())
	require.NoError(t, w.writer().Restore(rival))
	require.NoError(t, w.writer().Withdraw(first))
	assert.Equal(t, "withdrawn contradicted contradicted", w.states())
	require.NoError(t, w.writer().Withdraw(second))
	assert.Equal(t, "withdrawn withdrawn live", w.states())
}

func TestEveryChangeIsAttributedAndCanBeUndone(t *testing.T) {
	w := newFixture(t)
	first := w.add("Lazily.", findings.Link{})
	better := w.add("Lazily, under a lock.", findings.Link{Replaces: first})
	assert.Equal(t, "replaced live", w.states())
	_, err := w.try("token-refresh", "Yes.", findings.Link{Confirms: first})
	require.ErrorContains(t, err, "replaced by")
	require.ErrorContains(t, w.writer().Restore(first), "withdraw that first")

	require.NoError(t, w.writer().Withdraw(better))
	assert.Equal(t, "replaced withdrawn", w.states())
	require.NoError(t, w.writer().Restore(first))
	assert.Equal(t, "live withdrawn", w.states())

	history, err := journal.Read[json.RawMessage](findings.Log(w.Home, w.Project()))
	require.NoError(t, err)
	require.Len(t, history, 4)
	for _, entry := range history {
		assert.Equal(t, "claude", entry.By.Name)
	}
}

func TestAnImportKeepsItsAuthorAndDigests(t *testing.T) {
	theirs, mine := newFixture(t), newFixture(t)
	f, err := theirs.try("token-refresh", "Lazily.", findings.Link{})
	require.NoError(t, err)
	f.By = approval.Actor{Type: approval.Person, Channel: approval.Signature, Name: "teammate"}
	mine.Write("auth.go", "package other\n")

	added, err := mine.writer().Import(f)
	require.NoError(t, err)
	assert.True(t, added)
	assert.Equal(t, "stale", mine.states())
	mine.Write("auth.go", "package auth\n")
	assert.Equal(t, "live", mine.states())
	set, err := findings.Load(mine.Home, mine.Project())
	require.NoError(t, err)
	assert.Equal(t, []findings.Finding{f}, set.Active())

	require.NoError(t, mine.writer().Withdraw(f.ID))
	added, err = mine.writer().Import(f)
	require.NoError(t, err)
	assert.False(t, added)
	assert.Equal(t, "withdrawn", mine.states())

	f.ID, f.Evidence[0].Path = "f-00000000", "../outside"
	_, err = mine.writer().Import(f)
	assert.ErrorContains(t, err, "not a verified file")
}

func TestAStaleFindingDoesNotBlockAnUndoAndTheNewerOneWins(t *testing.T) {
	w := newFixture(t)
	first := w.add("Lazily.", findings.Link{})
	require.NoError(t, w.writer().Withdraw(first))
	w.Write("other.go", "package other\n")
	_, err := w.writer().Add(findings.Draft{Subject: "token-refresh", Claim: "Eagerly.", Evidence: []string{"other.go"}, Dir: w.Root})
	require.NoError(t, err)

	w.Write("other.go", "package changed\n")
	require.NoError(t, w.writer().Restore(first))
	assert.Equal(t, "live stale", w.states())
	w.Write("other.go", "package other\n")
	assert.Equal(t, "older live", w.states())
}

func TestAReasonNamesAllThatWithholdsAFinding(t *testing.T) {
	w := newFixture(t)
	w.Write("other.go", "package other\n")
	f, err := w.writer().Add(findings.Draft{Subject: "token-refresh", Claim: "Lazily.", Evidence: []string{"auth.go", "other.go"}, Dir: w.Root})
	require.NoError(t, err)
	one, two := w.add("Eagerly.", findings.Link{Contradicts: f.ID}), w.add("Never.", findings.Link{Contradicts: f.ID})
	w.Write("auth.go", "package changed\n")
	w.Write("other.go", "package changed\n")

	reports, err := findings.List(w.Home, w.Project(), false)
	require.NoError(t, err)
	assert.Equal(t, "contradicted: withheld until it or each of "+string(one)+", "+string(two)+
		` is withdrawn; also stale: withheld while each of "auth.go", "other.go" differs here`, reports[0].Reason.In(lang.English))
}
