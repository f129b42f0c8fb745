// Package itemfile writes and removes the files of approved items. It never changes a ledger.
package itemfile

import (
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/item"
	"ringi/internal/review"
)

// Files is the item files of one project, and the personal ones.
type Files struct {
	Home    home.Home
	Project project.Project
}

// In returns the item files that belong to a workspace.
func In(w *review.Workspace) Files { return Files{w.Home, w.Project} }

// Path is where approval writes an item, or "" if it lives in the home alone.
func (files Files) Path(f review.Record) string {
	folder, shared := approval.Folders()[f.Kind]
	switch {
	case f.Kind == item.Agent:
		return agentPath(f)
	case f.Kind == item.Skill:
		return files.SkillPath(f.ID, f.Personal())
	case f.Personal() || !shared:
		return ""
	}
	return spelledOnDisk(filepath.Join(files.Project.Root, folder, string(f.ID)+".md"))
}

func (files Files) SkillPath(id item.ID, personal bool) string {
	dir := filepath.Join(files.Project.Root, approval.SkillsFolder)
	if personal {
		dir = filepath.Join(permissions.UserDir(files.Home), "skills")
	}
	return filepath.Join(dir, string(id), "SKILL.md")
}

// spelledOnDisk is path, or the file that a person saved under that name in other letter case.
func spelledOnDisk(path string) string {
	if safefile.Exists(path) {
		return path
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // no folder is no such file
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(path)) {
			return filepath.Join(filepath.Dir(path), entry.Name())
		}
	}
	return path
}

// Apply brings an item's file in line with a decision. It may be run twice for one.
func (files Files) Apply(f review.Record, decision approval.Entry) (lang.Message, error) {
	if f.Kind == item.Agent {
		return files.applyToAgent(f, decision)
	}
	path := files.Path(f)
	switch {
	case path == "" || decision.Act == approval.Reject:
		return lang.Message{}, nil
	case !f.Personal() && !project.Within(files.Project.Root, project.Resolve(filepath.Dir(path))):
		// A link that came with a clone must not steer a write.
		return lang.Msg("%s was left alone, since it leads out of the project.", review.DisplayPath(files.Project, path)), nil
	case decision.Act.Enacts():
		return files.writeInForce(f, path)
	}
	return files.removeIfStored(f, path)
}

// writeInForce writes the approved text. What was there is kept beside it, unless the home has it as a version.
func (files Files) writeInForce(f review.Record, path string) (lang.Message, error) {
	content, err := approval.Open(files.Home, f.Key).Text(f.InForce().Digest)
	if err != nil {
		return lang.Message{}, err
	}
	note := lang.Msg("Wrote %s.", review.DisplayPath(files.Project, path))
	switch there, exists := Digest(path); {
	case there == f.InForce().Digest:
		return lang.Message{}, nil
	case exists && f.Version(there) == nil:
		aside := unusedName(path + ".bak")
		if err := os.Rename(path, aside); err != nil {
			return lang.Message{}, err
		}
		note = lang.Msg("%s What was there is now %s.", note, review.DisplayPath(files.Project, aside))
	}
	return note, safefile.Write(path, []byte(content), safefile.Shared)
}

// removeIfStored deletes a file whose text is decided and kept in the home. An edit that waits stays.
func (files Files) removeIfStored(f review.Record, path string) (lang.Message, error) {
	there, _ := Digest(path)
	if v := f.Version(there); v == nil || !v.State.Decided() {
		return lang.Message{}, nil
	}
	if err := safefile.Remove(path); err != nil {
		return lang.Message{}, err
	}
	if f.Kind == item.Skill {
		_ = os.Remove(filepath.Dir(path)) // fails, rightly, if people keep other files there
	}
	return lang.Msg("Removed %s.", review.DisplayPath(files.Project, path)), nil
}

func unusedName(path string) string {
	for {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path += "~"
	}
}

// Digest is "" for what exists and is no plain text file, a symlink included.
func Digest(path string) (digest item.Digest, exists bool) {
	info, err := os.Lstat(path)
	if err != nil {
		return "", false
	}
	data, err := safefile.ReadAtMost(path, 2*item.MaxSize)
	if err != nil || !info.Mode().IsRegular() {
		return "", true
	}
	return item.DigestOf(text.FromUTF16(data)), true
}
