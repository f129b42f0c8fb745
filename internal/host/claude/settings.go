package claude

import (
	"encoding/json"
	"maps"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/switches"
)

// A switch's name is its dotted path in the settings.
const (
	disableAllHooks = "disableAllHooks"
	envPrefix       = "env."
	enabledPrefix   = "enabledPlugins."
	installedPrefix = "plugins."
)

// IsSettings implements [host.Settings]. The list of installed plugins counts too.
func (Client) IsSettings(path, userRoot string) bool {
	name, dir := strings.ToLower(filepath.Base(path)), filepath.Dir(path)
	switch name {
	case paths.SettingsName, paths.LocalSettingsName:
		return strings.EqualFold(filepath.Base(dir), paths.Root) || project.Same(dir, userRoot)
	case paths.ManagedName, paths.StateName:
		return true
	case paths.InstalledPlugins:
		return project.Within(userRoot, dir)
	}
	return filepath.Base(dir) == paths.ManagedDropIns && filepath.Ext(name) == ".json"
}

// ReadSwitches implements [host.Settings].
func (Client) ReadSwitches(_, content string) (host.Switches, bool) {
	return switchesIn(content), json.Valid([]byte(content))
}

// switchesIn reads a settings file, or the list of installed plugins. Of two equal keys the last counts.
func switchesIn(content string) host.Switches {
	found := host.Switches{}
	section := func(prefix string, object gjson.Result, wanted func(string) bool, read func(name string, value gjson.Result) host.Switch) {
		maps.DeleteFunc(found, func(key string, _ host.Switch) bool { return strings.HasPrefix(key, prefix) })
		object.ForEach(func(key, member gjson.Result) bool {
			if wanted(key.Str) {
				found[prefix+key.Str] = read(key.Str, member)
			}
			return true
		})
	}
	gjson.Parse(content).ForEach(func(key, value gjson.Result) bool {
		switch key.Str {
		case disableAllHooks, "allowManagedHooksOnly":
			found[key.Str] = host.Switch{Kind: host.DisablesHooks, Value: value.String()}
		case "env":
			section(envPrefix, value, affectsHooks, func(name string, value gjson.Result) host.Switch {
				return host.Switch{Kind: host.SetsVariable, Variable: name, Value: value.String()}
			})
		case "enabledPlugins":
			section(enabledPrefix, value, switches.IsRingi, func(_ string, value gjson.Result) host.Switch {
				return host.Switch{Kind: host.EnablesPlugin, Value: value.String()}
			})
		case "plugins":
			section(installedPrefix, value, switches.IsRingi, func(_ string, installs gjson.Result) host.Switch {
				return host.Switch{Kind: host.LocatesPlugin, Value: installs.Get("#.installPath").Raw}
			})
		}
		return true
	})
	return found
}

// affectsHooks reports whether a variable decides whether the hooks load, which ledgers they read, or whether a person is there.
func affectsHooks(variable string) bool {
	return host.RedirectsRingi(variable) || isPresenceVariable(variable) || isAmong(variable, simpleVariable, safeModeVariable)
}

// SettingsLayers implements [host.Settings].
func (Client) SettingsLayers(h home.Home, folder string) []host.SettingsLayer {
	settings, _ := permissions.Load(h, folder) // Claude Code ignores a broken file too
	layers := make([]host.SettingsLayer, len(settings.Layers))
	for i, layer := range settings.Layers {
		layers[i] = host.SettingsLayer{File: layer.File, Switches: switchesIn(layer.JSON.Raw)}
	}
	return layers
}

// SwitchSetBy implements [host.Settings].
func (Client) SwitchSetBy(code string, before host.Switches) string {
	const assign = `["'\]\s]*\|?[:=]\s*`
	// An expression is compiled only if the code contains the word that it is about.
	has := func(word, expression string) bool {
		return strings.Contains(code, word) && regexp.MustCompile(expression).MatchString(code)
	}
	switch {
	case before[disableAllHooks].Value != "true" && has(disableAllHooks, disableAllHooks+assign+`[^\sfF=]`):
		return disableAllHooks
	case has("RINGI_", `\bRINGI_\w+`+assign+`[^\s=]`):
		return envPrefix + "RINGI_*"
	case has("enabledPlugins", `\bringi(@[\w.-]+)?`+assign+`(?i:false)|\b(del|delete|pop)\b[^;|\n]*\bringi\b`):
		return enabledPrefix + "ringi"
	case has("enabledPlugins", `del\(\.enabledPlugins\)|\.enabledPlugins\s*=\s*(\{\s*\}|null)`):
		after := maps.Clone(before)
		maps.DeleteFunc(after, func(_ string, s host.Switch) bool { return s.Kind == host.EnablesPlugin })
		return after.Weakens(before)
	}
	return ""
}

// NamesSettings implements [host.Settings].
func (Client) NamesSettings(code string) bool {
	return regexp.MustCompile(`["'][^"'\s]*\.claude(/|["'][\s,/]+["'])settings(\.local)?\.json["']`).MatchString(code)
}

// HookMayAnswer implements [host.Settings]. It looks for a PermissionRequest hook in the settings and in other plugins.
func (Client) HookMayAnswer(h home.Home, folder string) bool {
	settings, _ := permissions.Load(h, folder) // Claude Code ignores a broken file too
	var configs []gjson.Result
	for _, layer := range settings.Layers {
		configs = append(configs, layer.JSON)
	}
	installed := readJSONFile(filepath.Join(paths.UserDir(h), paths.Plugins, paths.InstalledPlugins))
	for id, installs := range installed.Get("plugins").Map() {
		for _, dir := range installs.Get("#.installPath").Array() {
			if !strings.HasPrefix(id, "ringi@") {
				configs = append(configs, readJSONFile(filepath.Join(dir.Str, paths.PluginHooks)))
			}
		}
	}
	return slices.ContainsFunc(configs, func(config gjson.Result) bool {
		return slices.ContainsFunc(config.Get("hooks.PermissionRequest").Array(), func(group gjson.Result) bool {
			matched, err := regexp.MatchString(strings.ReplaceAll(group.Get("matcher").Str, ",", "|"), QuestionTool)
			return matched || err != nil // * is not a valid expression, but matches every tool
		})
	})
}

func readJSONFile(file string) gjson.Result {
	data, _ := safefile.ReadIfExists(file) // a file that cannot be read has no hooks
	return gjson.Parse(text.Normalize(string(data)))
}
