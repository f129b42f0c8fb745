package copilot

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/claude/paths"
	"ringi/internal/host/switches"
)

// configName is the file in which Copilot CLI keeps its own state, including the installed plugins.
const configName = "config.json"

// IsSettings implements [host.Settings]. Copilot CLI also reads Claude Code's settings, which that client protects.
func (Client) IsSettings(path, userRoot string) bool {
	if switches.HasName(path, paths.SettingsName, paths.LocalSettingsName, configName) && switches.InFolder(path, root, userRoot) {
		return true
	}
	return strings.EqualFold(filepath.Ext(path), ".json") && switches.InFolder(path, hooksFolder, filepath.Join(userRoot, "hooks"))
}

// ReadSwitches implements [host.Settings].
func (Client) ReadSwitches(_, content string) (host.Switches, bool) {
	settings, valid := switches.JSON(content)
	found := switches.Hooks(settings)
	for _, key := range []string{"disableAllHooks", "allowManagedHooksOnly"} {
		if settings.Get(key).Bool() {
			found[key] = switches.Off()
		}
	}
	if settings.Get("disableAllHooks").Type == gjson.False { // it undoes a weaker file's
		found["disableAllHooks"] = host.Switch{Kind: host.DisablesHooks, Value: "false"}
	}
	if settings.Get("disabledHooks").Get("0").Exists() { // it lists digests, which do not tell whose hooks they are
		found["disabledHooks: "+settings.Get("disabledHooks").Get("@ugly").Raw] = switches.Off()
	}
	for _, plugin := range host.InputOf(settings.Get("enabledPlugins")) {
		if switches.IsRingi(plugin.Name) {
			found["enabledPlugins."+plugin.Name] = host.Switch{Kind: host.EnablesPlugin, Value: plugin.Value.String()}
		}
	}
	if source := switches.At(settings, "extraKnownMarketplaces", "ringi", "source"); source.Exists() {
		found["extraKnownMarketplaces.ringi"] = host.Switch{Kind: host.LocatesPlugin, Value: switches.Canonical(source)}
	}
	for _, one := range settings.Get("installedPlugins").Array() {
		if plugin := host.InputOf(one); switches.IsRingi(plugin.Text("name")) {
			found["installedPlugins.ringi"] = host.Switch{Kind: host.LocatesPlugin, Value: plugin.Text("cache_path")}
			found["installedPlugins.ringi.enabled"] = host.Switch{Kind: host.EnablesPlugin, Value: plugin.Get("enabled").String()}
		}
	}
	return found, valid
}

// SettingsLayers implements [host.Settings]. In a project, its own files override Claude Code's.
func (c Client) SettingsLayers(h home.Home, folder string) []host.SettingsLayer {
	return switches.Layers(c, slices.Concat(
		c.UserFolders(h).SettingsFiles(), claude.Client{}.ProjectFolders().In(folder).SettingsFiles(), c.ProjectFolders().In(folder).SettingsFiles())...)
}

// SwitchSetBy implements [host.Settings]. The switches have the same names as Claude Code's.
func (Client) SwitchSetBy(code string, before host.Switches) string {
	return claude.Client{}.SwitchSetBy(code, before)
}

// NamesSettings implements [host.Settings].
func (Client) NamesSettings(code string) bool {
	return switches.InCode(code, "copilot", `copilot(/|["'][\s,/]+["'])(settings(\.local)?|config)\.json["']`)
}

// ReadLaunch implements [host.Settings].
func (Client) ReadLaunch(c host.Invocation) (host.Launch, bool) {
	if c.Program != "copilot" {
		return host.Launch{}, false
	}
	removes := slices.ContainsFunc(c.Args, switches.IsRingi) &&
		switches.Follows(c.Args, []string{"plugin", "plugins"}, []string{"uninstall", "disable", "remove", "rm"})
	return host.Launch{RemovesPlugin: removes, Switches: switches.Variables(c.Assigns)}, true
}
