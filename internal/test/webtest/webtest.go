// Package webtest builds sample projects for tests, and serves the review page for them.
package webtest

import (
	"context"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/proposing"
	"ringi/internal/test/testenv"
	"ringi/internal/ui/web"
)

// A Fixture is a throw-away home and project, in which an agent proposes.
type Fixture struct {
	*testenv.Machine
	Agent approval.Actor
	Stop  func() // ends the page that was last served, as Ctrl-C does
	t     testing.TB

	mu            sync.Mutex
	notifications []string
}

// New returns a fixture with no items.
func New(t testing.TB) *Fixture {
	return &Fixture{Machine: testenv.New(t), Agent: approval.Actor{Type: approval.Agent, Name: "claude", Channel: approval.MCP}, t: t}
}

// Serve runs the page until the test ends.
func (s *Fixture) Serve() *web.Server { return s.ServeOn(0) }

// ServeOn is like [Fixture.Serve], on a given port.
func (s *Fixture) ServeOn(port uint16) *web.Server {
	c, err := web.Listen(s.Home, s.Root, port, func(message lang.Translatable) {
		s.mu.Lock()
		defer s.mu.Unlock()
		s.notifications = append(s.notifications, message.In(lang.English))
	})
	require.NoError(s.t, err)
	ctx, stop := context.WithCancel(context.Background())
	var serving sync.WaitGroup
	serving.Go(func() { assert.NoError(s.t, c.Serve(ctx)) })
	s.Stop = func() { stop(); serving.Wait() }
	s.t.Cleanup(s.Stop)
	return c
}

// Notifications lists the messages that the server has sent to the terminal.
func (s *Fixture) Notifications() []string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.notifications
}

// Workspace reads the ledgers afresh.
func (s *Fixture) Workspace() *review.Workspace {
	return &review.Workspace{Home: s.Home, Project: s.Project()}
}

// Record looks an item up in the ledgers.
func (s *Fixture) Record(id item.ID) review.Record {
	f, err := s.Workspace().Find(id)
	require.NoError(s.t, err)
	return f
}

// Propose has the agent propose a text. A preference is personal, and an agent lives in the project.
func (s *Fixture) Propose(kind item.Kind, id item.ID, text, reason string, evidence ...string) {
	it, err := item.Parse(kind, id, string(id), []byte(text))
	require.NoError(s.t, err)
	workspace, p := s.Workspace(), proposing.Proposal{Item: it, By: s.Agent, Reason: reason, Evidence: evidence}
	workspace.Personal = kind == item.Preference
	if kind == item.Agent {
		p.Place = s.Root
	}
	_, err = proposing.Propose(workspace, p)
	require.NoError(s.t, err)
}

// Decide has the person decide in a terminal.
func (s *Fixture) Decide(act approval.Act, id item.ID, reason string) {
	view, err := deciding.Show(s.Workspace(), act, id, "")
	require.NoError(s.t, err)
	_, err = deciding.Decide(s.Workspace(), approval.PersonAt(s.Home, approval.Terminal, ""), reason, view.Decision)
	require.NoError(s.t, err)
}

// Enact proposes a text and approves it.
func (s *Fixture) Enact(kind item.Kind, id item.ID, text string) {
	s.Propose(kind, id, text, "")
	s.Decide(approval.Approve, id, "")
}

// LogRefusals logs that the first constraint of a rule in force refused a call a number of times.
func (s *Fixture) LogRefusals(id item.ID, call string, times int) {
	f := s.Record(id)
	it, err := s.Workspace().Read(f, f.InForce())
	require.NoError(s.t, err)
	for range times {
		require.NoError(s.t, objection.Record(s.Home, objection.Entry{
			Project: f.Key, Tool: "Bash", Call: call, Outcome: objection.Denied, Cause: objection.Constraint,
			Hits: []objection.Hit{{Ledger: f.Key, Rule: string(id), Constraint: objection.Mark(it.Constraints[0]), Action: "deny"}},
		}))
	}
}

// Find has the agent record a finding.
func (s *Fixture) Find(subject, claim, evidence string, link findings.Link) findings.ID {
	f, err := findings.Writer{Home: s.Home, Project: s.Project(), By: s.Agent}.
		Add(findings.Draft{Subject: subject, Claim: claim, Evidence: []string{evidence}, Dir: s.Root, Link: link})
	require.NoError(s.t, err)
	return f.ID
}
