package codex

import (
	"os"
	"slices"

	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/host/switches"
)

var _ host.Loader = Client{}

// instructionsLimit is how many bytes of a project's instruction files Codex loads by default. It cuts off the rest.
const instructionsLimit = 32 << 10

// LoadedAtStart implements [host.Loader]. Codex takes one file from each folder.
func (c Client) LoadedAtStart(to host.Recipient) (files []string) {
	folders := host.FoldersDownTo(to.StartDir)
	if c.mayLoadLess(to, folders) {
		return nil
	}
	left := int64(instructionsLimit)
	for _, folder := range folders {
		found := host.ExistingIn([]string{folder}, "AGENTS.override.md", "AGENTS.md")
		if len(found) == 0 {
			continue
		}
		info, err := os.Stat(found[0])
		if err != nil || info.Size() > left {
			break
		}
		files, left = append(files, found[0]), left-info.Size()
	}
	return files
}

// mayLoadLess reports whether some setting could keep the instructions of these folders from the model.
func (c Client) mayLoadLess(to host.Recipient, folders []string) bool {
	configs := append(host.ExistingIn(folders, root+"/"+configName), host.ExistingIn([]string{c.UserFolders(to.Home).Root}, configName)...)
	return slices.ContainsFunc(configs, func(file string) bool {
		data, _ := safefile.ReadIfExists(file) // Codex cannot read it either
		config, _ := parseTOML(string(data))
		limit := config.Get("project_doc_max_bytes")
		return limit.Exists() && limit.Int() < instructionsLimit || config.Get("project_root_markers").Exists() ||
			config.Get("project_doc_fallback_filenames").Exists() && len(folders) > 1 || // they may use up the limit
			slices.ContainsFunc(folders, func(folder string) bool {
				return switches.At(config, "projects", folder, "trust_level").Str == "untrusted"
			})
	})
}
