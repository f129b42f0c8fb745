// Package hookify turns the rule files of the hookify plugin into ringi rules.
//
// A rule is imported whole or not at all: dropping one of its conditions would
// make it object to more than its author meant.
package hookify

import (
	"cmp"
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
	"ringi/internal/item/compose"
)

const (
	namePrefix = "hookify."
	nameSuffix = ".local.md"
)

// An Import is a ringi rule made from a hookify file.
type Import struct {
	Rule    item.Item
	Caveats []lang.Message // where it will not act just as the original did
}

// An UnsupportedError says why a valid hookify file cannot become a ringi rule.
type UnsupportedError struct {
	Reasons []lang.Message
}

// In gives the reasons in l.
func (e *UnsupportedError) In(l lang.Language) string {
	said := make([]string, len(e.Reasons))
	for i, reason := range e.Reasons {
		said[i] = reason.In(l)
	}
	return strings.Join(said, "\n")
}

func (e *UnsupportedError) Error() string { return e.In(lang.English) }

// Files lists the hookify rules in a folder, which is usually a project's .claude,
// and apart from them the files that seem meant as rules but are not named as hookify requires.
func Files(dir string) (rules, misnamed []string, err error) {
	entries, err := os.ReadDir(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return nil, nil, nil
	}
	for _, entry := range entries {
		switch name, path := strings.ToLower(entry.Name()), filepath.Join(dir, entry.Name()); {
		case strings.HasPrefix(name, namePrefix) && strings.HasSuffix(name, nameSuffix):
			rules = append(rules, path)
		case entry.IsDir():
		case strings.Contains(name, "hookify") || strings.HasSuffix(name, ".md") && hasConditions(path):
			misnamed = append(misnamed, path)
		}
	}
	return rules, misnamed, err
}

func hasConditions(path string) bool {
	data, _ := safefile.ReadAtMost(path, item.MaxSize) // what cannot be read is not taken for a rule
	src, err := parse(path, data)
	return err == nil && len(src.conditions) > 0
}

// Misnamed says why such a file is not imported.
func Misnamed() error {
	return &UnsupportedError{[]lang.Message{
		lang.Msg("it is not named hookify.NAME.local.md, so hookify does not load it either; to import it, give its path to this command"),
	}}
}

// ConvertFile is [Convert] for a file on disk.
func ConvertFile(path string) (Import, error) {
	data, err := safefile.ReadAtMost(path, item.MaxSize)
	if err != nil {
		return Import{}, err
	}
	return Convert(path, data)
}

// Convert makes a rule of a hookify file. The error is an [*UnsupportedError] unless the file is faulty.
func Convert(path string, data []byte) (Import, error) {
	src, err := parse(path, data)
	if err != nil {
		return Import{}, err
	}
	c := converter{source: src}
	fields := c.fields()
	if len(c.refusals) > 0 {
		return Import{}, &UnsupportedError{c.refusals}
	}
	converted, err := compose.New(item.Rule, idOf(path, src), fields)
	return Import{converted, c.caveats}, err
}

// idOf falls back on the file's name and then on a digest, since a name may be all Japanese.
func idOf(path string, src source) item.ID {
	stem := strings.TrimSuffix(strings.TrimPrefix(strings.ToLower(filepath.Base(path)), namePrefix), nameSuffix)
	return cmp.Or(item.Slug(src.name), item.Slug(stem), item.Slug(namePrefix+item.DigestOf(stem).Short()))
}
