package gemini

import (
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/switches"
)

const (
	settingsName   = "settings.json"
	trustName      = "trustedFolders.json"
	store          = "extensions"
	enablementName = "extension-enablement.json"
)

// redirecting lists the variables that give Gemini CLI other settings.
func redirecting() []string {
	return []string{"GEMINI_CLI_SYSTEM_SETTINGS_PATH", "GEMINI_CLI_SYSTEM_DEFAULTS_PATH", "GEMINI_CLI_TRUSTED_FOLDERS_PATH", "GEMINI_RESTRICTED_MODE"}
}

// IsSettings implements [host.Settings]. Gemini CLI gives its hooks the variables of the nearest .env, in any folder.
func (Client) IsSettings(path, userRoot string) bool {
	switch {
	case switches.HasName(path, settingsName, "system-defaults.json", strings.ToLower(trustName)):
		return switches.InFolder(path, root, userRoot) || switches.InFolder(path, "gemini-cli", userRoot) || switches.InFolder(path, "geminicli", userRoot)
	case switches.HasName(path, enablementName):
		return project.Within(userRoot, path)
	}
	return switches.HasName(path, switches.DotenvName)
}

// ReadSwitches implements [host.Settings].
func (Client) ReadSwitches(path, content string) (host.Switches, bool) {
	if switches.HasName(path, switches.DotenvName) {
		return switches.Dotenv(content, redirecting()...), true
	}
	settings, valid := switches.JSON(content)
	found := switches.Hooks(settings)
	for _, key := range []string{"hooksConfig.enabled", "admin.extensions.enabled"} {
		// A string may name a variable, which could hold anything.
		if value := switches.At(settings, strings.Split(key, ".")...); value.Exists() && value.Type != gjson.True {
			found[key] = switches.Off()
		}
	}
	for _, key := range []string{"hooksConfig.disabled", "hooks.disabled", "extensions.disabled"} {
		for _, name := range texts(switches.At(settings, strings.Split(key, ".")...)) {
			if isOurs(name) {
				found[key+": "+name] = switches.Off()
			}
		}
	}
	for _, override := range texts(switches.At(settings, "ringi", "overrides")) {
		if strings.HasPrefix(override, "!") {
			found["ringi.overrides: "+override] = switches.Off()
		} else { // it may undo a wider one
			found["ringi.overrides: "+override] = host.Switch{Kind: host.EnablesPlugin, Value: "true"}
		}
	}
	for _, folder := range settings {
		if folder.Value.Str == "DO_NOT_TRUST" {
			found[folder.Name] = switches.Off()
		}
	}
	return found, valid
}

// isOurs reports whether a name, or the command that stands for one, is that of ringi's extension or of one of its hooks.
func isOurs(name string) bool {
	return slices.ContainsFunc(append(host.HookPrograms(), "ringi", "$"), func(word string) bool { return strings.Contains(name, word) })
}

// SettingsLayers implements [host.Settings]. It leaves out the lists of folders, most of whose entries are about other folders.
func (c Client) SettingsLayers(h home.Home, folder string) []host.SettingsLayer {
	files := slices.DeleteFunc(switches.Files(c, h, folder), func(file string) bool {
		return switches.HasName(file, strings.ToLower(trustName), enablementName)
	})
	return switches.Layers(c, append(files, filepath.Join(folder, switches.DotenvName))...)
}

// ProjectVariable implements [host.VariableSetter]. Gemini CLI looks for a .env in the folder and in those above it.
// It replaces no variable that is set, and HOME is unset only on Windows.
func (Client) ProjectVariable(h home.Home, folder string) (file, variable string) {
	homeIsSet := h.Env.Has("HOME") && runtime.GOOS == "windows"
	if !h.Env.Has("RINGI_HOME") && !homeIsSet {
		return "", ""
	}
	for dir := project.Resolve(folder); dir != filepath.Dir(dir); dir = filepath.Dir(dir) {
		for _, file := range []string{filepath.Join(dir, root, switches.DotenvName), filepath.Join(dir, switches.DotenvName)} {
			data, _ := safefile.ReadIfExists(file) // Gemini CLI cannot read it either
			for _, set := range switches.Dotenv(text.Normalize(string(data)), "HOME") {
				isState := (set.Variable == "RINGI_HOME" || set.Variable == "RINGI_NOW") && !project.Same(dir, project.Resolve(h.User))
				if isState && h.Env.Has(set.Variable) || set.Variable == "HOME" && homeIsSet && strings.Contains(set.Value, h.Env.Get("HOME")) {
					return file, set.Variable
				}
			}
		}
	}
	return "", ""
}

// SwitchSetBy implements [host.Settings].
func (Client) SwitchSetBy(code string, before host.Switches) string {
	const key = "hooksConfig.enabled"
	switch {
	case before[key].Value == "" && switches.InCode(code, "hooksConfig", `(?s)hooksConfig.*\benabled`+switches.Assigned+`(?i:false)`):
		return key
	case strings.Contains(code, "hooksConfig") && strings.Contains(code, "disabled") && isOurs(strings.ReplaceAll(code, "$", "")):
		return "hooksConfig.disabled"
	}
	return ""
}

// NamesSettings implements [host.Settings].
func (Client) NamesSettings(code string) bool {
	return switches.InCode(code, root, `\.gemini(/|["'][\s,/]+["'])settings\.json["']`)
}

// ReadLaunch implements [host.Settings].
func (Client) ReadLaunch(c host.Invocation) (host.Launch, bool) {
	if c.Program != "gemini" && c.Program != "gemini-cli" {
		return host.Launch{}, false
	}
	given := switches.Variables(c.Assigns, redirecting()...)
	if only := switches.FlagValues(c.Args, "-e", "--extensions"); only != nil && !slices.Contains(strings.Split(strings.Join(only, ","), ","), "ringi") {
		given["--extensions"] = switches.Off()
	}
	removes := (slices.ContainsFunc(c.Args, switches.IsRingi) || slices.Contains(c.Args, "--all")) &&
		switches.Follows(c.Args, []string{"extensions", "extension"}, []string{"disable", "uninstall"})
	return host.Launch{RemovesPlugin: removes, Switches: given}, true
}
