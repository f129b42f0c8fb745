package approval

import (
	"path"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/host/clients"
	"ringi/internal/item"
)

// SkillsFolder holds one folder for each of a project's skills. It is relative to the project's root.
func SkillsFolder() string { return clients.Default().ProjectFolders().Skills }

// Folders maps each kind that is kept under .ringi/ to its folder, relative to the project's root.
func Folders() map[item.Kind]string {
	folders := map[item.Kind]string{}
	for _, kind := range item.Kinds() {
		if folder := kind.Traits().Folder; folder != "" {
			folders[kind] = path.Join(project.MarkerDir, folder)
		}
	}
	return folders
}

// ItemAt says which item a file would hold. The path is relative to the project's root.
func ItemAt(file string) (kind item.Kind, id item.ID, ok bool) {
	dir, name := path.Dir(file), strings.ToLower(path.Base(file))
	if path.Dir(dir) == SkillsFolder() && name == "skill.md" {
		id, err := item.ParseID(path.Base(dir))
		return item.Skill, id, err == nil
	}
	for kind, folder := range Folders() {
		if dir == folder && path.Ext(name) == ".md" && name != "readme.md" {
			id, _ := item.IDOfFile(name) // an invalid name gives ""
			return kind, id, id != ""
		}
	}
	return "", "", false
}
