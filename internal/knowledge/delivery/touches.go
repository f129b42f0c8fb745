package delivery

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/rule/shell"
)

// touchedPlaces are the files and folders of the project that a tool call was about.
func (v visit) touchedPlaces() []place {
	var paths []string
	v.ToolInput.ForEach(func(key, value gjson.Result) bool {
		if namesPath(key.Str) {
			for _, one := range value.Array() {
				if one.Str != "" && len(one.Str) <= longestPath {
					paths = append(paths, absolute(v.Cwd, strings.TrimPrefix(one.Str, "file://")))
				}
			}
		}
		return true
	})
	return v.placesOf(append(paths, v.shellPaths()...))
}

// namesPath knows the arguments of Claude Code's tools, and the names that MCP servers commonly give to theirs.
func namesPath(argument string) bool {
	switch name := strings.TrimSuffix(strings.ToLower(argument), "s"); name {
	case "filename", "file_name", "source", "destination", "directory", "uri":
		return true
	default:
		return strings.HasSuffix(name, "path") || name == "file" || strings.HasSuffix(name, "_file")
	}
}

// placesOf keeps the absolute paths that lie in the project, in any of its worktrees.
func (v visit) placesOf(paths []string) []place {
	var places []place
	for _, path := range paths[:min(len(paths), mostPlaces)] {
		resolved := project.Resolve(path)
		info, err := os.Stat(resolved)
		// A scope may name a link, or what it leads to.
		for _, spelling := range slices.Compact([]string{resolved, path}) {
			if rel, ok := v.relative(spelling); ok && rel != "." {
				if at := (place{norm.NFC.String(rel), err == nil && info.IsDir()}); !slices.Contains(places, at) {
					places = append(places, at)
				}
			}
		}
	}
	return places
}

func (v visit) relative(path string) (string, bool) {
	if holder, ok := project.Holding(v.Home, path); ok && holder.InGit() && holder.CommonDir == v.reader.CommonDir {
		return holder.Rel(path)
	}
	return v.reader.Rel(path)
}

func absolute(dir, path string) string {
	if filepath.IsAbs(path) {
		return filepath.Clean(path)
	}
	return filepath.Join(dir, path)
}

// shellPaths are the files that a command plainly read or wrote, and those that it was handed.
func (v visit) shellPaths() []string {
	dialect, isShell := shell.DialectOf(v.ToolName)
	if !isShell {
		return nil
	}
	var paths []string
	for _, file := range v.ToolResponse.Get("bashEditDiff.files.#.filePath").Array() {
		paths = append(paths, file.Str)
	}
	line := v.ToolInput.Get("command").Str
	script, _ := shell.Parse(dialect, line, v.startingDir(line), v.Home) // the guard speaks of what cannot be read
	for _, effect := range script.Effects {
		paths = append(paths, effect.Named, effect.From)
	}
	for _, command := range script.Commands {
		if len(paths) < mostPlaces && command.Dir != "" && !command.Wrapper {
			paths = append(paths, handedTo(command)...)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" || strings.Contains(path, shell.Unknown) })
}

// startingDir undoes a leading cd, since the event's cwd is where the command ended.
func (v visit) startingDir(line string) string {
	words := strings.Fields(line[:min(len(line), longestPath)])
	if len(words) > 1 && words[0] == "cd" {
		into := filepath.Clean(strings.Trim(words[1], `"';&`))
		if start, ok := strings.CutSuffix(v.Cwd, string(filepath.Separator)+into); ok && !safefile.Exists(filepath.Join(v.Cwd, into)) {
			return start
		}
	}
	return v.Cwd
}

// handedTo is the operands of a command that are files or folders.
func handedTo(command shell.Command) []string {
	if slices.Contains([]string{"echo", "printf", "cd", "ls", "pushd"}, command.Program) {
		return nil
	}
	operands := command.Operands()
	if strings.Contains(command.Path, "/") {
		operands = append(operands, command.Path)
	}
	var paths []string
	for _, word := range operands[:min(len(operands), mostPlaces)] {
		word, _, _ = strings.Cut(strings.TrimSuffix(word, "/..."), "::") // as go and pytest take them
		path := absolute(command.Dir, word)
		// A bare word, as in `npm test`, is no path for all that a folder has its name.
		removes := command.Program == "rm" || command.Program == "mv" || command.Program == "git" && (operands[0] == "rm" || operands[0] == "mv")
		if looksLikePath(word) && (removes || safefile.Exists(path)) {
			paths = append(paths, path)
		}
	}
	return paths
}
