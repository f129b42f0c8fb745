package main

import (
	"os"
	"path/filepath"
	"runtime"
	"slices"
	"strings"

	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
)

// putOnPath links ringi into the person's own folder of programs, and says what is left
// for them to do. It never edits a shell's start-up file, nor replaces another program.
func (in installer) putOnPath() {
	dir := in.bin()
	if link := filepath.Join(in.linkFolder(), "ringi"); in.link(link) {
		dir = filepath.Dir(link)
	}
	if in.onPath(dir) {
		in.say("The ringi command is on your PATH, in %s.", dir)
		return
	}
	in.say("To run ringi by its name, put it on your PATH with this command, then open a new terminal:\n  %s",
		pathCommand(runtime.GOOS, in.home.Env.Get("SHELL"), dir))
}

// linkFolders are where people keep their own programs, the usual one first.
func (in installer) linkFolders() []string {
	return []string{filepath.Join(in.home.User, ".local", "bin"), filepath.Join(in.home.User, "bin")}
}

func (in installer) linkFolder() string {
	folders := in.linkFolders()
	return folders[max(0, slices.IndexFunc(folders, in.onPath))]
}

func (in installer) link(path string) bool {
	if runtime.GOOS == "windows" || in.home.User == "" { // on Windows, a symlink takes special rights
		return false
	}
	if isOurLink(path) && os.Remove(path) != nil {
		return false
	}
	return os.MkdirAll(filepath.Dir(path), 0o755) == nil && os.Symlink(plugin.Program(in.bin(), "ringi"), path) == nil
}

func (in installer) takeOffPath() error {
	for _, dir := range in.linkFolders() {
		if link := filepath.Join(dir, "ringi"); isOurLink(link) {
			if err := safefile.Remove(link); err != nil {
				return err
			}
		}
	}
	return nil
}

// isOurLink reports whether path links to a ringi program, even one whose folder has moved.
func isOurLink(path string) bool {
	target, err := os.Readlink(path)
	return err == nil && strings.HasSuffix(target, "/bin/ringi")
}

func (in installer) onPath(dir string) bool {
	return slices.ContainsFunc(filepath.SplitList(in.home.Env.Get("PATH")), func(entry string) bool {
		return filepath.IsAbs(entry) && project.Resolve(entry) == project.Resolve(dir)
	})
}

// pathCommand is the command that puts dir on PATH permanently.
func pathCommand(system, shell, dir string) string {
	if system == "windows" {
		return `[Environment]::SetEnvironmentVariable('Path', [Environment]::GetEnvironmentVariable('Path', 'User') + ';` +
			strings.ReplaceAll(dir, "'", "''") + `', 'User')   # in PowerShell`
	}
	startup := "~/.profile"
	switch shell = filepath.Base(shell); {
	case shell == "fish":
		return "fish_add_path " + quote(dir)
	case shell == "zsh":
		startup = "~/.zshrc"
	case shell == "bash" && system == "darwin":
		startup = "~/.bash_profile"
	case shell == "bash":
		startup = "~/.bashrc"
	}
	escaped := strings.NewReplacer(`\`, `\\`, `"`, `\"`, "$", `\$`, "`", "\\`").Replace(dir)
	return "echo " + quote(`export PATH="`+escaped+`:$PATH"`) + " >> " + startup
}

func quote(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
