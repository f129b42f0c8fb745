package host

import (
	"path/filepath"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
)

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

// LoadsOnlyAtStart is embedded by a [Loader] that is not known to add a file later.
type LoadsOnlyAtStart struct{}

// LoadedWith implements [Loader].
func (LoadsOnlyAtStart) LoadedWith(Recipient, string) []string { return nil }

// LoadedBy implements [Loader].
func (LoadsOnlyAtStart) LoadedBy(string, string) (files []string, skill string) { return nil, "" }

// FoldersDownTo lists the folders from a repository's root down to one in it. Outside a repository, it is that one alone.
func FoldersDownTo(folder string) []string {
	var folders []string
	for dir := folder; dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		if folders = slices.Insert(folders, 0, dir); safefile.Exists(filepath.Join(dir, ".git")) {
			return folders
		}
	}
	return []string{folder}
}

// ExistingIn lists the files of some names that some folders have.
func ExistingIn(folders []string, names ...string) (files []string) {
	for _, folder := range folders {
		for _, name := range names {
			if file := filepath.Join(folder, name); safefile.Exists(file) {
				files = append(files, file)
			}
		}
	}
	return files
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
