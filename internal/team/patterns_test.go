//go:build !windows

package team_test

import (
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
)

const claim = "The connection pool is never closed on shutdown."

func (m machine) addFinding(subject, claim string, more ...string) string {
	m.t.Helper()
	return strings.TrimSpace(m.ringi(0, append([]string{"finding", "add", "--subject", subject, "--claim", claim, "--evidence", "src/db.go"}, more...)...))
}

// delivery is what a new session is given when it asks about the pool.
func (m machine) delivery(session string) string {
	m.t.Helper()
	m.start()
	id := `"session_id":"` + session + `"`
	return m.hook("knowledge-courier", host.SessionStart, "{"+id+"}") +
		m.hook("knowledge-courier", host.UserPromptSubmit, `{`+id+`,"prompt":"Is the connection pool in src/db.go closed on shutdown?"}`)
}

func (m machine) states() string {
	m.t.Helper()
	return gjson.Get(m.ringi(0, "team", "analyze", "--json"), "#.state").Raw
}

func (m machine) share(args ...string) string {
	m.t.Helper()
	m.pull()
	shown := m.confirm(append([]string{"team", "share"}, args...)...)
	m.push()
	return shown
}

func TestASharedFindingNeedsACurrentMemberAndTheReadersFiles(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	id := member.addFinding("db-pool", claim)
	assert.Contains(t, member.share(), claim)
	assert.NotContains(t, member.read(member.statement("share")), "session")
	assert.Contains(t, member.confirm("team", "share"), "nothing new")

	admin.pull()
	assert.Contains(t, admin.delivery("a"), claim)
	require.NoError(t, admin.Write("src/db.go", "package other\n"))
	assert.NotContains(t, admin.delivery("b"), claim)
	admin.git("checkout", ".")

	owner.pull()
	owner.confirm("team", "remove", "the member")
	owner.push()
	admin.pull()
	assert.NotContains(t, admin.delivery("c"), claim)
	assert.JSONEq(t, "[]", admin.states())

	owner.SetClock(time.Date(2026, 7, 1, 0, 0, 0, 0, time.UTC)) // at one instant, the grant would be the very one that ended
	owner.confirm("team", "add", "the member", "--key", member.key()+".pub")
	owner.push()
	admin.pull()
	assert.Contains(t, admin.delivery("d"), claim, "as on a machine that never saw them leave")

	admin.ringi(0, "finding", "withdraw", id)
	admin.approve("one", "alpha")
	assert.NotContains(t, admin.delivery("e"), claim, "what the reader withdrew stays withdrawn")
}

func TestAWithdrawnFindingIsTakenBack(t *testing.T) {
	_, admin, member, _ := threeClones(t)
	id := member.addFinding("db-pool", claim)
	member.share()
	admin.pull()
	assert.Contains(t, admin.delivery("a"), claim)
	member.ringi(0, "finding", "withdraw", id)
	assert.Contains(t, member.share(), "taken back")
	admin.pull()
	assert.NotContains(t, admin.delivery("b"), claim)
}

func TestAPatternNeedsTwoPeopleAndAnAdmin(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	member.share("--correction", claim)
	member.share("--correction", "The connection pool is not closed on shutdown")
	assert.JSONEq(t, `["draft"]`, member.states(), "one person twice is one person")
	assert.JSONEq(t, "[]", member.ringi(0, "list", "--pending", "--json"))

	admin.share("--correction", "Close the connection pool on shutdown", "--correction", "Write dates as ISO 8601")
	member.pull()
	assert.ElementsMatch(t, []any{"proposed", "draft"}, gjson.Parse(member.states()).Value())
	id := gjson.Get(member.ringi(0, "list", "--pending", "--json"), "0.id").Str
	assert.Contains(t, member.refused("approve", id), "only an owner or admin")
	assert.Contains(t, member.refused("reject", id), "only an owner or admin")
	assert.NotContains(t, member.delivery("a"), claim)

	owner.pull()
	owner.states()
	owner.confirm("approve", gjson.Get(owner.ringi(0, "list", "--pending", "--json"), "0.id").Str)
	owner.push()
	member.pull()
	assert.Contains(t, member.delivery("b"), claim)
	assert.Contains(t, member.states(), "approved")
	assert.JSONEq(t, "[]", member.ringi(0, "list", "--pending", "--json"), "whatever id the pattern had on this machine")
}

func TestARejectedPatternIsNotRaisedAgainFromTheSameEvidence(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	member.addFinding("db-pool", claim)
	admin.addFinding("DB pool", "Nothing calls Close on the pool.")
	member.share("findings")
	admin.share("findings")
	assert.JSONEq(t, `["proposed"]`, admin.states())
	admin.confirm("reject", "pattern-db-pool")
	admin.push()

	owner.pull()
	owner.SetClock(time.Date(2027, 6, 1, 0, 0, 0, 0, time.UTC))
	assert.JSONEq(t, "[]", owner.states())
}

func TestAnUnansweredPatternExpires(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	owner.approve("one", "alpha")
	owner.push()
	for _, m := range []machine{admin, member} {
		m.pull()
		require.True(t, m.blocks("alpha and private words"))
		assert.Contains(t, m.share("objections"), `objection by one in "src"`)
		assert.NotContains(t, m.confirm("team", "share", "objections"), "objection by")
	}
	require.Error(t, member.Git("grep", "private words"))
	assert.JSONEq(t, `["proposed"]`, member.states())
	member.SetClock(time.Date(2026, 7, 9, 0, 0, 0, 0, time.UTC))
	member.states()
	member.SetClock(time.Date(2026, 7, 10, 0, 0, 0, 0, time.UTC))
	assert.JSONEq(t, `["expired"]`, member.states())
}

func TestFindingsThatContradictSupportNoPattern(t *testing.T) {
	_, admin, member, _ := threeClones(t)
	id := member.addFinding("db-pool", claim)
	member.share()
	admin.pull()
	admin.start()
	admin.addFinding("db-pool", "The pool is closed by the server.", "--contradicts", id)
	admin.share()
	member.pull()
	assert.NotContains(t, member.delivery("a"), claim)
	assert.JSONEq(t, "[]", member.states())
}

func TestOnePullCanWithdrawAFindingAndBringItsReplacement(t *testing.T) {
	_, admin, member, _ := threeClones(t)
	id := member.addFinding("db-pool", "The pool is closed by the server.")
	member.share()
	admin.pull()
	admin.start()
	member.ringi(0, "finding", "withdraw", id)
	member.addFinding("db-pool", claim)
	assert.Contains(t, member.refused("team", "share", "findngs"), "names nothing")
	member.share()
	admin.pull()
	assert.Contains(t, admin.delivery("a"), claim)
}

func TestEvidenceKeepsItsAuthorAfterANewKeyOrName(t *testing.T) {
	owner, admin, member, origin := threeClones(t)
	member.addFinding("db-pool", claim)
	member.share()
	admin.share("--correction", "Write dates as ISO 8601")
	owner.pull()
	owner.confirm("team", "remove", "the member")
	owner.confirm("team", "add", "the member", "--key", newMachine(t, origin).key()+".pub")
	owner.confirm("team", "add", "the reviewer", "--key", admin.key()+".pub", "--role", "admin")
	owner.push()
	admin.share("--correction", "Always write dates as ISO 8601")
	assert.Contains(t, admin.delivery("a"), claim)
	assert.JSONEq(t, `["draft","draft"]`, admin.states())
}

func TestADecidedPatternIsNotProposedOnAnotherMachine(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	member.share("--correction", claim)
	admin.share("--correction", "Close the connection pool on shutdown")
	member.pull()
	assert.JSONEq(t, `["proposed"]`, member.states())
	assert.Empty(t, member.start(), "a member is not asked for what they cannot give")

	id := gjson.Get(admin.ringi(0, "team", "analyze", "--json"), "0.id").Str
	assert.Contains(t, admin.start(), id)
	admin.confirm("approve", id)
	admin.confirm("retire", id)
	admin.push()
	for _, m := range []machine{owner, member} {
		m.pull()
		assert.JSONEq(t, `["retired"]`, m.states())
	}
}

func TestAnalyzeKeepsARewording(t *testing.T) {
	_, admin, member, _ := threeClones(t)
	member.share("--correction", claim)
	admin.share("--correction", "Close the connection pool on shutdown")
	id := gjson.Get(admin.ringi(0, "team", "analyze", "--json"), "0.id").Str
	require.NoError(t, admin.Write(".ringi/patterns/"+id+".md", "---\ntitle: Close the pool\n---\nIn my own words.\n"))
	admin.states()
	assert.Contains(t, admin.confirm("approve", id), "In my own words.")
}

func TestTwoPatternsNeverShareAnID(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	owner.approve("db-pool", "alpha")
	owner.push()
	member.addFinding("db-pool", claim)
	for _, m := range []machine{member, admin} {
		m.pull()
		require.True(t, m.blocks("alpha"))
		m.share()
	}
	first := admin.ringi(0, "team", "analyze", "--json")
	assert.NotEqual(t, gjson.Get(first, "0.id").Str, gjson.Get(first, "1.id").Str)
	assert.JSONEq(t, first, admin.ringi(0, "team", "analyze", "--json"))
}

func TestOnlyItsAuthorBringsBackASharedFinding(t *testing.T) {
	owner, admin, member, _ := threeClones(t)
	id := member.addFinding("db-pool", claim)
	member.share()
	admin.pull()
	assert.Contains(t, admin.ringi(0, "finding", "list"), id, "straight after the pull")
	owner.pull()
	owner.ringi(0, "finding", "withdraw", id)

	for _, session := range []string{"a", "b"} {
		member.ringi(0, "finding", "withdraw", id)
		assert.Contains(t, member.share(), "taken back")
		for _, reader := range []machine{admin, owner} {
			reader.pull()
			assert.Contains(t, reader.refused("finding", "withdraw", "--undo", id), "its author took it back")
		}
		member.ringi(0, "finding", "withdraw", "--undo", id)
		assert.Contains(t, member.share(), claim)
		assert.Contains(t, member.confirm("team", "share"), "nothing new")
		admin.pull()
		assert.Contains(t, admin.delivery(session), claim)
	}
	owner.pull()
	assert.NotContains(t, owner.delivery("a"), claim, "the reader's own withdrawal stays")

	owner.confirm("team", "remove", "the member")
	owner.push()
	admin.pull()
	assert.Contains(t, admin.refused("finding", "withdraw", "--undo", id), "no longer in your team")
}

func TestOfTwoUnrelatedFindingsOnlyTheNewerIsDelivered(t *testing.T) {
	_, m, _, _ := threeClones(t)
	const newer = "The server closes the connection pool on shutdown."
	m.addFinding("db-pool", claim)
	assert.Contains(t, m.delivery("a"), claim)
	require.NoError(t, m.Write("src/db.go", "package other\n"))
	require.NoError(t, m.Write("src/server.go", "package db\n"))
	id := strings.TrimSpace(m.ringi(0, "finding", "add", "--subject", "db-pool", "--claim", newer, "--evidence", "src/server.go"))
	m.git("checkout", "src/db.go")
	both := m.delivery("b")
	assert.Contains(t, both, newer)
	assert.NotContains(t, both, claim)
	assert.NotContains(t, m.ringi(0, "search", "connection pool"), "never closed")

	require.NoError(t, m.Write("src/server.go", "package other\n"))
	assert.Contains(t, m.delivery("c"), claim)
	require.NoError(t, m.Write("src/server.go", "package db\n"))
	m.ringi(0, "finding", "withdraw", id)
	assert.Contains(t, m.delivery("d"), claim)
}

func TestAPatternWaitsWithoutAnalyzeAndLeavesNothingBehind(t *testing.T) {
	for _, act := range []string{"approve", "reject"} {
		t.Run(act, func(t *testing.T) {
			owner, admin, member, _ := threeClones(t)
			member.share("--correction", claim)
			admin.share("--correction", "Close the connection pool on shutdown")
			member.pull()
			member.states()
			owner.pull()
			announced := owner.start()
			id := gjson.Get(admin.ringi(0, "list", "--pending", "--json"), "0.id").Str
			require.NotEmpty(t, id)
			assert.Contains(t, announced, id)

			require.NoError(t, owner.Write(".ringi/patterns/"+id+".md", "---\ntitle: Close the pool\n---\nIn my own words.\n"))
			if owner.confirm(act, id); act == "reject" {
				require.NoError(t, os.Remove(owner.Path(".ringi/patterns/"+id+".md")))
			}
			owner.push()
			for _, m := range []machine{owner, admin, member} {
				m.pull()
				assert.JSONEq(t, "[]", m.ringi(0, "list", "--pending", "--json"))
				assert.NotContains(t, m.states(), "proposed")
				m.refused("approve", id)
			}
		})
	}
}
