package replay

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/rogpeppe/go-internal/txtar"

	"ringi/internal/base/lang"
	"ringi/internal/base/safefile"
)

const maxFixture = 16 << 20

// Find lists the files given, and the .txtar files under the folders given.
func Find(paths ...string) ([]string, error) {
	var files []string
	for _, top := range paths {
		if info, err := os.Stat(top); err == nil && !info.IsDir() {
			files = append(files, top)
			continue
		}
		before := len(files)
		err := fs.WalkDir(os.DirFS(top), ".", func(path string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() && strings.EqualFold(filepath.Ext(path), ".txtar") {
				files = append(files, filepath.Join(top, path))
			}
			return err
		})
		if err != nil && !os.IsNotExist(err) {
			return nil, err
		}
		if len(files) == before {
			return nil, &lang.FileError{
				File: top, Problem: lang.Msg("no fixture is there"),
				Hint: lang.Msg("name a fixture, or a folder of .txtar files"),
			}
		}
	}
	return files, nil
}

// A Result is the outcome of one fixture.
type Result struct {
	Mismatches []Mismatch // those that remain after any update
	Updated    bool
}

// PlayFile reads a fixture and plays it. With Update set, it rewrites a fixture that fails.
func (p Player) PlayFile(file string) (Result, error) {
	data, err := safefile.ReadAtMost(file, maxFixture)
	if err != nil {
		return Result{}, err
	}
	f, err := Parse(file, data)
	if err != nil {
		return Result{}, err
	}
	mismatches, err := p.Play(f)
	if err != nil || !p.Update || !slices.ContainsFunc(mismatches, Mismatch.canUpdate) {
		return Result{Mismatches: mismatches}, err
	}
	err = safefile.Write(file, f.updated(mismatches), safefile.Shared)
	return Result{slices.DeleteFunc(mismatches, Mismatch.canUpdate), err == nil}, err
}

// canUpdate reports whether the step would pass if the fixture expected the actual output.
func (m Mismatch) canUpdate() bool {
	return m.updatable && emptyHeader(m.Got) == 0 && len(txtar.Parse([]byte(m.Got)).Files) == 0
}

// updated is the fixture's text, changed to expect the actual output.
func (f *Fixture) updated(mismatches []Mismatch) []byte {
	archive := &txtar.Archive{Comment: []byte(f.intro)}
	for _, s := range f.steps {
		section := txtar.File{Name: s.header, Data: []byte(s.body)}
		i := slices.IndexFunc(mismatches, func(m Mismatch) bool { return m.Line == s.line && m.canUpdate() })
		switch {
		case i < 0:
			archive.Files = append(archive.Files, section)
		case s.verb == "event": // it had no reply section
			archive.Files = append(archive.Files, section, txtar.File{Name: "reply", Data: []byte(mismatches[i].Got)})
		default:
			gap := strings.TrimPrefix(s.body[len(strings.TrimRight(s.body, "\n")):], "\n")
			section.Data = []byte(mismatches[i].Got + gap)
			archive.Files = append(archive.Files, section)
		}
	}
	return txtar.Format(archive)
}
