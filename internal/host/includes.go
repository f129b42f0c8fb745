package host

import (
	"path/filepath"

	"ringi/internal/base/home"
)

// An Includer is a [Client] that gives the model a file, with no tool call, where a prompt or an instruction file names it.
// The names that its methods return are as they were written: they may be relative, or start with ~.
type Includer interface {
	// Mentions lists the files that a prompt names.
	Mentions(prompt string) []string
	// Imports lists the files that the text of an instruction file names.
	Imports(text string) []string

	// Instructions lists the instruction files that may be loaded when a session starts in a folder.
	Instructions(h home.Home, start string) []string
	// FolderInstructions lists those that may be loaded once a file in or below a subfolder is read.
	FolderInstructions(folder string) []string
	// IsInstructions reports whether a file with that path is an instruction file.
	IsInstructions(path string) bool
}

// InstructionsAbove lists a client's instruction files for a folder and for each folder above it.
func InstructionsAbove(client Includer, start string) []string {
	var files []string
	for folder := start; ; folder = filepath.Dir(folder) {
		if files = append(files, client.FolderInstructions(folder)...); folder == filepath.Dir(folder) {
			return files
		}
	}
}
