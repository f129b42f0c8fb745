package approval

import (
	"path"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/item"
)

// SkillsFolder is where a project keeps a folder for each skill, from its root.
const SkillsFolder = ".claude/skills"

// Folders is where a project keeps the approved files of the other kinds that it shares, from its root.
func Folders() map[item.Kind]string {
	folders := map[item.Kind]string{}
	for _, kind := range item.Kinds() {
		if folder := kind.Traits().Folder; folder != "" {
			folders[kind] = path.Join(project.MarkerDir, folder)
		}
	}
	return folders
}

// ItemAt is the item that a file of a project would hold, by its path from the root.
func ItemAt(file string) (kind item.Kind, id item.ID, ok bool) {
	dir, name := path.Dir(file), strings.ToLower(path.Base(file))
	if path.Dir(dir) == SkillsFolder && name == "skill.md" {
		id, err := item.ParseID(path.Base(dir))
		return item.Skill, id, err == nil
	}
	for kind, folder := range Folders() {
		if dir == folder && path.Ext(name) == ".md" && name != "readme.md" {
			id, _ := item.IDOfFile(name) // a name that is no id gives none
			return kind, id, id != ""
		}
	}
	return "", "", false
}
