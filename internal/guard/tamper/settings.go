package tamper

import (
	"cmp"
	"encoding/json"
	"errors"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// switches are the settings that bear on ringi, by their dotted names.
type switches map[string]string

const (
	envPrefix    = "env."
	pluginPrefix = "enabledPlugins."
)

func silences(key string) bool { return key == "disableAllHooks" || key == "allowManagedHooksOnly" }

// redirects reports whether a variable decides which ledgers the hooks read, or whether they load. Windows ignores case in its name.
func redirects(variable string) bool {
	variable = strings.ToUpper(variable)
	return strings.HasPrefix(variable, "RINGI_") || among("HOME USERPROFILE CLAUDE_CODE_SIMPLE CLAUDE_CODE_SAFE_MODE", variable)
}

// switchesOf reads a settings file, or the host's list of installed plugins. Of two equal keys the last counts.
func switchesOf(settings string) switches {
	found := switches{}
	section := func(prefix string, object gjson.Result, wanted func(string) bool, value func(gjson.Result) string) {
		maps.DeleteFunc(found, func(key, _ string) bool { return strings.HasPrefix(key, prefix) })
		object.ForEach(func(key, member gjson.Result) bool {
			if wanted(key.Str) {
				found[prefix+key.Str] = value(member)
			}
			return true
		})
	}
	gjson.Parse(settings).ForEach(func(key, value gjson.Result) bool {
		switch {
		case silences(key.Str):
			found[key.Str] = value.String()
		case key.Str == "env":
			section(envPrefix, value, redirects, gjson.Result.String)
		case key.Str == "enabledPlugins":
			section(pluginPrefix, value, isPlugin, gjson.Result.String)
		case key.Str == "plugins":
			section("plugins.", value, isPlugin, func(installs gjson.Result) string { return installs.Get("#.installPath").Raw })
		}
		return true
	})
	return found
}

// weakens names a switch whose change from old silences or redirects ringi, or is "".
func (s switches) weakens(old switches) string {
	for _, key := range append(slices.Sorted(maps.Keys(s)), slices.Sorted(maps.Keys(old))...) {
		now, isSet := s[key]
		before, wasSet := old[key]
		switch {
		case now == before && isSet == wasSet: // an empty variable still replaces an inherited one
		case silences(key):
			if now == "true" {
				return key
			}
		case strings.HasPrefix(key, pluginPrefix):
			if now == "false" || now == "" && before != "false" {
				return key
			}
		case strings.HasPrefix(key, envPrefix) || before != "":
			return key
		}
	}
	return ""
}

// weakenedSetting names the switch that an act on a settings file would weaken.
func weakenedSetting(f toolcall.File, call toolcall.Call) string {
	// Through any link: deleting one takes the settings away too.
	old, _ := toolcall.OnDisk(f.Path)() // what cannot be read sets nothing
	before := switches{}
	if json.Valid([]byte(old)) {
		before = switchesOf(old)
	}
	if f.Act == rule.Delete {
		return switches{}.weakens(before)
	}
	after, err := f.After()
	switch {
	case errors.Is(err, toolcall.ErrUnknown):
		return namedIn(call, before)
	case strings.Contains(after, shell.Unknown):
		// What the known part leaves out may be in the rest.
		merged := maps.Clone(before)
		maps.Copy(merged, switchesOf(after))
		return merged.weakens(before)
	case !json.Valid([]byte(after)):
		// The host skips such a file whole, with the line that enables the plugin.
		return cmp.Or(switchesOf(after).weakens(before), switches{}.weakens(before))
	}
	return switchesOf(after).weakens(before)
}

// settingsIn lists what an act on a file or a folder does to settings files.
func (p *places) settingsIn(f toolcall.File, call toolcall.Call) []toolcall.File {
	switch {
	case f.Folder:
		return p.settingsInFolder(f)
	case !p.isSettings(f.Path) && !p.isSettings(f.Named) && !p.linksToSettings(f.Path, call.Cwd):
		return nil
	case f.LinksTo != "":
		f.After = toolcall.OnDisk(f.LinksTo)
	}
	return []toolcall.File{f}
}

func (p *places) settingsInFolder(f toolcall.File) []toolcall.File {
	if !strings.EqualFold(filepath.Base(f.Path), ".claude") && !same(f.Path, p.claude) {
		// A folder that is copied into an existing one may bring settings along.
		if !f.Writes() || f.From == "" || !safefile.Exists(f.Path) {
			return nil
		}
		f.Path, f.From = filepath.Join(f.Path, ".claude"), filepath.Join(f.From, ".claude")
	}
	var members []toolcall.File
	for _, name := range []string{"settings.json", "settings.local.json"} {
		if from := filepath.Join(f.From, name); !f.Writes() || f.From != "" && safefile.Exists(from) {
			members = append(members, toolcall.File{Act: f.Act, Path: filepath.Join(f.Path, name), After: toolcall.OnDisk(from)})
		}
	}
	return members
}

func (p *places) isSettings(path string) bool {
	name, dir := strings.ToLower(filepath.Base(path)), filepath.Dir(path)
	switch name {
	case "settings.json", "settings.local.json":
		return strings.EqualFold(filepath.Base(dir), ".claude") || same(dir, p.claude)
	case "managed-settings.json", ".claude.json":
		return true
	case "installed_plugins.json":
		return project.Within(p.claude, dir)
	}
	return filepath.Base(dir) == "managed-settings.d" && filepath.Ext(name) == ".json"
}

// linksToSettings reports whether a settings file is a symlink to path, as one kept with a person's dotfiles is.
func (p *places) linksToSettings(path, cwd string) bool {
	if !strings.EqualFold(filepath.Ext(path), ".json") {
		return false
	}
	folder := cmp.Or(p.Home.Env.Get("CLAUDE_PROJECT_DIR"), cwd)
	return slices.ContainsFunc(
		[]string{permissions.UserFile(p.Home), filepath.Join(folder, ".claude", "settings.json"), permissions.LocalFile(folder)},
		func(file string) bool { return same(toolcall.Resolve(file), path) })
}

// namedIn is the switch that a command line sets, where the text that it writes to a settings file cannot be foreseen.
func namedIn(call toolcall.Call, before switches) string {
	for _, command := range call.Script.Commands {
		if key := assignedIn(strings.Join(command.Texts(), " "), before); key != "" && !among("grep rg", command.Key()) {
			return key
		}
	}
	return ""
}
