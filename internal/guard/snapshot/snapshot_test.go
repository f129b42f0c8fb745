package snapshot

import (
	"fmt"
	"os"
	"reflect"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/codec"
	"ringi/internal/base/project"
	"ringi/internal/base/secrets"
	"ringi/internal/rule"
	"ringi/internal/rule/regex"
	"ringi/internal/rule/shell"
	"ringi/internal/test/testenv"
)

// sample has one constraint of each kind, in the order of the kinds.
var sample = Contents{
	Rules: []Rule{{
		Ledger: project.Personal, ID: "all", Title: "全部", File: "all.md", ApprovedBy: "tester", Scope: rule.Scope{"src/**", "!*.md"},
		Constraints: []rule.Constraint{
			{Kind: rule.FilePath, Line: 4, Path: "db/**", When: rule.Change | rule.Read, Action: rule.Ask},
			{Kind: rule.FileContent, Line: 6, Content: `console\.log\(`, Action: rule.Deny, Instead: "Log."},
			{Kind: rule.Tool, Line: 200, Tool: "mcp__*", Content: `\d{16}`, Check: rule.Luhn, MinDistinct: 2, Secret: true, Action: rule.Deny},
			{Kind: rule.Command, Line: 70000, Commands: []string{"git stash"}, Indirect: true, Places: []rule.Place{"~"}, CommandRegex: "^git", Unless: []string{"git stash list"}, Action: rule.Warn},
			{Kind: rule.CommandLine, Line: 70001, Content: "HUSKY=0", Action: rule.Deny},
			{Kind: rule.Sends, Line: 70002, Sends: []secrets.Detector{secrets.Key, secrets.Card}, Action: rule.Deny},
			{Kind: rule.Query, Query: []rule.Loss{rule.Drop}},
			{Kind: rule.Reads, Places: []rule.Place{"**/.env"}},
			{Kind: rule.RequiredRun, Run: []string{"make test"}, Dir: "web", Before: []string{"git commit", rule.Stop}, If: "^a"},
			{Kind: rule.RequiredChange, Path: "NEWS", Before: []string{"git push"}},
			{Kind: rule.RequiredRead, Path: "db.md"},
			{Kind: rule.RequiredSkill, Skill: "db"},
			{Kind: rule.RequiredTool, Tool: "mcp__*"},
			{Kind: rule.RequiredContent, Content: "SPDX"},
			{Kind: rule.RequiredMessage, Commands: []string{"git commit"}, Message: "^fix"},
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
	for kind := range rule.Kinds() {
		table, problem := s.Table(kind)
		keep(problem)
		table.Candidates(shell.Command{Program: "git", Args: []string{"stash"}})
		for n := range table.Len() {
			table.Entry(n).Scope(nil)
			_, c, problem := table.Load(n)
			keep(problem)
			constraints = append(constraints, c)
		}
		index, problem := table.Contents()
		keep(problem)
		_, problem = (&regex.Finder{Index: index, Wanted: func(int) (rule.Constraint, bool) { return rule.Constraint{}, false }}).Find("console.log(1)")
		keep(problem)
		_, problem = table.CommandRegexes()
		keep(problem)
	}
	_, _, problem := s.Generated(Skill, "none")
	keep(problem)
	return constraints, err
}

func TestASnapshotHoldsWhatWasPutIn(t *testing.T) {
	constraints, err := readAll(encoded(t, Stamp{}))
	require.NoError(t, err)
	assert.Equal(t, sample.Rules[0].Constraints, constraints)
	assert.Len(t, constraints, rule.KindCount, "every kind needs a constraint in the sample")

	s, err := Decode(encoded(t, Stamp{}))
	require.NoError(t, err)
	table, err := s.Table(rule.FileContent)
	require.NoError(t, err)
	r, _, err := table.Load(0)
	require.NoError(t, err)
	assert.Equal(t, constraints[1:2], r.Constraints)
	assert.Equal(t, sample.Rules[0].Scope, table.Entry(0).Scope(nil))

	agent, _, err := s.Generated(Agent, "reviewer")
	require.NoError(t, err)
	assert.Equal(t, sample.Generated[0], agent)
}

// fill gives every field of v, at any depth, a value that is not zero.
func fill(t *testing.T, v reflect.Value, next *int) {
	switch *next++; {
	case v.Kind() == reflect.String:
		v.SetString(fmt.Sprint("text", *next))
	case v.Kind() == reflect.Bool:
		v.SetBool(true)
	case v.CanInt():
		v.SetInt(int64(*next%100 + 1))
	case v.CanUint():
		v.SetUint(uint64(*next%100 + 1))
	case v.Kind() == reflect.Slice:
		v.Set(reflect.MakeSlice(v.Type(), 1, 1))
		fill(t, v.Index(0), next)
	case v.Kind() == reflect.Struct:
		for _, field := range v.Fields() {
			fill(t, field, next)
		}
	default:
		require.Fail(t, "the codec cannot store a "+v.Type().String())
	}
}

func TestEveryFieldSurvivesForEveryKind(t *testing.T) {
	for kind := range rule.Kinds() {
		var want Contents
		fill(t, reflect.ValueOf(&want).Elem(), new(0))
		want.Rules[0].Constraints[0].Kind = kind
		data, err := Encode(want, Stamp{})
		require.NoError(t, err)
		s, err := Decode(data)
		require.NoError(t, err)

		table, err := s.Table(kind)
		require.NoError(t, err)
		r, c, err := table.Load(0)
		require.NoError(t, err)
		assert.Equal(t, want.Rules[0], r, kind)
		assert.Equal(t, want.Rules[0].Constraints[0], c, kind)
		g, _, err := s.Generated(want.Generated[0].Kind, want.Generated[0].ID)
		require.NoError(t, err)
		assert.Equal(t, want.Generated[0], g)
	}
}

func TestAnUnknownKindIsAnErrorAndLeavesTheOtherRules(t *testing.T) {
	for _, kind := range []rule.Kind{0, rule.Kind(rule.KindCount + 1)} {
		unknown := Rule{ID: "odd", Constraints: []rule.Constraint{{Kind: kind, Content: "x"}}}
		data, err := Encode(Contents{Rules: []Rule{unknown, sample.Rules[0]}}, Stamp{})
		require.ErrorContains(t, err, "odd: unknown kind of constraint")
		constraints, err := readAll(data)
		require.NoError(t, err)
		assert.Equal(t, sample.Rules[0].Constraints, constraints)

		_, err = new(Snapshot).Table(kind)
		require.ErrorContains(t, err, "unknown kind of constraint")
	}
}

func TestASnapshotWithOtherKindsOrFieldsDoesNotOpen(t *testing.T) {
	data := encoded(t, Stamp{})
	h, err := decodeHeader(string(data))
	require.NoError(t, err)
	h.schema++
	copy(data, h.encode())
	_, err = Decode(data)
	require.ErrorIs(t, err, ErrCorrupt)
}

func TestARecordOfAnUnknownKindIsCorrupt(t *testing.T) {
	e := encoder{file: make(codec.Writer, headerSize), header: header{schema: schema()}}
	var record codec.Writer
	codec.Encode(&record, Rule{Constraints: []rule.Constraint{{Kind: rule.Kind(rule.KindCount + 1), Content: "x"}}})
	require.NoError(t, e.addKind(rule.FileContent, []row{{record: e.add(record)}}))
	copy(e.file, e.header.encode())
	_, err := readAll(e.file)
	require.ErrorIs(t, err, ErrCorrupt)
}

func TestCandidatesShareTheCommandsProgramAndIndexWord(t *testing.T) {
	forbid := []rule.Constraint{
		{Kind: rule.Command, CommandRegex: "x"},
		{Kind: rule.Command, Commands: []string{"git stash", "* --yes"}},
		{Kind: rule.Command, Commands: []string{"git push", "npm|pnpm install"}},
	}
	s, err := Of(Rule{Constraints: forbid})
	require.NoError(t, err)
	table, err := s.Table(rule.Command)
	require.NoError(t, err)
	assert.Equal(t, []int{1, 3}, table.Candidates(shell.Command{Program: "Git", Args: []string{"-C", "a", "stash"}}))
	assert.Equal(t, []int{1, 4}, table.Candidates(shell.Command{Program: "npm", Args: []string{"i"}}))
	assert.Equal(t, []int{1}, table.Candidates(shell.Command{Program: "echo", Args: []string{"push"}}))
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
	m := testenv.New(t)
	open := func() error { _, err := Open(m.Home, project.Personal); return err }
	require.NoError(t, open(), "without a ledger")

	m.Write(project.Personal.Ledger(m.Home), "one\n")
	require.ErrorIs(t, open(), os.ErrNotExist)
	stamp, err := StampOf(m.Home, project.Personal)
	require.NoError(t, err)
	m.Write(Path(m.Home, project.Personal), string(encoded(t, stamp)))
	require.NoError(t, open())

	m.Write(project.Personal.Ledger(m.Home), "one\ntwo\n")
	require.ErrorIs(t, open(), ErrStale)
}

// FuzzDamage overwrites part of a snapshot, which must then report the damage or be unchanged.
func FuzzDamage(f *testing.F) {
	intact := encoded(f, Stamp{})
	f.Add(uint16(0), []byte(magic))
	f.Add(uint16(headerSize), []byte{0xFF, 0xFF, 0xFF, 0xFF})
	f.Fuzz(func(t *testing.T, at uint16, damage []byte) {
		data := append([]byte{}, intact...)
		copy(data[int(at)%len(data):], damage)
		if constraints, err := readAll(data); err == nil {
			assert.Equal(t, sample.Rules[0].Constraints, constraints)
		}
	})
}

// FuzzSections gives any bytes a right checksum, so that they reach the readers of tables and records.
func FuzzSections(f *testing.F) {
	s, err := Decode(encoded(f, Stamp{}))
	require.NoError(f, err)
	for _, n := range []section{tableSection.of(rule.Command), generatedSection} {
		data, err := s.section(n)
		require.NoError(f, err)
		f.Add([]byte(data))
	}
	f.Fuzz(func(t *testing.T, part []byte) {
		e := encoder{file: codec.Writer(s.data), header: s.header}
		added := e.add(part)
		e.header.sections[tableSection.of(rule.Command)], e.header.sections[generatedSection] = added, added
		copy(e.file, e.header.encode())
		if _, err := readAll(e.file); err != nil {
			require.ErrorIs(t, err, ErrCorrupt)
		}
	})
}
