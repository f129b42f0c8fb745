// Package item reads the things that people decide on: Markdown with YAML front matter.
package item

import (
	"path/filepath"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/rule"
)

// MaxSize is the most bytes that an item may have. Someone has to read it all before approving.
const MaxSize = 64 << 10

// An Item is one version of a rule, memory, skill, agent, preference or team pattern.
type Item struct {
	ID     ID
	Kind   Kind
	File   string // what errors call it
	Text   string // the whole file, with LF line ends and no BOM
	Digest Digest

	Title    string // the id, where the text gives none
	Body     string
	Scope    rule.Scope
	Priority Priority
	Evidence []string // the files that it cites

	Forbid []rule.Constraint // of a rule
	Quote  string            // of a preference: the person's own words

	Description string // of a skill or an agent
	Tools       []string
	Model       string
	SourceNotes []string
}

// Priority orders delivery. A greater one goes first, and the zero value is normal.
type Priority int8

// The priorities.
const (
	Low Priority = iota - 1
	Normal
	High
)

func (p Priority) String() string { return [...]string{"low", "normal", "high"}[p-Low] }

// An ID names an item, in kebab case. It is unique across kinds.
type ID string

const maxIDLength = 64

// ParseID reads an id, in any letter case.
func ParseID(name string) (ID, error) {
	id := strings.ToLower(name)
	kebab := Slug(id)
	if ID(id) == kebab && kebab != "" {
		return kebab, nil
	}
	if kebab == "" {
		kebab = "no-console"
	}
	return "", lang.Errorf("%q cannot be an id", name).
		WithHint("use up to 64 of a-z, 0-9 and single hyphens, like %s", kebab)
}

// Slug makes an id of the ASCII words in s. It is empty if there are none.
func Slug(s string) ID {
	slug := strings.Join(strings.FieldsFunc(strings.ToLower(s), func(r rune) bool {
		return (r < 'a' || r > 'z') && (r < '0' || r > '9')
	}), "-")
	return ID(strings.TrimRight(slug[:min(len(slug), maxIDLength)], "-"))
}

// IDOfFile is the id that a file's name gives. SKILL.md gives none, and [Parse] then takes the skill's name.
func IDOfFile(path string) (ID, error) {
	name := strings.TrimSuffix(strings.ToLower(filepath.Base(path)), ".md")
	if strings.EqualFold(filepath.Base(path), "SKILL.md") {
		return "", nil
	}
	id, err := ParseID(name)
	if err != nil {
		return "", lang.Errorf("%s: the file's name is the id, and %w", path, err)
	}
	return id, nil
}

// A Digest identifies one exact text: its SHA-256, in hex.
type Digest string

// DigestOf is the digest of a text. Line ends and a BOM do not change it.
func DigestOf(s string) Digest {
	return Digest(text.Digest(text.Normalize(s)))
}

// Short is as much of the digest as a person needs.
func (d Digest) Short() string { return string(d[:min(len(d), 12)]) }

// Valid reports whether d has the form of a digest, and so is safe in a file's name.
func (d Digest) Valid() bool {
	return len(d) == text.DigestLength && strings.Trim(string(d), "0123456789abcdef") == ""
}
