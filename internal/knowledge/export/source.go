package export

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/host/claude"
	"ringi/internal/host/claude/paths"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
)

// lacking drops the quoting items whose lines the client already reads: in their source, or in the shared file's export.
func (c Client) lacking(p project.Project, items []item.Item) []item.Item {
	sources := evidence.SourcesIn(p, Without)
	var shared evidence.Wording
	if file := project.Resolve(filepath.Join(p.Root, sharedFile)); c.folder != "" && c.loads(p.Root, file) {
		shared = evidence.SourcesIn(p, nil).Wording(file)
	}
	return slices.DeleteFunc(items, func(it item.Item) bool {
		return len(it.Source) > 0 && shared.Holds(evidence.WordingOf(it.Body)) ||
			slices.ContainsFunc(sources.Holding(it.Source, it.Body), func(file string) bool { return c.loads(p.Root, file) })
	})
}

// agentsLoad reports whether a file is the shared file of its folder or of the root, or what that links to.
func agentsLoad(root, file string) bool {
	return project.Resolve(filepath.Join(filepath.Dir(file), sharedFile)) == file || project.Resolve(filepath.Join(root, sharedFile)) == file
}

func claudeLoads(root, file string) bool {
	return strings.Contains(filepath.ToSlash(file), "/"+paths.Rules+"/") ||
		slices.ContainsFunc(claude.LoadedByDefault(root, file), func(loaded string) bool {
			return project.Resolve(loaded) == file
		})
}

func copilotLoads(root, file string) bool {
	return agentsLoad(root, file) || project.Within(filepath.Join(root, ".github", "instructions"), file) ||
		file == project.Resolve(filepath.Join(root, ".github", "copilot-instructions.md"))
}
