package tamper

import (
	"maps"
	"slices"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/toolcall"
)

// OnReload names the switch in a changed settings file that would silence or redirect the
// hooks of a running session, or is "". A change that disables the plugin is let through, so that a person can uninstall it.
func OnReload(client host.Client, s session.Session, h home.Home, folder, file string) string {
	content, _ := toolcall.OnDisk(file)() // the client cannot read it either
	changed, _ := client.ReadSwitches(file, content)
	if switchesPluginOff(s, file, changed) {
		return ""
	}
	overridden := overriding(client.SettingsLayers(h, folder), file)
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		// Compare with the running session: its hooks are on, and its variables are this hook's environment.
		setting := changed[key]
		differs := setting.Kind == host.DisablesHooks && setting.Value == "true" ||
			setting.Kind == host.SetsVariable && setting.Value != h.Env.Get(setting.Variable)
		if _, hidden := overridden[key]; differs && !hidden {
			return key
		}
	}
	return ""
}

// enabledFile remembers, for each settings file, that it enabled the plugin.
var enabledFile = session.NewFile[bool]("enabled")

// switchesPluginOff reports whether a file disables the plugin, or has lost the line that enabled it at the
// last reload. Otherwise a switch that was held back, and is still in the file, would block a later uninstall.
func switchesPluginOff(s session.Session, file string, changed host.Switches) bool {
	state := ""
	for _, setting := range changed {
		if setting.Kind == host.EnablesPlugin && state != "false" {
			state = setting.Value
		}
	}
	enabled := enabledFile.For(text.Digest(file)[:16])
	before, _ := enabled.Read(s) // if it is lost, the file alone decides
	if state == "true" {
		_ = enabled.Write(s, true)
	}
	return state == "false" || state == "" && before
}

// overriding is the switches of the layers that win over a file.
func overriding(layers []host.SettingsLayer, file string) host.Switches {
	found := host.Switches{}
	at := slices.IndexFunc(layers, func(l host.SettingsLayer) bool { return project.Same(toolcall.Resolve(l.File), toolcall.Resolve(file)) })
	if at < 0 {
		return found
	}
	for _, layer := range layers[at+1:] {
		if !project.Same(layer.File, layers[at].File) {
			maps.Copy(found, layer.Switches)
		}
	}
	return found
}
