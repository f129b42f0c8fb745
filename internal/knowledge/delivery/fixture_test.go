package delivery

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
	"ringi/internal/test/testenv"
)

var (
	person = approval.Actor{Type: approval.Person, Name: "tester", Channel: approval.Terminal}
	agent  = approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.MCP}
)

type fixture struct {
	*testenv.Machine
	t *testing.T
}

func newFixture(t *testing.T) fixture {
	t.Helper()
	w := fixture{testenv.New(t), t}
	_, err := w.Project().Establish(w.Home)
	require.NoError(t, err)
	return w
}

func (w fixture) item(kind item.Kind, id, front, body string) item.Item {
	w.t.Helper()
	it, err := item.Parse(kind, item.ID(id), id+".md", []byte("---\n"+front+"\n---\n"+body+"\n"))
	require.NoError(w.t, err)
	return it
}

// act enters the same acts on each of some items.
func (w fixture) act(key project.Key, items []item.Item, acts ...approval.Act) error {
	return approval.Open(w.Home, key).Update(func(tx *approval.Tx) error {
		for _, it := range items {
			for _, act := range acts {
				e := approval.Entry{Act: act, Kind: it.Kind, Item: it.ID, Digest: it.Digest, Actor: person}
				if !act.Decides() {
					e.Actor = agent
				}
				if err := tx.AddText(it, e); err != nil {
					return err
				}
			}
		}
		return nil
	})
}

func (w fixture) approve(items ...item.Item) {
	w.t.Helper()
	require.NoError(w.t, w.act(w.Project().Key, items, approval.Propose, approval.Approve))
}

func (w fixture) retire(items ...item.Item) {
	w.t.Helper()
	require.NoError(w.t, w.act(w.Project().Key, items, approval.Retire))
}

func (w fixture) writer() findings.Writer {
	return findings.Writer{Home: w.Home, Project: w.Project(), By: agent}
}

func (w fixture) find(subject, claim, file string) findings.ID {
	w.t.Helper()
	f, err := w.writer().Add(findings.Draft{Subject: subject, Claim: claim, Evidence: []string{file}, Dir: w.Root})
	require.NoError(w.t, err)
	return f.ID
}

type fields map[string]any

// A conversation sends the events of one context through the whole hook.
type conversation struct {
	fixture
	common fields
}

func (w fixture) conversation(session string) conversation {
	return conversation{w, fields{"session_id": session, "cwd": w.Root}}
}

func (c conversation) with(more fields) conversation {
	c.common = maps.Clone(c.common)
	maps.Copy(c.common, more)
	return c
}

func (c conversation) reply(name host.EventName, given fields) (context, notice string) {
	c.t.Helper()
	event, err := json.Marshal(c.with(given).with(fields{"hook_event_name": name}).common)
	require.NoError(c.t, err)
	reply := testenv.RunHook(Hook(), string(event), c.Home.Env.With("CLAUDE_PROJECT_DIR", c.Root))
	return gjson.Get(reply, "hookSpecificOutput.additionalContext").Str + gjson.Get(reply, "additionalContext").Str, gjson.Get(reply, "systemMessage").Str
}

func (c conversation) send(name host.EventName, given fields) string {
	c.t.Helper()
	context, notice := c.reply(name, given)
	require.Empty(c.t, notice)
	return context
}

func (c conversation) start(source string) string {
	return c.send(host.SessionStart, fields{"source": source})
}

func (c conversation) ask(prompt string) string {
	return c.send(host.UserPromptSubmit, fields{"prompt": prompt})
}

func (c conversation) use(tool string, input fields) string {
	return c.send(host.PostToolUse, fields{"tool_name": tool, "tool_input": input})
}

func (c conversation) read(path string) string {
	return c.use("Read", fields{"file_path": c.Path(path)})
}
