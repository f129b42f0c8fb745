package tamper

import (
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/toolcall"
)

// OnReload names the switch in a changed settings file that would silence or redirect the
// hooks of a running session, or is "". Whoever disables the plugin there is not held back.
func OnReload(s session.Session, h home.Home, folder, file string) string {
	content, _ := toolcall.OnDisk(file)() // the host cannot read it either
	changed := switchesOf(content)
	if switchesPluginOff(s, file, changed) {
		return ""
	}
	overridden := overriding(h, folder, file)
	for _, key := range slices.Sorted(maps.Keys(changed)) {
		// This hook runs, so the session's own values are its environment, with the hooks on.
		variable, isVariable := strings.CutPrefix(key, envPrefix)
		differs := silences(key) && changed[key] == "true" || isVariable && changed[key] != h.Env.Get(variable)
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
func switchesPluginOff(s session.Session, file string, changed switches) bool {
	state := ""
	for key, value := range changed {
		if strings.HasPrefix(key, pluginPrefix) && state != "false" {
			state = value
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
func overriding(h home.Home, folder, file string) switches {
	settings, _ := permissions.Load(h, folder) // a layer that cannot be read overrides nothing
	found := switches{}
	at := slices.IndexFunc(settings.Layers, func(l permissions.Layer) bool { return same(toolcall.Resolve(l.File), toolcall.Resolve(file)) })
	if at < 0 {
		return found
	}
	for _, layer := range settings.Layers[at+1:] {
		if !same(layer.File, settings.Layers[at].File) {
			maps.Copy(found, switchesOf(layer.JSON.Raw))
		}
	}
	return found
}
