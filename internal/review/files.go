package review

import (
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/item"
)

// FileOf is where approval writes an item, or "" if it lives in the home alone.
func (d *Workspace) FileOf(f Filed) string {
	folder, shared := approval.Folders()[f.Kind]
	switch {
	case f.Kind == item.Agent:
		return agentFile(f)
	case f.Kind == item.Skill:
		return d.skillFile(f.ID, f.Personal())
	case f.Personal() || !shared:
		return ""
	}
	return spelledOnDisk(filepath.Join(d.Project.Root, folder, string(f.ID)+".md"))
}

func (d *Workspace) skillFile(id item.ID, personal bool) string {
	dir := filepath.Join(d.Project.Root, approval.SkillsFolder)
	if personal {
		dir = filepath.Join(permissions.UserDir(d.Home), "skills")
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

// follow brings an item's file in line with a decision. It may be run twice for one.
func (d *Workspace) follow(f Filed, decision approval.Entry) (lang.Message, error) {
	if f.Kind == item.Agent {
		return d.followAgent(f, decision)
	}
	path := d.FileOf(f)
	switch {
	case path == "" || decision.Act == approval.Reject:
		return lang.Message{}, nil
	case !f.Personal() && !project.Within(d.Project.Root, project.Resolve(filepath.Dir(path))):
		// A link that came with a clone must not steer a write.
		return lang.Msg("%s was left alone, since it leads out of the project.", d.shown(path)), nil
	case decision.Act.Enacts():
		return d.writeInForce(f, path)
	}
	return d.removeIfStored(f, path)
}

// writeInForce writes the approved text. What was there is kept beside it, unless the home has it as a version.
func (d *Workspace) writeInForce(f Filed, path string) (lang.Message, error) {
	content, err := d.Store(f.Key).Text(f.InForce().Digest)
	if err != nil {
		return lang.Message{}, err
	}
	note := lang.Msg("Wrote %s.", d.shown(path))
	switch there, exists := digestOfFile(path); {
	case there == f.InForce().Digest:
		return lang.Message{}, nil
	case exists && f.Version(there) == nil:
		aside := unusedName(path + ".bak")
		if err := os.Rename(path, aside); err != nil {
			return lang.Message{}, err
		}
		note = lang.Msg("%s What was there is now %s.", note, d.shown(aside))
	}
	return note, safefile.Write(path, []byte(content), safefile.Shared)
}

// removeIfStored deletes a file whose text is decided and kept in the home. An edit that waits stays.
func (d *Workspace) removeIfStored(f Filed, path string) (lang.Message, error) {
	there, _ := digestOfFile(path)
	if v := f.Version(there); v == nil || !v.State.Decided() {
		return lang.Message{}, nil
	}
	if err := safefile.Remove(path); err != nil {
		return lang.Message{}, err
	}
	if f.Kind == item.Skill {
		_ = os.Remove(filepath.Dir(path)) // fails, rightly, if people keep other files there
	}
	return lang.Msg("Removed %s.", d.shown(path)), nil
}

func unusedName(path string) string {
	for {
		if _, err := os.Lstat(path); err != nil {
			return path
		}
		path += "~"
	}
}

// digestOfFile is "" for what exists and is no plain text file, a symlink included.
func digestOfFile(path string) (digest item.Digest, exists bool) {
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

// shown is a path as a message gives it: from the project's root, where it is inside.
func (d *Workspace) shown(path string) string {
	if rel, ok := d.Project.Rel(path); ok {
		path = rel
	}
	return text.VisibleLine(path)
}
