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
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
	"ringi/internal/rule"
)

// maxImportDepth is how many @ imports in a row are surely followed.
const maxImportDepth = 4

// LoadedAtStart implements [host.Loader].
func (Client) LoadedAtStart(to host.Recipient) []string {
	return loadedInto(to, filesAtStart(to.StartDir))
}

// LoadedWith implements [host.Loader].
func (Client) LoadedWith(to host.Recipient, file string) []string {
	return loadedInto(to, filesWith(to.StartDir, file))
}

// LoadedByDefault lists the files that are loaded by the time that a file is read, unless someone's settings omit them.
func LoadedByDefault(start, file string) []string {
	return withImports(append(filesAtStart(start), filesWith(start, file)...), nil)
}

func loadedInto(to host.Recipient, files []string) []string {
	if len(files) == 0 || !getsInstructions(to) {
		return nil
	}
	return withImports(files, exclusionsOf(to))
}

// filesAtStart are the instruction files of a folder and of those above it, and the rules with no paths.
func filesAtStart(start string) []string {
	files := instructionsFrom(start)
	if len(files) == 0 {
		files = existing(filepath.Join(start, "AGENTS.md"))
	}
	return append(files, rulesWhere(start, func(front string) bool { return !strings.Contains(front, "paths:") })...)
}

// filesWith are the instruction files of the folders between the session's and a file, and the rules whose paths cover it.
func filesWith(start, file string) []string {
	var files []string
	for dir := filepath.Dir(file); len(dir) > len(start) && project.Within(start, dir); dir = filepath.Dir(dir) {
		own := instructionsIn(dir)
		if shared := existing(filepath.Join(dir, sharedName)); len(own) == 0 && len(shared) > 0 && len(instructionsFrom(start)) == 0 {
			own = shared
		}
		files = append(files, own...)
	}
	if rel, err := filepath.Rel(start, file); err == nil && filepath.IsLocal(rel) {
		files = append(files, rulesWhere(start, func(front string) bool { return pathsCover(front, filepath.ToSlash(rel)) })...)
	}
	return files
}

// LoadedBy implements [host.Loader].
func (Client) LoadedBy(prompt, cwd string) (files []string, skill string) {
	if name, ok := strings.CutPrefix(prompt, "/"); ok && strings.TrimSpace(name) != "" {
		skill = strings.Fields(name)[0]
	}
	return mentioned(prompt, cwd), skill
}

// instructionsFrom lists Claude Code's own instruction files in a folder and those above it.
func instructionsFrom(start string) (files []string) {
	for dir := start; ; dir = filepath.Dir(dir) {
		if files = append(files, instructionsIn(dir)...); dir == filepath.Dir(dir) {
			return files
		}
	}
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

// pathsCover reports whether the paths of a rule's front matter surely cover a file. It is false for a list with an
// exclusion, and for what only a reading as in .gitignore would cover.
func pathsCover(front, file string) (covers bool) {
	_, list, _ := strings.Cut("\n"+front, "\npaths:")
	for i, line := range strings.Split(list, "\n") {
		value, listed := strings.CutPrefix(strings.TrimSpace(line), "- ")
		if i > 0 && !listed {
			break
		}
		for _, glob := range strings.FieldsFunc(strings.Trim(value, "[]"), func(r rune) bool { return strings.ContainsRune(`"' `, r) }) {
			if strings.HasPrefix(glob, "!") {
				return false
			}
			covers = covers || rule.Scope{strings.TrimSuffix(glob, ",")}.Covers(file, rule.ExactCase) && glob != ","
		}
	}
	return covers
}

// rulesWhere lists the files of the rules folder whose front matter passes a test.
func rulesWhere(dir string, test func(front string) bool) []string {
	return markdownWhere(filepath.Join(dir, paths.Rules), test)
}

func markdownWhere(folder string, test func(front string) bool) (files []string) {
	_ = filepath.WalkDir(folder, func(file string, _ fs.DirEntry, err error) error {
		if err == nil && filepath.Ext(file) == ".md" {
			data, _ := safefile.ReadIfExists(file)
			if doc, _ := frontmatter.Split(string(data)); test(doc.Front) {
				files = append(files, file)
			}
		}
		return nil
	})
	return files
}

func withImports(files []string, excluded exclusions) []string {
	files = slices.DeleteFunc(files, excluded.cover)
	for next, depth := 0, 0; depth < maxImportDepth; depth++ {
		for end := len(files); next < end; next++ {
			data, _ := safefile.ReadIfExists(files[next]) // the client cannot read it either
			for _, file := range mentioned(string(data), filepath.Dir(files[next])) {
				if !slices.Contains(files, file) && !excluded.cover(file) {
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
