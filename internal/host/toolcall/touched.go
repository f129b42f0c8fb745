package toolcall

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/rule/shell"
)

// Limits that keep [Touched] quick on a huge call.
const (
	maxOperands   = 40
	maxPathLength = 1024
)

// Touched lists the absolute paths that a finished call was about, and the commands that it ran. cwd is the folder in which it ended.
// Unlike [Analysis.Files], it includes guesses, so it serves to choose advice and never to refuse a call.
// isPath says which operands of a command may be paths.
func Touched(h home.Home, call host.Call, cwd string, isPath func(word string) bool) (paths []string, commands []shell.Command) {
	for _, argument := range call.Input {
		if !namesPath(argument.Name) {
			continue
		}
		for _, one := range argument.Value.Array() {
			if one.Str != "" && len(one.Str) <= maxPathLength {
				paths = append(paths, project.CleanAbsolute(cwd, strings.TrimPrefix(one.Str, "file://")))
			}
		}
	}
	// A client may name its files in another way, as in a patch.
	for _, access := range call.Accesses {
		if path := project.CleanAbsolute(cwd, access.Path); filepath.Clean(access.Path) != "." && len(path) <= maxPathLength && !slices.Contains(paths, path) {
			paths = append(paths, path)
		}
	}
	if !call.Runs() {
		return paths, nil
	}
	script, _ := Script(h, call.Command, startingDir(call.Command.Line, cwd)) // the guard reports a line that cannot be parsed
	return append(paths, touchedByCommand(call, script, isPath)...), script.Commands
}

// namesPath knows the names that tools commonly give to an argument that holds a path.
func namesPath(argument string) bool {
	switch name := strings.TrimSuffix(strings.ToLower(argument), "s"); name {
	case "filename", "file_name", "source", "destination", "directory", "uri":
		return true
	default:
		return strings.HasSuffix(name, "path") || name == "file" || strings.HasSuffix(name, "_file")
	}
}

// touchedByCommand lists the files that a line is known to have read or written, and those among its operands.
func touchedByCommand(call host.Call, script shell.Script, isPath func(string) bool) []string {
	paths := slices.Clone(call.Result.Changed)
	for _, effect := range script.Effects {
		paths = append(paths, effect.Named, effect.From)
	}
	for _, command := range script.Commands {
		if len(paths) < maxOperands && command.Dir != "" && !command.Wrapper {
			paths = append(paths, pathOperands(command, isPath)...)
		}
	}
	slices.Sort(paths)
	return slices.DeleteFunc(slices.Compact(paths), func(path string) bool { return path == "" || strings.Contains(path, shell.Unknown) })
}

// startingDir undoes a leading cd, given the folder in which the line ended.
func startingDir(line, ended string) string {
	words := strings.Fields(line[:min(len(line), maxPathLength)])
	if len(words) > 1 && words[0] == "cd" {
		into := filepath.Clean(strings.Trim(words[1], `"';&`))
		if start, ok := strings.CutSuffix(ended, string(filepath.Separator)+into); ok && !safefile.Exists(filepath.Join(ended, into)) {
			return start
		}
	}
	return ended
}

// pathOperands lists the operands of a command that are files or folders.
func pathOperands(command shell.Command, isPath func(string) bool) []string {
	if slices.Contains([]string{"echo", "printf", "cd", "ls", "pushd"}, command.Program) {
		return nil
	}
	operands := command.Operands()
	if strings.Contains(command.Path, "/") {
		operands = append(operands, command.Path)
	}
	var paths []string
	for _, word := range operands[:min(len(operands), maxOperands)] {
		word, _, _ = strings.Cut(strings.TrimSuffix(word, "/..."), "::") // as go and pytest take them
		path := project.CleanAbsolute(command.Dir, word)
		removes := command.Program == "rm" || command.Program == "mv" || command.Program == "git" && (operands[0] == "rm" || operands[0] == "mv")
		// A bare word, as in `npm test`, is not a path even if a folder has that name.
		if isPath(word) && (removes || safefile.Exists(path)) {
			paths = append(paths, path)
		}
	}
	return paths
}
