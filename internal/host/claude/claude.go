// Package claude is Claude Code as a client of ringi.
package claude

// Client implements [host.Client] for Claude Code.
type Client struct{}

// Name is the client's name as users know it.
func (Client) Name() string { return "Claude Code" }
