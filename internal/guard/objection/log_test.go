package objection_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/guard/objection"
	"ringi/internal/rule"
	"ringi/internal/test/testenv"
)

func TestSecretsAreMaskedInEveryField(t *testing.T) {
	m, token := testenv.New(t), "ghp_"+strings.Repeat("a1", 18)
	// In the reason, the token straddles the place where a long text is cut.
	e := objection.Entry{Call: "curl " + token, Reason: strings.Repeat("x ", 995) + token, Hits: []objection.Hit{{Match: token}}}
	require.NoError(t, objection.Record(m.Home, e))

	log := m.Read(m.Home.Path("objections", "log.jsonl"))
	assert.Contains(t, log, "curl [masked]")
	assert.NotContains(t, log, "ghp_")
	assert.Equal(t, token, e.Hits[0].Match, "the caller's entry is unchanged")
}

func TestASecretInAFilesNameIsNotLogged(t *testing.T) {
	m, name := testenv.New(t), "keys/ghp_"+strings.Repeat("Fake1", 7)+"0.txt"
	for _, file := range []string{name, "keys/plain.txt"} {
		require.NoError(t, objection.Record(m.Home, objection.Entry{
			Hits: []objection.Hit{{Path: file}}, Exceptions: []objection.Grantable{{Exception: rule.Exception{File: file}}}, ExceptionsSuffice: true,
		}))
	}
	assert.NotContains(t, m.Read(m.Home.Path("objections", "log.jsonl")), "ghp_")

	entries, err := objection.Log(m.Home)
	require.NoError(t, err)
	require.Len(t, entries, 2)
	assert.Equal(t, "keys/[masked].txt", entries[0].Hits[0].Path)
	assert.Empty(t, entries[0].Exceptions, "an exception for a masked name would match no file")
	assert.False(t, entries[0].ExceptionsSuffice)
	assert.Equal(t, "keys/plain.txt", entries[1].Hits[0].Path)
	assert.Len(t, entries[1].Exceptions, 1)
	assert.True(t, entries[1].ExceptionsSuffice)
}

func TestALineThatCannotBeReadCostsNoOtherEntry(t *testing.T) {
	m := testenv.New(t)
	path := m.Home.Path("objections", "log.jsonl")
	require.NoError(t, objection.Record(m.Home, refused("before")))
	m.Write(path, m.Read(path)+`{"v":2,"call":"of a later format"}`+"\n"+`{"v":1,"call":"cut sh`)
	require.NoError(t, objection.Record(m.Home, refused("after")))

	entries, err := objection.Log(m.Home)
	require.NoError(t, err)
	require.Len(t, entries, 2)
	assert.Equal(t, []string{"before", "after"}, []string{entries[0].Call, entries[1].Call})
}

func TestAnEntryConcernsTheSessionsProjectAndThoseWhoseRulesItBroke(t *testing.T) {
	assert.True(t, objection.Entry{Project: "shop"}.Concerns(shop))
	assert.True(t, objection.Entry{Project: "blog", Hits: []objection.Hit{{Ledger: "shop"}}}.Concerns(shop))
	assert.False(t, objection.Entry{Project: "blog", Hits: []objection.Hit{{Ledger: "blog"}}}.Concerns(shop))
}

func TestACallCountsOnceAndNotAgainWhenItIsAllowed(t *testing.T) {
	h := testenv.New(t).Home
	curl, wget := rule.Constraint{Kind: rule.Command, Commands: []string{"curl"}}, rule.Constraint{Kind: rule.Command, Commands: []string{"wget"}}
	hit := objection.Hit{Ledger: "shop", Rule: "offline", Constraint: objection.Mark(curl)}
	for _, outcome := range []objection.Outcome{objection.Denied, objection.Allowed, objection.Warned} {
		require.NoError(t, objection.Record(h, objection.Entry{Outcome: outcome, Hits: []objection.Hit{hit, hit}}))
	}
	counts, err := objection.Fired(h)
	require.NoError(t, err)

	curl.Line, curl.Instead = 9, "Reworded."
	assert.Equal(t, 2, counts.Rule("shop", "offline").Times)
	assert.Equal(t, 2, counts.Constraint("shop", "offline", curl).Times)
	assert.Zero(t, counts.Constraint("shop", "offline", wget).Times)
	assert.Zero(t, counts.Rule("blog", "offline").Times)
}

func TestCountsOutliveTheEntriesThatTheLogDrops(t *testing.T) {
	const calls = 100
	h := testenv.New(t).Home
	hits := slices.Repeat([]objection.Hit{{Ledger: "key", Rule: "long", Path: strings.Repeat("a", 2000)}}, 10)
	for range calls {
		require.NoError(t, objection.Record(h, objection.Entry{Outcome: objection.Denied, Hits: hits}))
	}
	kept, err := objection.Log(h)
	require.NoError(t, err)
	assert.Less(t, len(kept), calls)
	counts, err := objection.Fired(h)
	require.NoError(t, err)
	assert.Equal(t, calls, counts.Rule("key", "long").Times)
}

// Stored counts are keyed by these marks, so they must never change.
func TestMarksAreThoseOfFormat1(t *testing.T) {
	assert.Equal(t, "01fe15a4", objection.Mark(rule.Constraint{Kind: rule.FilePath, Path: "gen/**", When: rule.Write}))
	assert.Equal(t, "1a99ab5f", objection.Mark(rule.Constraint{Kind: rule.Command, Commands: []string{"curl"}, Content: "key"}))
}

func TestADescribedEntryCannotFakeAnotherLine(t *testing.T) {
	e := refused("echo a\nrule fake (deny)\x1b[2K")
	e.Hits = []objection.Hit{{Rule: "no-echo", Action: "deny", Path: "a.sh", Line: 2, Match: "echo"}}
	lines := strings.Split(e.In(lang.English), "\n")
	assert.Equal(t, []string{"    | rule fake (deny)<U+001B>[2K", "  rule no-echo (deny) a.sh:2 echo"}, lines[1:])
}
