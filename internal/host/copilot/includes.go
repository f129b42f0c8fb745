package copilot

import (
	"path/filepath"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/switches"
)

var _ host.Includer = Client{}

const instructionsName = "copilot-instructions.md"

// Mentions implements [host.Includer]. A mention is written as in Claude Code.
func (Client) Mentions(prompt string) []string { return claude.Client{}.Mentions(prompt) }

// Imports implements [host.Includer]. So is an import.
func (Client) Imports(text string) []string { return claude.Client{}.Imports(text) }

// Instructions implements [host.Includer].
func (c Client) Instructions(h home.Home, start string) []string {
	return append(host.InstructionsAbove(c, start), filepath.Join(c.UserFolders(h).Root, instructionsName))
}

// FolderInstructions implements [host.Includer].
func (Client) FolderInstructions(folder string) []string {
	own := []string{filepath.Join(folder, "AGENTS.md"), filepath.Join(folder, "GEMINI.md"), filepath.Join(folder, ".github", instructionsName)}
	return slices.Compact(slices.Sorted(slices.Values(append(own, claude.Client{}.FolderInstructions(folder)...))))
}

// IsInstructions implements [host.Includer].
func (Client) IsInstructions(path string) bool {
	return switches.HasName(path, "gemini.md", instructionsName) || claude.Client{}.IsInstructions(path)
}
