package item

import (
	"path/filepath"
	"strings"

	"ringi/internal/base/lang"
)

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

// IDOfFile takes the id from a file's name. For SKILL.md it returns "", and [Parse] then uses the skill's name.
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
