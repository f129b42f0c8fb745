// Package dedicated sets up a dedicated folder for generated agents.
package dedicated

import (
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/claude/paths"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/clients"
)

const pluginID = "ringi@ringi"

// A Setup is what `ringi init --agent-home` would do.
type Setup struct {
	Folder     string
	addition   permissions.Addition
	everywhere bool // the plugin is enabled for the user too
}

// Plan checks a folder, which need not exist yet. It changes nothing.
func Plan(h home.Home, dir string) (Setup, error) {
	folder, err := filepath.Abs(h.ExpandTilde(dir))
	if err != nil {
		return Setup{}, err
	}
	resolved := project.Resolve(folder)
	p, err := project.Find(h, folder)
	switch info, statErr := os.Stat(folder); {
	case err != nil:
		return Setup{}, err
	case statErr == nil && !info.IsDir():
		return Setup{}, lang.Errorf("%s is not a folder", folder)
	case !p.Exists() || project.Within(project.Resolve(clients.Default().UserFolders(h).Root), resolved) || project.Within(project.Resolve(h.Dir), resolved):
		return Setup{}, lang.Errorf("%s cannot be the agents' own folder", folder).
			WithHint("name a new one, like ~/my-agents")
	}
	settings, err := permissions.Load(h, folder)
	s := Setup{Folder: folder, addition: permissions.ReadOnly(pluginID)}
	if id, file, enabled := settings.Plugin(func(id string) bool { return strings.HasPrefix(id, "ringi@") }); enabled {
		s.addition.Plugin, s.everywhere = id, file == permissions.UserFile(h)
	}
	return s, err
}

// In describes every change, in l.
func (s Setup) In(l lang.Language) string {
	said := l.Sprintf("Make %s the folder where agents are offered and kept:\n"+
		"  .gitignore leaves out the agents and the local settings\n"+
		"  .claude/settings.local.json enables %s for this folder\n    allows: %s\n    denies: %s",
		s.Folder, s.addition.Plugin, strings.Join(s.addition.Allow, ", "), strings.Join(s.addition.Deny, ", "))
	if s.everywhere {
		// Turning it off there is the person's own step, since their rules stop being enforced elsewhere.
		said += l.Sprintf("\nringi stays enabled in your other folders too. To have it here only: claude plugin disable %s --scope user", s.addition.Plugin)
	}
	return said
}

// AllowOwnTools also lets Claude call ringi's tools in the folder without asking.
func (s *Setup) AllowOwnTools() { s.addition.Allow = append(s.addition.Allow, permissions.OwnTools) }

// Summary describes the changes for someone who does not know the settings files.
func (s Setup) Summary() lang.Message {
	return lang.Msg("This makes %s the folder for your agents.\n"+
		"- Agents are offered and kept in that folder only.\n"+
		"- There, Claude may read and list files, look at git and GitHub, and make proposals to you, without asking each time.\n"+
		"- It may not read .env files, ~/.ssh or ~/.aws, which hold passwords and keys.\n"+
		"- Nothing is allowed that sends, writes or deletes.\n\n"+
		"These are added to its .claude/settings.local.json:\n  allows: %s\n  denies: %s",
		s.Folder, strings.Join(s.addition.Allow, ", "), strings.Join(s.addition.Deny, ", "))
}

// Apply makes the folder, adds what its files lack, and sets agent_home.
func (s Setup) Apply(h home.Home) error {
	// The marker makes the folders below part of this project.
	for _, dir := range []string{agents.Dir(s.Folder), filepath.Join(s.Folder, project.MarkerDir)} {
		if err := os.MkdirAll(dir, 0o750); err != nil {
			return err
		}
	}
	if err := agents.Ignore(filepath.Join(s.Folder, ".gitignore"), paths.LocalSettings, paths.Agents+"/"); err != nil {
		return err
	}
	if err := s.addition.AddTo(permissions.LocalFile(s.Folder)); err != nil {
		return err
	}
	setting, _ := home.SettingNamed("agent_home")
	return h.Set(setting, s.Folder)
}
