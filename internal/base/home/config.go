package home

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// Config is the person's settings, with defaults filled in.
type Config struct {
	AgentHome          string // "" when unset
	NotesHome          string
	Notes              bool
	NotesRetentionDays int
	ProposalExpiryDays int
	Language           lang.Language
	Name               string // how the person is named in the ledger
}

// NotesDir is the folder of the daily notes.
func (c Config) NotesDir() string { return filepath.Join(c.NotesHome, "notes") }

// AgentsIndex is the path of AGENTS.md.
func (c Config) AgentsIndex() string { return filepath.Join(c.NotesHome, "agents", "AGENTS.md") }

// ConfigPath is the path of config.yaml.
func (h Home) ConfigPath() string { return h.Path("config.yaml") }

// Config reads the settings. With an error, it still returns those that it could read, and defaults for the rest.
func (h Home) Config() (Config, error) {
	config := Config{
		NotesHome: h.Dir, Notes: true, NotesRetentionDays: 14, ProposalExpiryDays: 30,
		Language: lang.OfLocale(h.locale()), Name: h.Env.First("USER", "USERNAME", "LOGNAME"),
	}
	if h.Dir == "" {
		return config, nil
	}
	pairs, unread, err := readPairs(h.ConfigPath())
	nothingRead := err != nil && len(unread) == 0
	var problems []error
	for _, pair := range pairs {
		setting, known := SettingNamed(pair.Key)
		if !known || pair.Value == "" {
			continue
		}
		if setting.read(&config, h, pair.Value) {
			continue
		}
		if setting.Key != "notes_retention_days" { // the error alone keeps notes from being deleted
			unread = append(unread, pair.Key)
		}
		if len(problems) < maxProblems {
			problems = append(problems, setting.invalid(h.ConfigPath(), pair.Line, pair.Value))
		}
	}
	// What could not be read may have turned notes off or moved them, so record none.
	if nothingRead || slices.ContainsFunc(unread, mentionsNotes) {
		config.Notes = false
	}
	return config, errors.Join(err, errors.Join(problems...))
}

// mentionsNotes ignores zero bytes, so that it also works on UTF-16 without a BOM.
func mentionsNotes(line string) bool {
	return strings.Contains(strings.ToLower(strings.ReplaceAll(line, "\x00", "")), "notes")
}

// Language is the language of messages. It ignores errors in config.yaml, which are reported elsewhere.
func (h Home) Language() lang.Language {
	config, _ := h.Config()
	return config.Language
}

func (h Home) locale() string {
	if name := h.Env.First("LC_ALL", "LC_MESSAGES", "LANG"); name != "" {
		return name
	}
	return systemLocale()
}

// Normalize checks a value for a setting, and returns it in the form to store. An empty value unsets the setting.
func (h Home) Normalize(s Setting, value string) (string, error) {
	var config Config
	switch {
	case value == "":
		return "", nil
	case !isOneLine(value) || !utf8.ValidString(value) || !s.read(&config, h, value):
		return "", s.invalid(h.ConfigPath(), 0, value)
	}
	return s.Value(config), nil
}

// Set writes one setting to config.yaml, and keeps every other line as it is.
func (h Home) Set(s Setting, value string) error {
	value, err := h.Normalize(s, value)
	if err != nil {
		return err
	}
	if err := h.Ensure(); err != nil {
		return err
	}
	return safefile.Update(h.ConfigPath(), safefile.Private, func(old []byte) ([]byte, error) {
		content, err := setPair(text.FromUTF16(old), s.Key, value)
		return text.EncodeLike(old, content), err
	})
}
