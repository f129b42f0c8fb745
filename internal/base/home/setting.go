package home

import (
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"ringi/internal/base/lang"
)

// A Setting is one key of config.yaml.
type Setting struct {
	Key     string
	Wants   lang.Message // the values that it takes
	Choices []string     // all its values, if they are few
	Value   func(Config) string
	read    func(c *Config, h Home, value string) bool
}

func (s Setting) invalid(file string, line int, value string) error {
	return &lang.FileError{
		File: file, Line: line,
		Problem: lang.Msg("%s cannot be %q", s.Key, value),
		Hint:    lang.Msg("write %s", s.Wants),
	}
}

// SettingNamed finds a setting by its key, in any letter case.
func SettingNamed(key string) (Setting, bool) {
	all := Settings()
	i := slices.IndexFunc(all, func(s Setting) bool { return strings.EqualFold(s.Key, key) })
	if i < 0 {
		return Setting{}, false
	}
	return all[i], true
}

// Settings lists every key of config.yaml.
func Settings() []Setting {
	return []Setting{
		folderSetting("agent_home", func(c *Config) *string { return &c.AgentHome }),
		languageSetting(),
		{
			Key: "name", Wants: lang.Msg("your name, on one line"),
			Value: func(c Config) string { return c.Name },
			read:  func(c *Config, _ Home, value string) bool { c.Name = value; return true },
		},
		{
			Key: "notes", Wants: lang.Msg("true or false"), Choices: []string{"true", "false"},
			Value: func(c Config) string { return strconv.FormatBool(c.Notes) },
			read:  readNotes,
		},
		folderSetting("notes_home", func(c *Config) *string { return &c.NotesHome }),
		daysSetting("notes_retention_days", 7, func(c *Config) *int { return &c.NotesRetentionDays }),
		daysSetting("proposal_expiry_days", 1, func(c *Config) *int { return &c.ProposalExpiryDays }),
	}
}

func languageSetting() Setting {
	var codes []string
	for _, l := range lang.All() {
		codes = append(codes, l.Code())
	}
	last := len(codes) - 1
	return Setting{
		Key: "language", Wants: lang.Msg("{values}%s or %s", strings.Join(codes[:last], ", "), codes[last]), Choices: codes,
		Value: func(c Config) string { return c.Language.Code() },
		read:  readLanguage,
	}
}

func folderSetting(key string, field func(*Config) *string) Setting {
	return Setting{
		Key: key, Wants: lang.Msg("the full path of a folder"),
		Value: func(c Config) string { return *field(&c) },
		read: func(c *Config, h Home, value string) bool {
			path := h.ExpandTilde(value)
			if filepath.IsAbs(path) {
				*field(c) = path
			}
			return filepath.IsAbs(path)
		},
	}
}

// daysSetting raises a number below the minimum instead of refusing it: keeping things longer loses nothing.
// It refuses 0, which people write for "never" as well as for "at once".
func daysSetting(key string, least int, field func(*Config) *int) Setting {
	return Setting{
		Key: key, Wants: lang.Msg("a number of days, %d or more", least),
		Value: func(c Config) string { return strconv.Itoa(*field(&c)) },
		read: func(c *Config, _ Home, value string) bool {
			days, err := strconv.ParseUint(value, 10, 16)
			if err != nil || days == 0 {
				return false
			}
			*field(c) = max(int(days), least)
			return true
		},
	}
}

func readLanguage(c *Config, _ Home, value string) bool {
	l, ok := lang.Parse(value)
	if ok {
		c.Language = l
	}
	return ok
}

// readNotes turns notes off if the value is not understood, since the person may have meant "off".
func readNotes(c *Config, _ Home, value string) bool {
	value = strings.ToLower(value)
	c.Notes = slices.Contains([]string{"true", "on", "yes", "1"}, value)
	return c.Notes || slices.Contains([]string{"false", "off", "no", "0"}, value)
}
