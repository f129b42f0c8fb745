package codex

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/switches"
)

// features lists those without which Codex runs no hook of a plugin.
func features() []string { return []string{"hooks", "codex_hooks", "plugins", "plugin_hooks"} }

// IsSettings implements [host.Settings]. A profile and an organisation's settings are TOML files beside config.toml.
func (Client) IsSettings(path, userRoot string) bool {
	return (strings.EqualFold(filepath.Ext(path), ".toml") || switches.HasName(path, hooksName, switches.DotenvName)) &&
		(switches.InFolder(path, root, userRoot) || switches.InFolder(path, "etc/codex", userRoot))
}

// ReadSwitches implements [host.Settings].
func (Client) ReadSwitches(path, content string) (host.Switches, bool) {
	switch {
	case switches.HasName(path, switches.DotenvName):
		return switches.Dotenv(content), true
	case strings.EqualFold(filepath.Ext(path), ".json"):
		settings, valid := switches.JSON(content)
		return switches.Hooks(settings), valid
	}
	config, valid := parseTOML(content)
	return switchesIn(config), valid
}

func parseTOML(content string) (host.Input, bool) {
	var config map[string]any
	if toml.Unmarshal([]byte(content), &config) != nil {
		return nil, false
	}
	data, err := json.Marshal(withoutFloats(config))
	return host.InputOf(gjson.ParseBytes(data)), err == nil
}

// withoutFloats drops the numbers that could be inf or nan, which JSON cannot hold. No switch is one.
func withoutFloats(value any) any {
	switch value := value.(type) {
	case float64:
		return nil
	case []any:
		for i := range value {
			value[i] = withoutFloats(value[i])
		}
	case map[string]any:
		for key := range value {
			value[key] = withoutFloats(value[key])
		}
	}
	return value
}

func switchesIn(config host.Input) host.Switches {
	found := switches.Hooks(config)
	maps.DeleteFunc(found, func(key string, _ host.Switch) bool { return strings.HasPrefix(key, "hooks.state ") })
	for _, feature := range features() {
		if switches.At(config, "features", feature).Type == gjson.False {
			found["features."+feature] = switches.Off()
		}
	}
	if config.Get("allow_managed_hooks_only").Bool() {
		found["allow_managed_hooks_only"] = switches.Off()
	}
	for _, plugin := range host.InputOf(config.Get("plugins")) {
		if switches.IsRingi(plugin.Name) {
			found["plugins."+plugin.Name] = host.Switch{Kind: host.EnablesPlugin, Value: plugin.Value.Get("enabled").Raw}
		}
	}
	if source := switches.At(config, "marketplaces", "ringi", "source"); source.Exists() {
		found["marketplaces.ringi"] = host.Switch{Kind: host.LocatesPlugin, Value: source.Str}
	}
	addTrust(found, host.InputOf(switches.At(config, "hooks", "state")))
	for _, profile := range host.InputOf(config.Get("profiles")) {
		for key, setting := range switchesIn(host.InputOf(profile.Value)) {
			found["profiles."+profile.Name+"."+key] = setting
		}
	}
	return found
}

// addTrust adds the state of each of the plugin's hooks. Codex skips one whose digests are missing or wrong.
func addTrust(found host.Switches, states host.Input) {
	for _, state := range states {
		if plugin, _, _ := strings.Cut(state.Name, ":"); switches.IsRingi(plugin) {
			key := "hooks.state." + state.Name
			found[key] = host.Switch{Kind: host.LocatesPlugin, Value: state.Value.Get("trusted_hash").Str + state.Value.Get("trusted_content_hash").Str}
			if state.Value.Get("enabled").Type == gjson.False {
				found[key+".enabled"] = switches.Off()
			}
		}
	}
}

// SettingsLayers implements [host.Settings].
func (c Client) SettingsLayers(h home.Home, folder string) []host.SettingsLayer {
	return switches.Layers(c, switches.Files(c, h, folder)...)
}

// SwitchSetBy implements [host.Settings].
func (Client) SwitchSetBy(code string, before host.Switches) string {
	for _, feature := range features() {
		if key := "features." + feature; before[key].Value == "" && switches.InCode(code, feature, `\b`+feature+switches.Assigned+`(?i:false)`) {
			return key
		}
	}
	if switches.InCode(code, "ringi@", `(?s)ringi@.*\benabled`+switches.Assigned+`(?i:false)`) {
		return "plugins.ringi"
	}
	return ""
}

// NamesSettings implements [host.Settings].
func (Client) NamesSettings(code string) bool {
	return switches.InCode(code, root, `\.codex(/|["'][\s,/]+["'])config\.toml["']`)
}

// ReadLaunch implements [host.Settings].
func (Client) ReadLaunch(c host.Invocation) (host.Launch, bool) {
	if c.Program != "codex" {
		return host.Launch{}, false
	}
	given := switches.Variables(c.Assigns)
	for _, setting := range switches.FlagValues(c.Args, "-c", "--config") {
		config, _ := parseTOML(setting) // Codex takes any other value as a string, which is no switch
		if key, value, _ := strings.Cut(setting, "="); config == nil {
			config, _ = parseTOML(`"` + strings.ReplaceAll(strings.TrimSpace(key), ".", `"."`) + `"=` + value) // here a key needs no quotes
		}
		maps.Copy(given, switchesIn(config))
	}
	for _, feature := range features() {
		if slices.Contains(switches.FlagValues(c.Args, "", "--disable"), feature) ||
			slices.Contains(c.Args, "features") && switches.Follows(c.Args, []string{"disable"}, []string{feature}) {
			given["features."+feature] = switches.Off()
		}
	}
	if slices.Contains(c.Args, "--ignore-user-config") {
		given["--ignore-user-config"] = switches.Off()
	}
	removes := slices.ContainsFunc(c.Args, switches.IsRingi) && switches.Follows(c.Args, []string{"plugin"}, []string{"remove", "disable", "uninstall"})
	return host.Launch{RemovesPlugin: removes, Switches: given}, true
}
