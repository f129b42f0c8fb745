package snapshot

import (
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/project"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
	"ringi/internal/test/testenv"
)

// sample has one constraint of each subject, in the order of the subjects.
var sample = Contents{
	Rules: []Rule{{
		Ledger: project.Personal, ID: "all", Title: "全部", File: "all.md", ApprovedBy: "tester", Scope: rule.Scope{"src/**", "!*.md"},
		Forbid: []rule.Constraint{
			{Line: 4, Content: `console\.log\(`, Action: rule.Deny, Instead: "Log."},
			{Line: 6, Path: "db/**", When: rule.Change | rule.Read, Action: rule.Ask},
			{Line: 200, Command: "git stash", CommandRegex: "^git", Unless: []string{"git stash list", "git stash show"}, Action: rule.Warn},
			{Line: 70000, Tool: "mcp__*", Content: `\d{16}`, Check: rule.Luhn, MinDistinct: 2, Secret: true, Action: rule.Deny},
		},
	}},
	Generated: []Generated{{Kind: Agent, ID: "reviewer", Digests: []string{"a", "b"}, Tools: []string{"Read"}, Dormant: true, Unapproved: []string{"c"}}},
}

func encoded(t testing.TB, stamp Stamp) []byte {
	data, err := Encode(sample, stamp)
	require.NoError(t, err)
	return data
}

// readAll uses every part of a snapshot as the guard does, and lists the constraints.
func readAll(data []byte) (constraints []rule.Constraint, err error) {
	s, err := Decode(data)
	if err != nil {
		return nil, err
	}
	keep := func(problem error) {
		if err == nil {
			err = problem
		}
	}
	for subject := range rule.Subject(subjects) {
		table, problem := s.Table(subject)
		keep(problem)
		table.Suspects(shell.Command{Program: "git", Args: []string{"stash"}})
		for n := range table.Len() {
			table.Entry(n).Scope(nil)
			_, c, problem := table.Load(n)
			keep(problem)
			constraints = append(constraints, c)
		}
		index, problem := s.Contents(subject)
		keep(problem)
		_, problem = (&regex.Finder{Index: index, Wanted: func(int) (rule.Constraint, bool) { return rule.Constraint{}, false }}).Find("console.log(1)")
		keep(problem)
	}
	_, problem := s.CommandRegexes()
	keep(problem)
	_, _, problem = s.Generated(Skill, "none")
	keep(problem)
	return constraints, err
}

func TestASnapshotHoldsWhatWasPutIn(t *testing.T) {
	constraints, err := readAll(encoded(t, Stamp{}))
	require.NoError(t, err)
	assert.Equal(t, sample.Rules[0].Forbid, constraints)

	s, err := Decode(encoded(t, Stamp{}))
	require.NoError(t, err)
	table, err := s.Table(rule.FileContent)
	require.NoError(t, err)
	r, _, err := table.Load(0)
	require.NoError(t, err)
	r.Forbid = constraints
	assert.Equal(t, sample.Rules[0], r)
	assert.Equal(t, r.Scope, table.Entry(0).Scope(nil))

	agent, _, err := s.Generated(Agent, "reviewer")
	require.NoError(t, err)
	assert.Equal(t, sample.Generated[0], agent)
}

func TestSuspects(t *testing.T) {
	var forbid []rule.Constraint
	for _, command := range []string{"", "* --yes", "git push", "git stash", "npm|pnpm install"} {
		forbid = append(forbid, rule.Constraint{Command: command, CommandRegex: "x"})
	}
	s, err := Of(Rule{Forbid: forbid})
	require.NoError(t, err)
	table, err := s.Table(rule.Command)
	require.NoError(t, err)
	assert.Equal(t, []int{1, 3}, table.Suspects(shell.Command{Program: "Git", Args: []string{"-C", "a", "stash"}}))
	assert.Equal(t, []int{1, 4}, table.Suspects(shell.Command{Program: "npm", Args: []string{"i"}}))
	assert.Equal(t, []int{1}, table.Suspects(shell.Command{Program: "echo", Args: []string{"push"}}))
}

func TestEveryDamagedByteIsNoticed(t *testing.T) {
	data := encoded(t, Stamp{})
	for at := range data {
		_, err := readAll(data[:at])
		require.ErrorIs(t, err, ErrCorrupt, "cut at %d", at)
		data[at] ^= 1
		_, err = readAll(data)
		require.ErrorIs(t, err, ErrCorrupt, "flipped at %d", at)
		data[at] ^= 1
	}
}

func TestOnlyAFreshSnapshotOpens(t *testing.T) {
	w := testenv.New(t)
	open := func() error { _, err := Open(w.Home, project.Personal); return err }
	require.NoError(t, open(), "without a ledger")

	w.Write(project.Personal.Ledger(w.Home), "one\n")
	require.ErrorIs(t, open(), os.ErrNotExist)
	stamp, err := StampOf(w.Home, project.Personal)
	require.NoError(t, err)
	w.Write(Path(w.Home, project.Personal), string(encoded(t, stamp)))
	require.NoError(t, open())

	w.Write(project.Personal.Ledger(w.Home), "one\ntwo\n")
	require.ErrorIs(t, open(), ErrStale)
}

// FuzzDamage lays bytes over a snapshot. It then says so, or holds what it held.
func FuzzDamage(f *testing.F) {
	sound := encoded(f, Stamp{})
	f.Add(uint16(0), []byte(magic))
	f.Add(uint16(headerSize), []byte{0xFF, 0xFF, 0xFF, 0xFF})
	f.Fuzz(func(t *testing.T, at uint16, damage []byte) {
		data := append([]byte{}, sound...)
		copy(data[int(at)%len(data):], damage)
		if constraints, err := readAll(data); err == nil {
			assert.Equal(t, sample.Rules[0].Forbid, constraints)
		}
	})
}

// FuzzSections gives any bytes a right checksum, so that they reach the readers of tables and records.
func FuzzSections(f *testing.F) {
	s, err := Decode(encoded(f, Stamp{}))
	require.NoError(f, err)
	for _, section := range []int{tableSections + int(rule.Command), generatedSection} {
		data, err := s.section(section)
		require.NoError(f, err)
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, section []byte) {
		head, body := s.header, writer{[]byte(s.data)}
		added := body.part(func() { body.data = append(body.data, section...) })
		head.sections[tableSections+int(rule.Command)], head.sections[generatedSection] = added, added
		copy(body.data, head.encode())
		if _, err := readAll(body.data); err != nil {
			require.ErrorIs(t, err, ErrCorrupt)
		}
	})
}
