// Package export writes a project's approved knowledge as the instruction files that clients load by themselves.
//
// An export stands between two markers, and the first holds a digest of the text.
// That shows whether a person has edited it, so that ringi only ever changes or deletes its own text.
package export

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/item"
)

// maxFileSize limits the size of a file that may hold an export.
const maxFileSize = 32 << 20

// A Change is one file that the export would write or remove.
type Change struct {
	Path    string // from the project's root, with slashes
	content string
	linked  bool // the file is a symlink, which is the person's and stays
}

func newChange(p project.Project, name, content string) Change {
	info, err := os.Lstat(filepath.Join(p.Root, name))
	return Change{Path: name, content: content, linked: err == nil && info.Mode()&fs.ModeSymlink != 0}
}

// Removes reports whether the file is deleted, because nothing is left in it.
func (c Change) Removes() bool { return c.content == "" && !c.linked }

// Apply makes the change.
func (c Change) Apply(p project.Project) error {
	file := filepath.Join(p.Root, c.Path)
	if c.Removes() {
		return safefile.Remove(file)
	}
	return safefile.Write(file, []byte(c.content), safefile.Shared)
}

// Plan works out the changes for one client, and writes nothing.
// The error names each file that must be left alone. The changes to the other files are still returned.
func Plan(p project.Project, client Client, inForce []approval.Verified) ([]Change, error) {
	wanted := client.files(client.lacking(p, exportable(inForce)))
	for _, stale := range client.existing(p) {
		if _, still := wanted[stale]; !still {
			wanted[stale] = file{}
		}
	}
	var changes []Change
	var refusals error
	for _, name := range slices.Sorted(maps.Keys(wanted)) {
		old, err := readInside(p, name)
		content := old
		if err == nil {
			content, err = wanted[name].mergeInto(name, old, client.folder == "")
		}
		if refusals = errors.Join(refusals, err); err == nil && content != old {
			changes = append(changes, newChange(p, name, content))
		}
	}
	return changes, refusals
}

// exportable selects the items of the kinds that are exported: requirements first, then by priority.
func exportable(inForce []approval.Verified) []item.Item {
	var items []item.Item
	for _, verified := range inForce {
		if it := verified.Item(); it.Kind.Traits().ExportLabel != "" {
			items = append(items, it)
		}
	}
	slices.SortStableFunc(items, func(a, b item.Item) int {
		return cmp.Or(cmp.Compare(a.Kind.Traits().Delivery, b.Kind.Traits().Delivery), cmp.Compare(b.Priority, a.Priority))
	})
	return items
}

// existing lists the files that an earlier export may have written.
func (c Client) existing(p project.Project) []string {
	if c.folder == "" {
		return []string{sharedFile}
	}
	entries, _ := os.ReadDir(filepath.Join(p.Root, c.folder)) // no folder holds nothing
	var names []string
	for _, entry := range entries {
		if strings.HasSuffix(entry.Name(), c.suffix) && !entry.IsDir() {
			names = append(names, path.Join(c.folder, entry.Name()))
		}
	}
	return names
}

// readInside refuses a link that leads out of the project, since anyone can commit one.
func readInside(p project.Project, name string) (string, error) {
	full := filepath.Join(p.Root, name)
	if !project.Within(p.Root, project.Resolve(full)) {
		return "", &lang.FileError{
			File:    name,
			Problem: lang.Msg("it leads outside the project, so it was left alone"),
			Hint:    lang.Msg("replace the link with a file or a folder"),
		}
	}
	data, err := safefile.ReadAtMost(full, maxFileSize)
	if errors.Is(err, fs.ErrNotExist) {
		return "", nil
	}
	return string(data), err
}
