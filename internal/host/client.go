// Package host describes, in terms that fit every client, what passes between ringi and the
// program that runs an agent: the events that a hook receives, the tool calls in them, and the reply.
//
// Each client implements [Client] in a package of its own, and package clients lists them.
package host

// A Client is one program that runs agents and calls ringi's hooks.
type Client interface {
	// Name is the client's name as users know it.
	Name() string
}
