package host

import "ringi/internal/base/home"

// A Loader is a [Client] that knows which files it puts before the model with no tool call.
// With any other client, an agent must read a required file itself.
type Loader interface {
	// LoadedAtStart lists the files that a conversation surely holds from its start.
	LoadedAtStart(to Recipient) []string
	// LoadedWith lists those that are added when the agent reads a file.
	LoadedWith(to Recipient, file string) []string
	// LoadedBy lists those that a person's prompt attaches, and names the skill that it starts, if any.
	LoadedBy(prompt, cwd string) (files []string, skill string)
}

// A Recipient is the conversation that files are loaded into: the main one, or a subagent's.
type Recipient struct {
	Home      home.Home
	StartDir  string
	Subagent  bool
	AgentType string
}

// An Excerpt is some lines of a file.
type Excerpt struct {
	Path  string
	Skip  int // lines before it
	Lines int // 0 for all the rest
}
