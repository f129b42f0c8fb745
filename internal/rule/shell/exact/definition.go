package exact

import (
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/rule/shell/scan"
)

// Definitions lists the files that say what the command does when it runs in dir, such as the Makefile. They need not exist.
func (p Pattern) Definitions(dir string) []string {
	s := spell(p.Program(), dir, p.args)
	var files []string
	for _, name := range definedIn(p.Program(), s.words) {
		files = append(files, project.Absolute(s.dir, name))
	}
	if strings.Contains(p.path, "/") {
		files = append(files, project.Absolute(dir, p.path))
	}
	return files
}

func definedIn(program string, words []string) []string {
	switch program {
	case "make", "gmake":
		if at := slices.IndexFunc(words, func(word string) bool { return scan.InList("-f --file --makefile", word) }); at >= 0 {
			return words[at+1 : min(at+2, len(words))]
		}
		return []string{"GNUmakefile", "makefile", "Makefile"}
	case "npm", "pnpm", "yarn", "bun":
		return []string{"package.json", ".npmrc"}
	case "just":
		return []string{"justfile", "Justfile", ".justfile"}
	case "task":
		return []string{"Taskfile.yml", "Taskfile.yaml"}
	case "rake":
		return []string{"Rakefile"}
	case "composer":
		return []string{"composer.json"}
	case "deno":
		return []string{"deno.json", "deno.jsonc"}
	case "cargo":
		return []string{"Cargo.toml"}
	case "mvn", "mvnw":
		return []string{"pom.xml"}
	case "gradle", "gradlew":
		return []string{"build.gradle", "build.gradle.kts"}
	case "pytest", "tox", "nox", "uv", "poetry", "pdm", "hatch":
		return []string{"pyproject.toml", "pytest.ini", "setup.cfg", "tox.ini", "noxfile.py"}
	case "pre-commit":
		return []string{".pre-commit-config.yaml"}
	case "sh", "bash", "zsh", "python", "python3", "node", "ruby", "perl":
		if len(words) > 0 && !strings.HasPrefix(words[0], "-") {
			return words[:1]
		}
	}
	return nil
}
