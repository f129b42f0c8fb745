package gemini

import (
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude"
)

var _ host.Includer = Client{}

const instructionsName = "GEMINI.md"

// Mentions implements [host.Includer]. The prompt holds each file already, under a line that names it.
func (Client) Mentions(prompt string) []string {
	var names []string
	_, files, _ := strings.Cut(prompt, referencedFiles)
	for line := range strings.Lines(files) {
		if name, ok := strings.CutPrefix(strings.TrimSpace(line), "Content from @"); ok {
			names = append(names, strings.TrimSuffix(name, ":"))
		}
	}
	return names
}

// Imports implements [host.Includer]. An import is written as in Claude Code.
func (Client) Imports(text string) []string { return claude.Client{}.Imports(text) }

// Instructions implements [host.Includer].
func (c Client) Instructions(h home.Home, start string) []string {
	return append(host.InstructionsAbove(c, start), filepath.Join(c.UserFolders(h).Root, instructionsName))
}

// FolderInstructions implements [host.Includer].
func (Client) FolderInstructions(folder string) []string {
	return []string{filepath.Join(folder, instructionsName)}
}

// IsInstructions implements [host.Includer].
func (Client) IsInstructions(path string) bool {
	return strings.EqualFold(filepath.Base(path), instructionsName)
}
