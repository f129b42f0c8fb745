package claude

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
)

// ProjectVariable implements [host.VariableSetter].
func (Client) ProjectVariable(h home.Home, folder string) (file, variable string) {
	for _, file := range permissions.FolderFiles(folder) {
		data, _ := safefile.ReadIfExists(file) // Claude Code cannot read it either
		// In the user's home directory these are the user's own settings, unless they are what made it so.
		isUsers := func() bool { return project.Same(project.Resolve(file), project.Resolve(permissions.UserFile(h))) }
		gjson.Parse(text.Normalize(text.FromUTF16(data))).ForEach(func(key, section gjson.Result) bool {
			if key.Str != "env" {
				return true
			}
			for name, value := range section.Map() {
				inEffect := h.Env.Has(name) && h.Env.Get(name) == value.String()
				if inEffect && (isHomeVariable(name) || (isStateVariable(h, name) || isPresenceVariable(name)) && !isUsers()) {
					variable = max(variable, name) // the same one each time
				}
			}
			return true
		})
		if variable != "" {
			return file, variable
		}
	}
	return "", ""
}

func isHomeVariable(name string) bool { return isAmong(name, "HOME", "USERPROFILE") }

// isStateVariable leaves out a clock that is not in effect.
func isStateVariable(h home.Home, name string) bool {
	return isAmong(name, "RINGI_HOME") || isAmong(name, "RINGI_NOW") && h.Env.Get("RINGI_HOME") != ""
}

// isPresenceVariable reports whether [attendance] reads a variable.
func isPresenceVariable(name string) bool {
	return isAmong(name, attendedVariable, entrypointVariable, processVariable)
}

// isAmong ignores case, as Windows does.
func isAmong(name string, names ...string) bool { return slices.Contains(names, strings.ToUpper(name)) }
