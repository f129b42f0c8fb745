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
		NotesHome: h.Dir, Notes: true, NotesRetentionDays: 35, ProposalExpiryDays: 30,
		Language: lang.OfLocale(h.locale()), Name: h.Env.First("USER", "USERNAME", "LOGNAME"),
	}
	if h.Dir == "" {
		return config, nil
	}
	pairs, unread, err := readPairs(h.ConfigPath())
	nothingRead := err != nil && len(unread) == 0
	var problems []error
	for _, pair := range pairs {
		var problem error
		switch setting, known := SettingNamed(pair.Key); {
		case pair.Resembles() != "":
			problem = &lang.FileError{
				File: h.ConfigPath(), Line: pair.Line,
				Problem: lang.Msg("%q is not a setting", pair.Key), Hint: lang.Msg("write %s, or delete the line", pair.Resembles()),
			}
		case known && pair.Value != "" && !setting.read(&config, h, pair.Value):
			problem = setting.invalid(h.ConfigPath(), pair.Line, pair.Value)
		}
		if problem != nil && len(problems) < maxProblems {
			problems = append(problems, problem)
		}
		// An empty key's value may be on a line that could not be read. The error alone keeps notes from being deleted.
		if (problem != nil || pair.Value == "" && err != nil) && !isAboutRetention(pair.Key) {
			unread = append(unread, pair.Key)
		}
	}
	// What could not be read may have turned notes off or moved them, so record none.
	if nothingRead || slices.ContainsFunc(unread, mentionsNotes) {
		config.Notes = false
	}
	return config, errors.Join(err, errors.Join(problems...))
}

// Resembles names the setting that an unknown key may have been meant as, if ignoring the key would have ringi note or
// delete something against the person's wish. Otherwise it is "".
func (p Pair) Resembles() string {
	switch _, known := SettingNamed(p.Key); {
	case known:
		return ""
	case mentions(p.Key, "propos", "提案"):
		return "proposal_expiry_days"
	case isAboutRetention(p.Key):
		return "notes_retention_days"
	case mentionsNotes(p.Key):
		return "notes"
	}
	return ""
}

func isAboutRetention(key string) bool {
	return mentions(key, "reten", "retain", "expir", "days", "保存", "保持")
}

func mentionsNotes(line string) bool {
	return mentions(line, "note", "ｎｏｔｅ", "ノート", "メモ")
}

// mentions ignores zero bytes, so that it also works on UTF-16 without a BOM.
func mentions(line string, words ...string) bool {
	line = strings.ToLower(strings.ReplaceAll(line, "\x00", ""))
	return slices.ContainsFunc(words, func(word string) bool { return strings.Contains(line, word) })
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
