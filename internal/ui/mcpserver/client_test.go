package mcpserver_test

import (
	"encoding/json"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/deciding"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/mcpserver"
)

// An agent calls the server as Claude Code does, with the hook running before each call.
type agent struct {
	*testenv.Machine
	t       *testing.T
	session *mcp.ClientSession
	event   host.Event
}

func connect(t *testing.T) *agent {
	t.Helper()
	a := &agent{Machine: testenv.New(t), t: t}
	a.Home.Env = a.Home.Env.With("CLAUDE_CODE_SESSION_ID", "before-clear")
	a.event = host.Event{SessionID: "after-clear", Cwd: a.Root, TranscriptPath: filepath.Join(a.Home.User, "transcript.jsonl")}
	near, far := mcp.NewInMemoryTransports()
	_, err := mcpserver.New(a.Home, "test").Connect(t.Context(), far, nil)
	require.NoError(t, err)
	a.session, err = mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(t.Context(), near, nil)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, a.session.Close()) })
	return a
}

func (a *agent) try(tool, arguments string) (reply string, refused bool) {
	a.t.Helper()
	a.event.Tool = host.Call{Name: host.OwnToolPrefix + tool, ID: "toolu_01"}
	require.NoError(a.t, caller.Note(hookio.Invocation{Event: a.event, Home: a.Home}))
	result, err := a.session.CallTool(a.t.Context(), &mcp.CallToolParams{
		Meta: mcp.Meta{"claudecode/toolUseId": "toolu_01"}, Name: tool, Arguments: json.RawMessage(arguments),
	})
	require.NoError(a.t, err)
	content, ok := result.Content[0].(*mcp.TextContent)
	require.True(a.t, ok)
	return content.Text, result.IsError
}

func (a *agent) call(tool, arguments string, args ...any) string {
	a.t.Helper()
	reply, refused := a.try(tool, fmt.Sprintf(arguments, args...))
	require.False(a.t, refused, reply)
	return reply
}

func (a *agent) refused(tool, arguments string, args ...any) string {
	a.t.Helper()
	reply, refused := a.try(tool, fmt.Sprintf(arguments, args...))
	require.True(a.t, refused, reply)
	return reply
}

func (a *agent) workspace() *review.Workspace {
	return &review.Workspace{Home: a.Home, Project: a.Project(), Session: a.event.SessionID}
}

func (a *agent) person() approval.Actor { return approval.PersonAt(a.Home, approval.Terminal, "") }

// decide makes a decision as a person at a terminal.
func (a *agent) decide(act approval.Act, id string) {
	a.t.Helper()
	workspace := a.workspace()
	view, err := deciding.Show(workspace, act, item.ID(id), "")
	require.NoError(a.t, err)
	_, err = deciding.Decide(workspace, a.person(), "", view.Decision)
	require.NoError(a.t, err)
}

// filesWith lists the files of ringi's home that hold some text.
func (a *agent) filesWith(text string) (found []string) {
	a.t.Helper()
	home := os.DirFS(a.Home.Dir)
	require.NoError(a.t, fs.WalkDir(home, ".", func(path string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		data, err := fs.ReadFile(home, path)
		if strings.Contains(string(data), text) {
			found = append(found, path)
		}
		return err
	}))
	return found
}
