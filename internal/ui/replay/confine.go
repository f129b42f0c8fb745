package replay

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/claude"
	"ringi/internal/host/clients"
)

// A fixture may come from anyone, so this file checks everything that could make a program leave the scratch folder.

// settable reports whether a fixture may set a variable.
func settable(name string) bool {
	return slices.Contains([]string{"TZ", "LANG", "USER", clients.SharedAgentVariable}, name) ||
		strings.HasPrefix(name, "LC_") || claude.IsVariable(name)
}

// runnable lists the commands that a fixture may run. None of them starts a server or another replay, or uses a key.
func runnable() []string {
	return []string{"agents", "check", "finding", "history", "list", "log", "me", "propose", "refresh", "show", "test", "why"}
}

// inside makes a path absolute. A path outside the scratch folder is an error.
func (r *run) inside(path string) (string, error) {
	if full := r.Path(r.expand(path)); r.Holds(full) && project.Within(r.Top, full) && full != r.Top {
		return full, nil
	}
	return "", lang.Errorf("%q is outside the scratch folder", path).
		WithHint("start the path at the project's root, or with ~/, ${PROJECT} or ${HOME}")
}

// writable is like inside, but also refuses git's and ringi's own files, which can name a program to run or a folder to write to.
func (r *run) writable(path string) (string, error) {
	full, err := r.inside(path)
	if err != nil {
		return "", err
	}
	rel, err := filepath.Rel(r.Top, project.Resolve(full))
	matches := func(glob string) bool {
		return doublestar.MatchUnvalidated(glob, strings.ToLower(filepath.ToSlash(rel)))
	}
	if matches("{user,user/.ringi/**,**/.git/**}") && !matches("user/.ringi/{config.yaml,notes/*.md,agents/*.md}") {
		return "", lang.Errorf("%q is state that only git or ringi writes", path).
			WithHint("in ~/.ringi, a fixture may write config.yaml, notes/*.md and agents/*.md")
	}
	return full, err
}

// checkConfined returns an error if the settings, the environment or the given folders point outside the scratch folder.
func (r *run) checkConfined(folders ...string) error {
	h, err := r.Home()
	if err != nil {
		return err
	}
	config, _ := h.Config() // like the programs, use the part that can be read
	folders = append(folders, config.NotesHome, config.AgentHome, clients.Session(r.Env).ProjectDir, clients.Running(r.Env).UserFolders(h).Root)
	for _, folder := range folders {
		if _, err := r.inside(folder); err != nil {
			return err
		}
	}
	return nil
}
