package hookio

import (
	"cmp"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/clients"
)

// An Invocation is one run of a hook: the event, and ringi's home.
type Invocation struct {
	host.Event
	Home home.Home

	client host.Client // nil until an event is read
}

// Client is the client that called the hook.
func (c Invocation) Client() host.Client {
	if c.client == nil {
		return clients.Default()
	}
	return c.client
}

// Can says what a reply to this event can make the client do.
func (c Invocation) Can() host.Capabilities { return c.Client().Capabilities(c.Home.Env, c.Event) }

// ClientSession is what the client's variables say about the session.
func (c Invocation) ClientSession() host.Session { return c.Client().Session(c.Home.Env) }

// StartDir is the folder in which the session started.
func (c Invocation) StartDir() string { return cmp.Or(c.ClientSession().ProjectDir, c.Cwd, ".") }

// Recipient is the conversation that the event is from.
func (c Invocation) Recipient() host.Recipient {
	return host.Recipient{Home: c.Home, StartDir: c.StartDir(), Subagent: c.AgentID != "", AgentType: c.AgentType}
}

// Project is the project of the session, wherever the agent has moved since it started.
func (c Invocation) Project() (project.Project, error) {
	return project.Find(c.Home, c.StartDir())
}

// Session is the state that ringi keeps for this conversation.
func (c Invocation) Session() session.Session { return session.Of(c.Home, c.SessionID) }
