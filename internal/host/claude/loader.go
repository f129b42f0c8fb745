package claude

import (
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/frontmatter"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host/claude/paths"
)

// maxImportDepth is how many @ imports in a row are surely followed.
const maxImportDepth = 4

// LoadedAtStart implements [host.Loader]: the instruction files of the folder and of those above it, with their imports.
func (Client) LoadedAtStart(start string) []string {
	var files []string
	for dir := start; ; dir = filepath.Dir(dir) {
		files = append(files, instructionsIn(dir)...)
		if dir == filepath.Dir(dir) {
			break
		}
	}
	if len(files) == 0 {
		files = existing(filepath.Join(start, "AGENTS.md"))
	}
	return withImports(append(files, unconditionalRules(start)...))
}

// LoadedWith implements [host.Loader]: the instruction files of the folders between the session's and the file.
func (Client) LoadedWith(start, file string) []string {
	var files []string
	for dir := filepath.Dir(file); len(dir) > len(start) && project.Within(start, dir); dir = filepath.Dir(dir) {
		files = append(files, instructionsIn(dir)...)
	}
	return withImports(files)
}

// LoadedBy implements [host.Loader].
func (Client) LoadedBy(prompt, cwd string) (files []string, skill string) {
	if name, ok := strings.CutPrefix(prompt, "/"); ok && strings.TrimSpace(name) != "" {
		skill = strings.Fields(name)[0]
	}
	return mentioned(prompt, cwd), skill
}

func instructionsIn(dir string) []string {
	return existing(filepath.Join(dir, "CLAUDE.md"), filepath.Join(dir, "CLAUDE.local.md"), filepath.Join(dir, paths.Root, "CLAUDE.md"))
}

func existing(files ...string) []string {
	return slices.DeleteFunc(files, func(file string) bool {
		info, err := os.Stat(file)
		return err != nil || !info.Mode().IsRegular()
	})
}

// unconditionalRules lists the files of the rules folder that are not limited to some paths.
func unconditionalRules(dir string) (files []string) {
	_ = filepath.WalkDir(filepath.Join(dir, paths.Root, "rules"), func(file string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(file) == ".md" {
			data, _ := safefile.ReadIfExists(file)
			if doc, _ := frontmatter.Split(string(data)); !strings.Contains(doc.Front, "paths:") {
				files = append(files, file)
			}
		}
		return nil
	})
	return files
}

func withImports(files []string) []string {
	for next, depth := 0, 0; depth < maxImportDepth; depth++ {
		for end := len(files); next < end; next++ {
			data, _ := safefile.ReadIfExists(files[next]) // the client cannot read it either
			for _, file := range mentioned(string(data), filepath.Dir(files[next])) {
				if !slices.Contains(files, file) {
					files = append(files, file)
				}
			}
		}
	}
	return files
}

// mentioned lists the files that a text names as @path, outside code.
func mentioned(content, dir string) (files []string) {
	for _, prose := range everyOther(content, "```") {
		for word := range strings.FieldsSeq(strings.Join(everyOther(prose, "`"), " ")) {
			if name, ok := strings.CutPrefix(word, "@"); ok && filepath.IsAbs(name) {
				files = append(files, existing(name)...)
			} else if ok {
				files = append(files, existing(filepath.Join(dir, name))...)
			}
		}
	}
	return files
}

// everyOther is the parts of a text that are not between two marks.
func everyOther(content, mark string) (outside []string) {
	for i, part := range strings.Split(content, mark) {
		if i%2 == 0 {
			outside = append(outside, part)
		}
	}
	return outside
}
