// Package switches finds what can switch ringi off in the kinds of file and command that several clients have.
package switches

import (
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"github.com/tidwall/pretty"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host"
)

// Off is a switch that stops the hooks.
func Off() host.Switch { return host.Switch{Kind: host.DisablesHooks, Value: "true"} }

// IsRingi reports whether the name of a plugin is ringi's, from any marketplace.
func IsRingi(name string) bool {
	name, _, _ = strings.Cut(name, "@")
	return strings.EqualFold(name, "ringi")
}

// InFolder reports whether a file is directly in the user's folder, or in any folder of a name.
func InFolder(path, name, userRoot string) bool {
	dir := filepath.Dir(path)
	return strings.HasSuffix(strings.ToLower(filepath.ToSlash(dir)), "/"+name) || project.Same(dir, userRoot)
}

// HasName reports whether a file has one of the names, in any letter case.
func HasName(path string, names ...string) bool {
	return slices.Contains(names, strings.ToLower(filepath.Base(path)))
}

// JSON parses a settings file, which may have comments. It is false if the text is malformed.
func JSON(content string) (host.Input, bool) {
	data := pretty.Spec([]byte(content))
	return host.InputOf(gjson.ParseBytes(data)), gjson.ValidBytes(data)
}

// At is the value below some keys. Of two equal keys the last counts, as it does for the clients.
func At(settings host.Input, keys ...string) gjson.Result {
	value := settings.Get(keys[0])
	for _, key := range keys[1:] {
		value = host.InputOf(value).Get(key)
	}
	return value
}

// Canonical is a value's JSON in one form, whatever its spacing and the order of its keys.
func Canonical(value gjson.Result) string { return value.Get(`@pretty:{"sortKeys":true}|@ugly`).Raw }

// Hooks has a switch for each of ringi's hooks that a file registers itself, so that none can be changed or taken out.
func Hooks(settings host.Input) host.Switches {
	found := host.Switches{}
	for _, event := range host.InputOf(settings.Get("hooks")) {
		for _, program := range host.HookPrograms() {
			var entries []string
			for _, entry := range event.Value.Array() {
				if strings.Contains(entry.Raw, program) {
					entries = append(entries, Canonical(entry))
				}
			}
			if key := "hooks." + event.Name + " (" + program + ")"; entries != nil {
				found[key] = host.Switch{Kind: host.LocatesPlugin, Value: strings.Join(entries, ",")}
			} else {
				delete(found, key) // an earlier member of the same name does not count
			}
		}
	}
	return found
}

// DotenvName is the name of a file of variables that a client loads, and passes on to its hooks.
const DotenvName = ".env"

// Dotenv reads ringi's variables, and some of the client's own, from such a file.
func Dotenv(content string, own ...string) host.Switches {
	var assigns []string
	for line := range strings.Lines(content) {
		line = strings.TrimSpace(strings.TrimPrefix(strings.TrimSpace(line), "export "))
		if at := strings.IndexAny(line, "=:"); at > 0 {
			assigns = append(assigns, strings.TrimSpace(line[:at])+"="+strings.TrimSpace(line[at+1:]))
		}
	}
	return Variables(assigns, own...)
}

// Variables reads ringi's variables, and some of the client's own, from a list of NAME=value.
func Variables(assigns []string, own ...string) host.Switches {
	found := host.Switches{}
	for _, assign := range assigns {
		name, value, _ := strings.Cut(assign, "=")
		if upper := strings.ToUpper(name); strings.HasPrefix(upper, "RINGI_") || slices.Contains(own, upper) {
			found[name] = host.Switch{Kind: host.SetsVariable, Variable: upper, Value: value}
		}
	}
	return found
}

// Files lists a client's settings files for the user, and then for a folder.
func Files(client host.Client, h home.Home, folder string) []string {
	return append(client.UserFolders(h).SettingsFiles(), client.ProjectFolders().In(folder).SettingsFiles()...)
}

// Layers reads some of a client's settings files.
func Layers(client host.Client, files ...string) []host.SettingsLayer {
	var layers []host.SettingsLayer
	for _, file := range files {
		if data, _ := safefile.ReadIfExists(file); len(data) > 0 { // the client cannot read it either
			found, _ := client.ReadSwitches(file, text.Normalize(string(data)))
			layers = append(layers, host.SettingsLayer{File: file, Switches: found})
		}
	}
	return layers
}

// Assigned is the part of an expression between a key and its value, in code of most languages.
const Assigned = `["'\]\s\\]*\|?[:=]\s*`

// InCode reports whether code has a word and matches an expression, which is compiled only then.
func InCode(code, word, expression string) bool {
	return strings.Contains(code, word) && regexp.MustCompile(expression).MatchString(code)
}

// Follows reports whether the arguments have one of the first words, and then one of the second.
func Follows(args, first, second []string) bool {
	at := slices.IndexFunc(args, func(arg string) bool { return slices.Contains(first, arg) })
	return at >= 0 && slices.ContainsFunc(args[at+1:], func(arg string) bool { return slices.Contains(second, arg) })
}

// FlagValues lists the values of a flag that has a short and a long spelling, whether they are joined to it or not.
func FlagValues(args []string, short, long string) []string {
	var values []string
	for i, arg := range args {
		switch {
		case i > 0 && (args[i-1] == long || short != "" && args[i-1] == short):
			values = append(values, arg)
		case strings.HasPrefix(arg, long+"="):
			values = append(values, arg[len(long)+1:])
		case short != "" && len(arg) > len(short) && strings.HasPrefix(arg, short):
			values = append(values, strings.TrimPrefix(arg[len(short):], "="))
		}
	}
	return values
}
