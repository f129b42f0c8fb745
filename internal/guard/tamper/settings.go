package tamper

import (
	"cmp"
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
	"ringi/internal/rule/shell/scan"
)

// clientSettings finds the acts on one client's settings. The settings of every
// client are protected, since an agent in one can write those of another.
type clientSettings struct {
	host.Client
	home     home.Home
	userRoot func() string // the client's folder for the user, with links resolved
}

// store is where the client installs plugins.
func (s clientSettings) store() string { return filepath.Join(s.userRoot(), s.PluginLayout().Store) }

// mayBeSettings spares most writes a look at each client's folders.
func mayBeSettings(path string) bool {
	return slices.Contains([]string{".json", ".toml", ".env"}, strings.ToLower(filepath.Ext(path)))
}

// isSettings looks for the user's folder only if the file would be settings in it, or one folder below.
func (s clientSettings) isSettings(path string) bool {
	dir := filepath.Dir(path)
	return (s.IsSettings(path, dir) || s.IsSettings(path, filepath.Dir(dir))) && s.IsSettings(path, s.userRoot())
}

// weakenedSwitch names the switch that an act on a settings file would weaken, or is "".
func (s clientSettings) weakenedSwitch(f toolcall.File, call toolcall.Analysis) string {
	// The file is read through any link, since deleting the link takes the settings away too.
	old, _ := toolcall.OnDisk(f.Path)() // an unreadable file sets nothing
	before, valid := s.ReadSwitches(f.Named, old)
	if !valid {
		before = host.Switches{}
	}
	withoutFile := host.Switches{}.Weakens(before)
	if f.Act == rule.Delete {
		return withoutFile
	}
	content, err := f.After()
	if errors.Is(err, toolcall.ErrUnknown) {
		return s.switchSetOnLine(call, before)
	}
	after, valid := s.ReadSwitches(f.Named, content)
	switch {
	case strings.Contains(content, shell.Unknown):
		// A switch that the known part lacks may still be in the unknown part.
		merged := maps.Clone(before)
		maps.Copy(merged, after)
		return merged.Weakens(before)
	case !valid:
		// The client skips such a file whole, including the line that enables the plugin.
		return cmp.Or(after.Weakens(before), withoutFile)
	}
	return after.Weakens(before)
}

// switchSetOnLine searches the command line itself, for when the text that it writes cannot be foreseen.
func (s clientSettings) switchSetOnLine(call toolcall.Analysis, before host.Switches) string {
	for _, command := range call.Script.Commands {
		if key := s.SwitchSetBy(strings.Join(command.Texts(), " "), before); key != "" && !scan.InList("grep rg", command.Key()) {
			return key
		}
	}
	return ""
}

// filesIn lists what an act on a file or a folder does to settings files.
func (s clientSettings) filesIn(f toolcall.File, call toolcall.Analysis) []toolcall.File {
	switch {
	case f.Folder:
		return append(s.filesInFolder(f), s.hookFilesIn(f, call.Cwd)...)
	case !mayBeSettings(f.Path) && !mayBeSettings(f.Named):
		return nil
	case !s.isSettings(f.Path) && !s.isSettings(f.Named) && !s.isLinkTarget(f.Path, call.Cwd):
		return nil
	case f.LinksTo != "":
		f.After = toolcall.OnDisk(f.LinksTo)
	}
	return []toolcall.File{f}
}

func (s clientSettings) filesInFolder(f toolcall.File) []toolcall.File {
	folders := s.ProjectFolders()
	if !strings.EqualFold(filepath.Base(f.Path), filepath.Base(folders.Root)) && !project.Same(f.Path, s.userRoot()) {
		// A folder that is copied into an existing one may bring settings along.
		if !f.Writes() || f.From == "" || !safefile.Exists(f.Path) {
			return nil
		}
		f.Path, f.From = filepath.Join(f.Path, folders.Root), filepath.Join(f.From, folders.Root)
	}
	var files []toolcall.File
	for _, name := range folders.Settings {
		if path, from := filepath.Join(f.Path, name), filepath.Join(f.From, name); !f.Writes() || f.From != "" && safefile.Exists(from) {
			files = append(files, toolcall.File{Act: f.Act, Path: path, Named: path, After: toolcall.OnDisk(from)})
		}
	}
	return files
}

// hookFilesIn lists the files that go with the deletion of the client's folder of hooks, or of the folder around it.
func (s clientSettings) hookFilesIn(f toolcall.File, cwd string) []toolcall.File {
	if f.Act != rule.Delete || s.ProjectFolders().Hooks == "" {
		return nil
	}
	var files []toolcall.File
	for _, dir := range []string{s.ProjectFolders().In(clients.StartDir(s.home.Env, cwd)).Hooks, s.UserFolders(s.home).Hooks} {
		if dir = toolcall.Resolve(dir); project.Same(dir, f.Path) || project.Same(filepath.Dir(dir), f.Path) {
			entries, _ := os.ReadDir(dir) // the client cannot list it either
			for _, entry := range entries {
				path := filepath.Join(dir, entry.Name())
				files = append(files, toolcall.File{Act: rule.Delete, Path: path, Named: path})
			}
		}
	}
	return files
}

// isLinkTarget reports whether a settings file is a symlink to path, as it is when a person keeps it with their dotfiles.
func (s clientSettings) isLinkTarget(path, cwd string) bool {
	files := append(s.UserFolders(s.home).SettingsFiles(), s.ProjectFolders().In(clients.StartDir(s.home.Env, cwd)).SettingsFiles()...)
	return slices.ContainsFunc(files, func(file string) bool {
		// Comparing the names first spares most edits a walk through each folder.
		mayLead := strings.EqualFold(filepath.Base(file), filepath.Base(path)) || strings.EqualFold(filepath.Ext(file), filepath.Ext(path)) && isLink(file)
		return mayLead && project.Same(toolcall.Resolve(file), path)
	})
}

func isLink(path string) bool {
	_, err := os.Readlink(path)
	return err == nil
}
