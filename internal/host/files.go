package host

import (
	"path/filepath"

	"ringi/internal/base/home"
	"ringi/internal/base/safefile"
)

// Files is the part of a [Client] that knows where it keeps and loads things.
type Files interface {
	// ProjectFolders are relative to a project's root, with slashes.
	ProjectFolders() Folders
	// UserFolders are the full paths of those that apply in every project.
	UserFolders(h home.Home) Folders
	// PluginLayout says which files make up the installed ringi.
	PluginLayout() PluginLayout
}

// Folders are a client's own folders, in a project or for the user. One that the client lacks is "".
type Folders struct {
	Root      string   // holds the settings files
	Settings  []string // the names of the settings files in Root
	Hooks     string   // has files that each register hooks
	Skills    string   // has a folder for each skill
	Commands  string   // has a file for each slash command that the user wrote
	Agents    string   // has a file for each subagent
	Worktrees string   // has the checkouts that the client makes for itself
}

// In turns a project's folders into full paths under dir.
func (f Folders) In(dir string) Folders {
	for _, folder := range []*string{&f.Root, &f.Hooks, &f.Skills, &f.Commands, &f.Agents, &f.Worktrees} {
		if *folder != "" {
			*folder = filepath.Join(dir, *folder)
		}
	}
	return f
}

// SkillFile is the file of a skill.
func (f Folders) SkillFile(id string) string { return filepath.Join(f.Skills, id, "SKILL.md") }

// HasCommand reports whether the folders define a slash command of this name, as a command or as a skill.
func (f Folders) HasCommand(name string) bool {
	return f.Commands != "" && safefile.Exists(filepath.Join(f.Commands, name+".md")) || f.Skills != "" && safefile.Exists(f.SkillFile(name))
}

// AgentFile is the file of a subagent.
func (f Folders) AgentFile(id string) string { return filepath.Join(f.Agents, id+".md") }

// SettingsFiles are the settings files in Root.
func (f Folders) SettingsFiles() []string {
	files := make([]string, len(f.Settings))
	for i, name := range f.Settings {
		files[i] = filepath.Join(f.Root, name)
	}
	return files
}

// PluginLayout lists the paths that an agent must not change, because they decide what ringi's hooks run.
type PluginLayout struct {
	Loaded []string // what the client reads from the plugin's folder, relative to that
	Store  string   // where the client installs plugins, relative to the user's [Folders.Root]
	Copies []string // the client's own copies of ringi, relative to Store
}

// HookPrograms lists the programs that only a client may start.
func HookPrograms() []string {
	return []string{"rule-guard", "approval-clerk", "notes-recorder", "agent-checker", "knowledge-courier", "repeat-detector"}
}
