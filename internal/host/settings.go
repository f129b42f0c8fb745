package host

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"ringi/internal/base/home"
)

// Settings is the part of a [Client] that knows which of its settings and flags can switch ringi off.
type Settings interface {
	// IsSettings reports whether a file holds settings. userRoot is the user's [Folders.Root], with links resolved.
	IsSettings(path, userRoot string) bool
	// ReadSwitches finds the switches in the text of the settings file at a path. It is false if
	// the client would skip the file as malformed, and then returns those that it can make out.
	ReadSwitches(path, content string) (Switches, bool)
	// SettingsLayers reads the settings files that apply in a folder, weakest first. An unreadable one has no switches.
	SettingsLayers(h home.Home, folder string) []SettingsLayer
	// SwitchSetBy names a switch that code, such as a jq filter, would weaken. It is "" if there is none.
	SwitchSetBy(code string, before Switches) string
	// NamesSettings reports whether code spells out the path of a settings file.
	NamesSettings(code string) bool
	// ReadLaunch reads a command that starts this client. It is false for any other command.
	ReadLaunch(c Invocation) (Launch, bool)
	// HookMayAnswer reports whether a hook other than ringi's could answer a question in the person's place.
	HookMayAnswer(h home.Home, folder string) bool
}

// A VariableSetter is a [Client] that passes on to hooks the variables in a project's settings.
type VariableSetter interface {
	// ProjectVariable finds a variable that says where the home is, what time it is or who is present, and that has its
	// value from the settings of the project in a folder. Every hook calls it, so it must be quick.
	ProjectVariable(h home.Home, folder string) (file, variable string)
}

// A SettingsLayer is one settings file.
type SettingsLayer struct {
	File     string
	Switches Switches
}

// An Invocation is a command that may start a client.
type Invocation struct {
	Program  string // "" if it is known only when the command runs
	Args     []string
	Assigns  []string                 // NAME=value
	ReadFile func(path string) string // reads a file that an argument names; "" if it cannot
}

// A Launch is what a command that starts a client does to ringi.
type Launch struct {
	RemovesPlugin bool
	Switches      Switches
}

// Switches are the settings that affect ringi, by the name under which the person knows each.
type Switches map[string]Switch

// A Switch is one setting that affects ringi.
type Switch struct {
	Kind     SwitchKind
	Value    string
	Variable string // the name of the variable, for [SetsVariable]
}

// SwitchKind says what a [Switch] controls.
type SwitchKind uint8

// The kinds of switch.
const (
	DisablesHooks SwitchKind = iota + 1 // with the value "true"
	EnablesPlugin                       // with the value "true"; "false" disables it
	SetsVariable                        // one that decides whether the hooks load, or which ledgers they read
	LocatesPlugin                       // the value says where ringi is installed
)

// Weakens names a switch whose change from old silences or redirects ringi. It is "" if there is none.
func (s Switches) Weakens(old Switches) string {
	for _, key := range append(slices.Sorted(maps.Keys(s)), slices.Sorted(maps.Keys(old))...) {
		// An empty variable differs from a missing one, since it replaces an inherited value.
		if now, before := s[key], old[key]; now != before && now.weakens(before) {
			return key
		}
	}
	return ""
}

func (s Switch) weakens(before Switch) bool {
	switch cmp.Or(s.Kind, before.Kind) {
	case DisablesHooks:
		return s.Value == "true"
	case EnablesPlugin:
		return s.Value == "false" || s.Value == "" && before.Value != "false"
	case LocatesPlugin:
		return before.Value != ""
	}
	return true
}

// RedirectsRingi reports whether a variable decides which ledgers the hooks read. It ignores case, as Windows does.
func RedirectsRingi(variable string) bool {
	variable = strings.ToUpper(variable)
	return strings.HasPrefix(variable, "RINGI_") || variable == "HOME" || variable == "USERPROFILE"
}
