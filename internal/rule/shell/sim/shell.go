package sim

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule/shell/scan"
)

// Options are the settings of a shell that change what a command line means.
type Options struct {
	Zsh       bool
	DeepGlobs bool // **/ crosses folders
	DotGlobs  bool // * matches hidden names
}

// OptionsOf returns the options with which a shell of that name starts.
func OptionsOf(program string) Options {
	zsh := strings.HasPrefix(program, "zsh")
	return Options{Zsh: zsh, DeepGlobs: zsh}
}

// A Shell is the state of one shell or subshell.
type Shell struct {
	*Simulation
	Options
	parent *Shell

	Dir, oldDir    string // "" when unknown
	dirStack       []string
	vars           map[string][]string
	Exports        []string // NAME=value
	exported       map[string]bool
	Params         []string // from $0
	StopsOnFailure bool     // what follows a cd runs only if it worked
}

// Subshell returns a copy of the shell whose changes do not reach the original.
func (sh *Shell) Subshell() *Shell {
	sub := *sh
	sub.parent, sub.vars, sub.exported = sh, nil, nil
	sub.dirStack, sub.Exports = slices.Clip(sh.dirStack), slices.Clip(sh.Exports)
	return &sub
}

// Set gives a variable a value, or an array its elements.
func (sh *Shell) Set(name string, values ...string) {
	if sh.vars == nil {
		sh.vars = map[string][]string{}
	}
	sh.vars[name] = values
}

// pathVariables and the clients' folders are all that is taken from the environment. Other
// variables may hold secrets, and a command that names one does not spell the secret out.
const pathVariables = "HOME USERPROFILE USER USERNAME TMPDIR TEMP TMP APPDATA LOCALAPPDATA XDG_CONFIG_HOME XDG_DATA_HOME " +
	"RINGI_HOME"

// Lookup returns a variable's elements. It reports false if they are not known.
func (sh *Shell) Lookup(name string) ([]string, bool) {
	for s := sh; s != nil; s = s.parent {
		if values, ok := s.vars[name]; ok {
			return values, true
		}
	}
	var value string
	switch {
	case name == "PWD":
		value = sh.Dir
	case name == "OLDPWD":
		value = sh.oldDir
	case name == "HOME" || name == "USERPROFILE":
		value = sh.Home.User
	case scan.InList(pathVariables, name) || slices.Contains(sh.Home.ClientVariables.Folders, name):
		value = sh.Home.Env.Get(name)
	}
	return []string{cmp.Or(filepath.ToSlash(value), scan.Unknown)}, value != ""
}

// Variable is the value of a variable that is not an array.
func (sh *Shell) Variable(name string) string {
	values, _ := sh.Lookup(name)
	if len(values) == 0 {
		return ""
	}
	return values[0]
}

// Chdir changes the current folder. A cd that would fail leaves the shell where it is.
func (sh *Shell) Chdir(name string) {
	dir := sh.Abs(name)
	if dir != "" {
		dir = filepath.Clean(dir)
		if !sh.StopsOnFailure && !sh.Script.Unforeseen && sh.Disk.At(sh.Disk.Resolve(dir)).Kind != Folder {
			return
		}
	}
	sh.Dir, sh.oldDir = dir, sh.Dir
}

// Pushd remembers the current folder, and changes to another.
func (sh *Shell) Pushd(name string) {
	sh.dirStack = append(sh.dirStack, sh.Dir)
	sh.Chdir(name)
}

// Popd returns to the folder that Pushd last remembered.
func (sh *Shell) Popd() {
	if last := len(sh.dirStack) - 1; last >= 0 {
		sh.Dir, sh.oldDir, sh.dirStack = sh.dirStack[last], sh.Dir, slices.Clip(sh.dirStack[:last])
	}
}

// Local returns a variable's elements if this very shell, and not a parent, has set it.
func (sh *Shell) Local(name string) ([]string, bool) {
	values, ok := sh.vars[name]
	return values, ok
}

// RunBash reads source as bash commands of this shell, and returns what they print.
func (sh *Shell) RunBash(source string, stdin Content) Content {
	return sh.config.Bash.Interpret(sh, source, stdin)
}

// RunPowerShell reads source as PowerShell commands of this shell, and returns what they print.
func (sh *Shell) RunPowerShell(source string, stdin Content) Content {
	return sh.config.PowerShell.Interpret(sh, source, stdin)
}

// ChildProcess returns the shell that a command of this one would start: it has the same folder, and only the exported variables.
func (sh *Shell) ChildProcess(assigns, params []string) *Shell {
	child := &Shell{Simulation: sh.Simulation, Dir: sh.Dir, Params: params}
	sh.Spend(Words, len(assigns))
	for _, assign := range assigns {
		name, value, _ := strings.Cut(assign, "=")
		child.Set(name, value)
		child.Export(name)
	}
	return child
}

// Export passes a variable on to the commands that follow.
func (sh *Shell) Export(name string) {
	if sh.exported == nil {
		sh.exported = map[string]bool{}
	}
	sh.Exports, sh.exported[name] = append(sh.Exports, name+"="+sh.Variable(name)), true
}

// IsExported reports whether this shell or a parent has exported a variable.
func (sh *Shell) IsExported(name string) bool {
	return sh != nil && (sh.exported[name] || sh.parent.IsExported(name))
}
