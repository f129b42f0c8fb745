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
// hooks of a running session, or is "". Whoever disables the plugin there is not held back.
func OnReload(client host.Client, s session.Session, h home.Home, folder, file string) string {
	content, _ := toolcall.OnDisk(file)() // the host cannot read it either
	changed, _ := client.ReadSwitches(content)
	if switchesPluginOff(s, file, changed) {
		return ""
	}
	overridden := overriding(client.SettingsLayers(h, folder), file)
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		// This hook runs, so the session's own values are its environment, with the hooks on.
		s := changed[key]
		differs := s.Kind == host.DisablesHooks && s.Value == "true" || s.Kind == host.SetsVariable && s.Value != h.Env.Get(s.Variable)
		if _, moot := overridden[key]; differs && !moot {
			return key
		}
	}
	return ""
}

// enabledFile remembers, for each settings file, that it enabled the plugin.
var enabledFile = session.NewFile[bool]("enabled")

// switchesPluginOff reports whether a file disables the plugin, or has lost the line that enabled it at the
// last reload. Without that memory, a switch that is held back would hold back a later uninstall too.
func switchesPluginOff(s session.Session, file string, changed host.Switches) bool {
	state := ""
	for _, s := range changed {
		if s.Kind == host.EnablesPlugin && state != "false" {
			state = s.Value
		}
	}
	enabled := enabledFile.For(text.Digest(file)[:16])
	before, _ := enabled.Read(s) // without it, only the file speaks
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
