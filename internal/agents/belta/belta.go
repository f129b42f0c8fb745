// Package belta takes over, in place, the notes and the agent index of the belta workflow plugin.
package belta

import (
	"cmp"
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/claude/permissions"
)

// dir is belta's home. belta, unlike ringi, prefers HOME on Windows too.
func dir(h home.Home) (string, bool) {
	user := cmp.Or(h.Env.Get("HOME"), h.User)
	path := filepath.Join(user, ".belta")
	info, err := os.Stat(path)
	return path, user != "" && err == nil && info.IsDir()
}

// CanTakeOver reports whether there is a ~/.belta that ringi has not taken over.
func CanTakeOver(h home.Home) bool {
	path, exists := dir(h)
	if !exists {
		return false
	}
	config, _ := h.Config() // a faulty setting is reported elsewhere
	return project.Resolve(config.NotesHome) != project.Resolve(path)
}

// A Takeover is what `ringi init --from-belta` would do. None of belta's files changes.
type Takeover struct {
	Settings []home.Pair  // for ringi's config.yaml
	Warning  lang.Message // zero unless belta is still enabled
}

// Plan reads belta's settings. It looks for the plugin in the user's settings, its agent folder and the folder given.
func Plan(h home.Home, folder string) (Takeover, error) {
	path, exists := dir(h)
	if !exists {
		return Takeover{}, lang.Errorf("there is no %s to take over", path)
	}
	file := filepath.Join(path, "config.yaml")
	pairs, err := home.ReadPairs(file)
	t, folders := Takeover{Settings: []home.Pair{{Key: "notes_home", Value: path}}}, []string{folder}
	for _, pair := range pairs {
		setting, _ := home.SettingNamed(pair.Key)
		if pair.Value == "" || setting.Key != "agent_home" && setting.Key != "notes_retention_days" {
			continue
		}
		if _, bad := h.Normalize(setting, pair.Value); bad != nil {
			err = errors.Join(err, &lang.FileError{
				File: file, Line: pair.Line,
				Problem: lang.Msg("%s cannot be %q", setting.Key, pair.Value),
				Hint:    lang.Msg("write %s", setting.Wants),
			})
		}
		if t.Settings = append(t.Settings, home.Pair{Key: setting.Key, Value: pair.Value}); setting.Key == "agent_home" {
			folders = append(folders, h.ExpandTilde(pair.Value))
		}
	}
	t.Warning = StillEnabled(h, folders...)
	return t, err
}

// StillEnabled warns if belta's plugin is enabled in one of the folders, or for the user.
func StillEnabled(h home.Home, folders ...string) lang.Message {
	for _, folder := range slices.Backward(folders) {
		settings, _ := permissions.Load(h, folder) // the host ignores a broken file too
		if id, file, on := settings.Plugin(func(id string) bool { return strings.Contains(strings.ToLower(id), "belta") }); on {
			return lang.Msg("Take care: %s is still enabled in %s. It rewrites the same notes, and deletes old ones whole. Turn it off: claude plugin disable %[1]s", id, file)
		}
	}
	return lang.Message{}
}

// In lists the settings, and then the warning.
func (t Takeover) In(l lang.Language) string {
	lines := []string{l.Translate("Take over belta's notes and agents where they are:")}
	for _, pair := range t.Settings {
		lines = append(lines, "  "+pair.Key+": "+pair.Value)
	}
	return strings.TrimSpace(strings.Join(append(lines, t.Warning.In(l)), "\n"))
}

// Apply writes the settings.
func (t Takeover) Apply(h home.Home) (err error) {
	for _, pair := range t.Settings {
		setting, _ := home.SettingNamed(pair.Key)
		err = errors.Join(err, h.Set(setting, pair.Value))
	}
	return err
}
