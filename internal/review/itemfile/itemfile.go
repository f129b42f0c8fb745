// Package itemfile writes and removes the files of approved items. It never changes a ledger.
package itemfile

import (
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/review"
)

// Files locates and updates the item files of one project, and the personal ones.
type Files struct {
	Home    home.Home
	Project project.Project
}

// In returns the item files that belong to a workspace.
func In(w *review.Workspace) Files { return Files{w.Home, w.Project} }

// Path returns the file to which an approved item is written, or "" if the item is kept only in the home.
func (files Files) Path(rec review.Record) string {
	folder, shared := approval.Folders()[rec.Kind]
	switch {
	case rec.Kind == item.Agent:
		return agentPath(rec)
	case rec.Kind == item.Skill:
		return files.SkillPath(rec.ID, rec.Personal())
	case rec.Personal() || !shared:
		return ""
	}
	return spelledOnDisk(filepath.Join(files.Project.Root, folder, string(rec.ID)+".md"))
}

// PathOf returns where the project keeps an item of its own, if an agent is for the project's root.
func (files Files) PathOf(kind item.Kind, id item.ID) string {
	if kind == item.Agent {
		return agents.File(files.Project.Root, string(id))
	}
	return files.Path(review.Record{Record: &approval.Record{ID: id, Kind: kind}, Key: files.Project.Key})
}

// SkillPath returns the file from which the host loads a skill.
func (files Files) SkillPath(id item.ID, personal bool) string {
	dir := filepath.Join(files.Project.Root, approval.SkillsFolder())
	if personal {
		dir = clients.Default().UserFolders(files.Home).Skills
	}
	return filepath.Join(dir, string(id), "SKILL.md")
}

// spelledOnDisk returns path, or an existing file whose name differs from it only in letter case.
func spelledOnDisk(path string) string {
	if safefile.Exists(path) {
		return path
	}
	entries, _ := os.ReadDir(filepath.Dir(path)) // a missing folder has no such file
	for _, entry := range entries {
		if strings.EqualFold(entry.Name(), filepath.Base(path)) {
			return filepath.Join(filepath.Dir(path), entry.Name())
		}
	}
	return path
}

// Apply writes or removes an item's file after a decision, and says what it did. It is safe to run twice.
func (files Files) Apply(rec review.Record, decision approval.Entry) (lang.Message, error) {
	if rec.Kind == item.Agent {
		return files.applyToAgent(rec, decision)
	}
	path := files.Path(rec)
	switch {
	case path == "" || decision.Act == approval.Reject && !rec.Kind.LoadedByHost():
		return lang.Message{}, nil
	case !rec.Personal() && !project.Within(files.Project.Root, project.Resolve(filepath.Dir(path))):
		// A cloned repository may contain a symlink that points outside it.
		return lang.Msg("%s was left alone, since it leads out of the project.", review.DisplayPath(files.Project, path)), nil
	case decision.Act.Enacts():
		return files.writeInForce(rec, path)
	case decision.Act == approval.Reject:
		return files.undoRejected(rec, path, decision.Digest)
	}
	return files.remove(rec, path)
}

// undoRejected takes a rejected text out of a file that the host loads, and puts back the version in force, if any.
func (files Files) undoRejected(rec review.Record, path string, rejected item.Digest) (lang.Message, error) {
	switch onDisk, _ := Digest(path); {
	case onDisk != rejected:
		return lang.Message{}, nil
	case rec.InForce() != nil:
		return files.writeInForce(rec, path)
	}
	backup, err := files.setAside(path)
	return lang.Msg("Its file is now %s.", backup), err
}

// remove takes a retired item's file away. An edited file that the host would keep loading is kept as a backup.
func (files Files) remove(rec review.Record, path string) (lang.Message, error) {
	note, err := files.removeIfStored(rec, path)
	if err != nil || !rec.Kind.LoadedByHost() || !safefile.Exists(path) {
		return note, err
	}
	backup, err := files.setAside(path)
	return lang.Msg("Its edited file is now %s.", backup), err
}

// setAside renames a file to a backup, and returns that name as messages show it.
func (files Files) setAside(path string) (string, error) {
	backup := unusedName(path + ".bak")
	return review.DisplayPath(files.Project, backup), os.Rename(path, backup)
}

// writeInForce writes the approved text. If the file held a text that was never approved, it is kept as a backup.
func (files Files) writeInForce(rec review.Record, path string) (lang.Message, error) {
	content, err := approval.Open(files.Home, rec.Key).Text(rec.InForce().Digest)
	if err != nil {
		return lang.Message{}, err
	}
	note := lang.Msg("Wrote %s.", review.DisplayPath(files.Project, path))
	switch onDisk, exists := Digest(path); {
	case onDisk == rec.InForce().Digest:
		return lang.Message{}, nil
	case exists && (rec.Version(onDisk) == nil || !rec.Version(onDisk).EverApproved):
		backup, err := files.setAside(path)
		if err != nil {
			return lang.Message{}, err
		}
		note = lang.Msg("%s What was there is now %s.", note, backup)
	}
	return note, safefile.Write(path, []byte(content), safefile.Shared)
}

// removeIfStored deletes a file, but only if it holds a version that a person has decided on. An undecided edit stays.
func (files Files) removeIfStored(rec review.Record, path string) (lang.Message, error) {
	onDisk, _ := Digest(path)
	if v := rec.Version(onDisk); v == nil || !v.State.Decided() {
		return lang.Message{}, nil
	}
	if err := safefile.Remove(path); err != nil {
		return lang.Message{}, err
	}
	if rec.Kind == item.Skill {
		_ = os.Remove(filepath.Dir(path)) // fails if people keep other files there, which is intended
	}
	return lang.Msg("Removed %s.", review.DisplayPath(files.Project, path)), nil
}

func unusedName(path string) string {
	for safefile.Exists(path) {
		path += "~"
	}
	return path
}

// Digest returns the digest of a file's text, and whether the file exists. The digest is "" for a symlink, a folder,
// or a file that cannot be read.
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
