// Package programs models what common programs do: which files they read and write, what they print, and which
// other commands they run. Every dialect hands its simple commands to [Command.Run].
package programs

import (
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

// A Command is one simple command, with the shell that runs it.
type Command struct {
	*sim.Shell
	Words     []sim.Word
	Assigns   []string
	Stdin     sim.Content
	FileWords []sim.Content // the files whose text is one of its words
	Managed   bool
}

// program is the name by which the command is modelled. On macOS, GNU's tools are installed with a g in front.
func (c Command) program() string {
	name := strings.ToLower(scan.ProgramName(c.Words[0].Text))
	if plain, ok := strings.CutPrefix(name, "g"); ok && scan.InList("find xargs rm cp mv ln cat grep tar head tail tee touch env", plain) {
		return plain
	}
	return name
}

func (c Command) args() []string { return sim.TextsOf(c.Words[1:]) }

// parse sorts the arguments into flags and operands, after matching globs against the disk.
func (c Command) parse() argv.Options {
	return argv.GrammarOf(c.program()).Parse(c.ExpandGlobs(c.Words[1:]))
}

// Record adds the command to the script. wrapper says that it only runs other commands.
func (c Command) Record(wrapper bool) {
	c.Spend(sim.Commands, 1)
	c.Script.Commands = append(c.Script.Commands, sim.Command{
		Program: scan.ProgramName(c.Words[0].Text), Path: c.Words[0].Text, Args: c.args(), Assigns: c.Assigns,
		Dir: c.Dir, Wrapper: wrapper, Input: c.Stdin, Uploads: slices.Clip(c.FileWords),
		StartDir: c.StartDir, Home: filepath.ToSlash(c.Home.User), Managed: c.Managed, Switches: c.Switches,
	})
}

// Run records the command, the commands that it runs in turn and its effects on files, and returns what it prints.
func (c Command) Run() sim.Content {
	if len(c.Words) == 0 {
		return sim.UnknownText()
	}
	defer c.Nest()()
	c.Record(false)
	index, effects := len(c.Script.Commands)-1, len(c.Script.Effects)
	defer func() {
		c.Script.Commands[index].Span = sim.Span{EffectsFrom: effects, EffectsTo: len(c.Script.Effects), CommandsTo: len(c.Script.Commands)}
	}()
	if out, ok := c.unwrap(); ok {
		c.Script.Commands[index].Wrapper = len(c.Script.Commands) > index+1
		return out
	}
	for _, model := range [...]func(Command) (sim.Content, bool){Command.builtin, Command.printer, Command.fileTool, Command.textTool, Command.git, Command.upload, Command.find} {
		if out, ok := model(c); ok {
			return out
		}
	}
	switch {
	case scan.InList(silentPrograms, c.program()):
		return sim.Content{}
	case c.program() == "tr":
		return sim.UnknownFrom(c.Stdin)
	case scan.InList(readOnlyPrograms, c.program()):
		return sim.UnknownText()
	case c.Words[0].Text == scan.Unknown && len(c.Words) > 1: // as in `$SUDO rm x`
		c.With(c.Words[1:]).Run()
	case strings.Contains(c.Words[0].Text, "/"):
		c.scriptFile(c.NewShell(sim.TextsOf(c.Words)), c.Words[0].Text)
	}
	c.MarkUnforeseen()
	return sim.UnknownFrom(c.Stdin)
}

// With returns the same call with other words.
func (c Command) With(words []sim.Word) Command {
	c.Words = words
	return c
}

// In returns the same call in another folder.
func (c Command) In(dir string) Command {
	c.Shell = c.Subshell()
	c.StopsOnFailure = true
	c.Chdir(dir)
	return c
}

// NewShell returns the shell that this command would start.
func (c Command) NewShell(params []string) *sim.Shell {
	sh := c.ChildProcess(c.Assigns, params)
	sh.Options = sim.OptionsOf(c.program())
	return sh
}

// These programs write no file. The silent ones also print nothing.
const (
	silentPrograms = ": true false test [ sleep wait exit return break continue umask ulimit hash disown kill pkill killall " +
		"chmod chown chgrp sync clear let getopts export"
	readOnlyPrograms = "tree stat file du df date cal whoami id uname hostname printenv type whereis ps pgrep top lsof free uptime " +
		"realpath readlink seq expr bc yes jobs dirs history man help tput tty nproc locale groups who w " +
		"ping dig nslookup host netstat ss pbcopy pbpaste"
)
