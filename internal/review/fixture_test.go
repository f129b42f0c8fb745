package review_test

import (
	"io/fs"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/review/upkeep"
	"ringi/internal/test/testenv"
)

var (
	aPerson = approval.Actor{Type: approval.Person, Name: "tester", Channel: approval.Terminal}
	anAgent = approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.MCP}
)

const ruleFile = ".ringi/rules/x.md"

func titled(title string) string { return "---\ntitle: " + title + "\n---\n" }

type fixture struct {
	*testenv.Machine
	t       *testing.T
	ignored []review.IgnoredFile
}

func newFixture(t *testing.T) *fixture { return &fixture{Machine: testenv.New(t), t: t} }

// workspace opens a workspace and runs upkeep, as a new process would.
func (f *fixture) workspace() *review.Workspace {
	f.t.Helper()
	workspace := &review.Workspace{Home: f.Home, Project: f.Project(), Session: "s"}
	var err error
	f.ignored, err = upkeep.Run(workspace)
	require.NoError(f.t, err)
	return workspace
}

func (f *fixture) proposal(kind item.Kind, text string) proposing.Proposal {
	f.t.Helper()
	it, err := item.Parse(kind, "x", "x.md", []byte(text))
	require.NoError(f.t, err)
	return proposing.Proposal{Item: it, By: anAgent}
}

func (f *fixture) propose(text string) error {
	_, err := proposing.Propose(f.workspace(), f.proposal(item.Rule, text))
	return err
}

func (f *fixture) view(act approval.Act) review.View {
	f.t.Helper()
	view, err := deciding.Show(f.workspace(), act, "x", "")
	require.NoError(f.t, err)
	return view
}

func (f *fixture) decide(act approval.Act) review.Outcome {
	f.t.Helper()
	outcomes, err := deciding.Decide(f.workspace(), aPerson, "", f.view(act).Decision)
	require.NoError(f.t, err)
	return outcomes[0]
}

func (f *fixture) record() review.Record {
	f.t.Helper()
	rec, err := f.workspace().Find("x")
	require.NoError(f.t, err)
	return rec
}

// everythingStored is the content of every file in the home.
func (f *fixture) everythingStored() (all string) {
	require.NoError(f.t, filepath.WalkDir(f.Home.Dir, func(path string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			all += f.Read(path)
		}
		return err
	}))
	return all
}
