package toolcall

import (
	"os"
	"path/filepath"
	"runtime"
	"strings"

	"ringi/internal/rule/shell/scan"
)

// maxLinks is where Linux gives up on a chain of symlinks.
const maxLinks = 40

// Resolve follows the symlinks of a clean path, which need not exist. It also
// follows one that leads nowhere, since writing through it creates its target.
func Resolve(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		path = abs
	}
	links := maxLinks
	return resolve(path, &links)
}

func resolve(path string, links *int) string {
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		return resolved
	}
	// A link's target may hold "..", which must not be cleaned away before the links ahead of it are followed.
	parent, name := filepath.Split(strings.TrimRight(filepath.FromSlash(path), string(filepath.Separator)))
	if name == "" || parent == "" {
		return path
	}
	parent = resolve(parent, links)
	path = filepath.Join(parent, name)
	target, err := os.Readlink(path)
	if err != nil || *links == 0 {
		return path
	}
	if *links--; !filepath.IsAbs(target) {
		target = parent + string(filepath.Separator) + target
	}
	return resolve(target, links)
}

// Native is a path as this system spells it. Only Windows has other spellings.
func Native(path string) string {
	if runtime.GOOS == "windows" {
		return windowsPath(path)
	}
	return path
}

// windowsPath gives one form to the spellings that open the same file: those of
// Git Bash and Cygwin, the long form, and names with a tail that Windows ignores.
func windowsPath(path string) string {
	path = strings.ReplaceAll(path, "/", `\`)
	for _, long := range []string{`\\?\`, `\\.\`} {
		if share, ok := strings.CutPrefix(path, long+`UNC\`); ok {
			path = `\\` + share
		}
		path = strings.TrimPrefix(path, long)
	}
	if mounted := strings.TrimPrefix(path, `\cygdrive`); len(mounted) >= 2 && mounted[0] == '\\' && scan.IsLetter(mounted[1]) &&
		(len(mounted) == 2 || mounted[2] == '\\') {
		path = mounted[1:2] + `:\` + mounted[min(3, len(mounted)):]
	}
	if len(path) >= 2 && path[1] == ':' {
		path = strings.ToUpper(path[:1]) + path[1:]
	}
	names := strings.Split(strings.TrimSuffix(path, "::$DATA"), `\`)
	for i, name := range names {
		if trimmed := strings.TrimRight(name, ". "); trimmed != "" {
			names[i] = trimmed
		}
	}
	return strings.Join(names, `\`)
}
