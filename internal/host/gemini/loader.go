package gemini

import (
	"path/filepath"
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/switches"
)

var _ host.Loader = Client{}

// LoadedAtStart implements [host.Loader]. The setting context.fileName adds to the usual name.
func (c Client) LoadedAtStart(to host.Recipient) []string {
	user := c.UserFolders(to.Home).Root
	if to.Subagent || !isTrusted(readJSON(user, trustName), to.StartDir) {
		return nil
	}
	var names []string
	for _, folder := range []string{user, filepath.Join(to.StartDir, root)} {
		settings := readJSON(folder, settingsName)
		if switches.At(settings, "context", "memoryBoundaryMarkers").Exists() {
			return nil
		}
		if named := switches.At(settings, "context", "fileName"); named.Exists() {
			names = texts(named)
		}
	}
	return host.ExistingIn(host.FoldersDownTo(to.StartDir), append(names, instructionsName)...)
}

// isTrusted reports whether a list of folders surely trusts one. Without that, Gemini CLI loads none of its files.
func isTrusted(list host.Input, folder string) bool {
	covers := func(level string) bool {
		return slices.ContainsFunc(list, func(entry host.Argument) bool {
			return entry.Value.Str == level && project.Within(project.Resolve(entry.Name), project.Resolve(folder))
		})
	}
	return (covers("TRUST_FOLDER") || covers("TRUST_PARENT")) && !covers("DO_NOT_TRUST")
}

func readJSON(folder, name string) host.Input {
	data, _ := safefile.ReadIfExists(filepath.Join(folder, name)) // Gemini CLI cannot read it either
	settings, _ := switches.JSON(text.Normalize(string(data)))
	return settings
}
