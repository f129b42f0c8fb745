package copilot

import "ringi/internal/host"

var _ host.Loader = Client{}

// LoadedAtStart implements [host.Loader]. Not every kind of subagent gets the files.
func (Client) LoadedAtStart(to host.Recipient) []string {
	if to.Subagent {
		return nil
	}
	return host.ExistingIn([]string{host.FoldersDownTo(to.StartDir)[0], to.StartDir}, "AGENTS.md", "CLAUDE.md", "GEMINI.md", ".github/"+instructionsName)
}
