package agents

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
)

// KeepOutOfGit hides an agent's file and its backups from git, changing no file that the project shares.
func KeepOutOfGit(h home.Home, folder, slug string) error {
	file := project.Resolve(File(folder, slug))
	p, _ := project.Holding(h, file)
	rel, inside := p.Rel(file)
	if !p.InGit() || !inside {
		return Ignore(filepath.Join(Dir(folder), ".gitignore"), "/.gitignore", "/"+slug+".md*")
	}
	literal := strings.NewReplacer(`\`, `\\`, "[", `\[`, "*", `\*`, "?", `\?`).Replace(rel)
	return Ignore(filepath.Join(p.CommonDir, "info", "exclude"), "/"+literal+"*")
}

// Ignore adds the patterns that one of git's ignore files lacks, and keeps all that it has.
func Ignore(file string, patterns ...string) error {
	old, err := safefile.ReadIfExists(file)
	if err != nil {
		return err
	}
	content, lineEnd := string(old), "\n"
	if strings.Contains(content, "\r\n") {
		lineEnd = "\r\n"
	}
	present := strings.Split(text.Normalize(content), "\n")
	for _, pattern := range patterns {
		if slices.Contains(present, pattern) {
			continue
		}
		if content != "" && !strings.HasSuffix(content, "\n") {
			content += lineEnd
		}
		content += pattern + lineEnd
	}
	if content == string(old) {
		return nil
	}
	return safefile.Write(file, []byte(content), safefile.Shared)
}
