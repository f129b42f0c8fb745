package toolcall

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/host/patch"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// addAccess adds what one operation does to each file that its path may mean.
func (c *Analysis) addAccess(h home.Home, access host.Access) {
	paths := []string{access.Path}
	if access.Find != nil {
		paths = access.Find(c.Cwd)
	}
	for _, access.Path = range paths {
		c.Files = append(c.Files, c.filesOf(h, access)...)
	}
}

// rewritten is the change of a file's text, and its move if to has a path.
func (c Analysis) rewritten(file, to File, rewrite func(string) string) []File {
	source, origin := OnDisk(file.Path), file.Path
	file.Before = source
	// A patch may name a file twice. The second change then starts from the result of the first.
	for _, earlier := range c.Files {
		if earlier.Path == file.Path && earlier.Writes() {
			source, origin = earlier.After, cmp.Or(earlier.From, origin)
		}
	}
	after := once(func() (string, error) {
		before, err := source()
		return rewrite(before), err
	})
	if to.Path == "" || to.Path == file.Path {
		if origin != file.Path {
			file.From, file.Moved = origin, true
		}
		return []File{file.written(after)}
	}
	file.Act, file.Moved = rule.Delete, true
	to.From, to.Moved = origin, true
	return []File{file, to.written(after)}
}

// addPatches adds the files of each apply_patch that the line runs. Codex puts that program on the path.
func (c *Analysis) addPatches(h home.Home) {
	cwd := c.Cwd
	for _, command := range c.Script.Commands {
		if (command.Program == "apply_patch" || command.Program == "applypatch") && command.Dir != "" {
			c.Cwd = command.Dir
			for _, access := range patch.Accesses(append(slices.Clip(command.Args), command.Stdin())[0]) {
				c.addAccess(h, access)
			}
		}
	}
	c.Cwd = cwd
}

// checkOpenShell objects to a shell that waits for commands, where those would reach it unseen.
func (c Analysis) checkOpenShell() error {
	// With a pipe or a redirect, its commands come from the line.
	if c.Command.TakesKeys && !strings.ContainsAny(c.Command.Line, "|<") && slices.ContainsFunc(c.Script.Commands, waitsForCommands) {
		return lang.Errorf("it opens a shell, and this client does not show ringi what is typed into it").WithHint("run each command in a call of its own")
	}
	return nil
}

func waitsForCommands(c shell.Command) bool {
	isScript := func(arg string) bool {
		return !slices.Contains([]string{"-i", "-l", "-s", "-f", "-il", "-li", "--login", "--norc", "--noprofile", "-NoProfile", "-NoLogo"}, arg)
	}
	return slices.Contains([]string{"sh", "bash", "zsh", "dash", "ksh", "fish", "pwsh", "powershell", "cmd"}, c.Key()) &&
		!slices.ContainsFunc(c.Args, isScript)
}
