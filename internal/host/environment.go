package host

import (
	"ringi/internal/base/home"
	"ringi/internal/base/session"
)

// Some clients give a hook or the MCP server no variables of their own. ringi sets
// these, within its own process, once an event has shown which client it works for.
const (
	ClientVariable = "RINGI_CLIENT"    // the client's name
	StartVariable  = "RINGI_START_DIR" // the folder in which the session started
)

// Environment is the part of a [Client] that reads the variables it gives to hooks and to the agent's shell.
type Environment interface {
	// Variables names those that the packages below host need.
	Variables() home.ClientVariables
	// Session reads what the variables say about the session that started this process.
	Session(env home.Env) Session
}

// Session is what a client's variables say about a session. Fields that they do not give are empty.
type Session struct {
	ID         session.ID
	ProjectDir string // the folder in which it started, wherever the agent has moved since
	Process    string // identifies the running client, which outlasts a change of ID
	PluginRoot string // the folder from which the client loaded ringi

	// If the client says nothing, a session is neither attended nor headless.
	Attended bool // a person is there; a decision in the conversation needs this
	Headless bool // nobody is there
	Scripted bool // it was started with a prompt on the command line
}
