package shell

import (
	"path/filepath"
	"slices"
	"strings"
)

// A call is one simple command on its way to being understood.
type call struct {
	*scope
	words   []word
	assigns []string
	stdin   content
	pasted  []content // the files whose text is one of its words
	managed bool
}

func (c call) program() string { return strings.ToLower(programName(c.words[0].text)) }
func (c call) args() []string  { return textsOf(c.words[1:]) }

// parse tells the flags from the operands, with globs matched against the disk.
func (c call) parse() options { return grammarOf(c.program()).parse(c.expandGlobs(c.words[1:])) }

func (c call) record(wrapper bool) {
	c.spend(Commands, 1)
	c.script.Commands = append(c.script.Commands, Command{
		Program: programName(c.words[0].text), Path: c.words[0].text, Args: c.args(), Assigns: c.assigns,
		Dir: c.dir, Wrapper: wrapper, stdin: c.stdin, sends: slices.Clip(c.pasted),
		start: c.start, home: filepath.ToSlash(c.home.User), managed: c.managed,
	})
}

// run notes the command, what it runs in turn and what it does to files, and gives what it prints.
func (c call) run() content {
	if len(c.words) == 0 {
		return unknownText()
	}
	defer c.nest()()
	c.record(false)
	index := len(c.script.Commands) - 1
	if out, ok := c.unwrap(); ok {
		c.script.Commands[index].Wrapper = len(c.script.Commands) > index+1
		return out
	}
	for _, understand := range [...]func(call) (content, bool){call.builtin, call.printer, call.fileTool, call.textTool, call.git, call.find} {
		if out, ok := understand(c); ok {
			return out
		}
	}
	switch {
	case listed(quietPrograms, c.program()):
		return content{}
	case listed(lookingPrograms, c.program()):
		return unknownText()
	case c.words[0].text == Unknown && len(c.words) > 1: // as in `$SUDO rm x`
		c.with(c.words[1:]).run()
	case strings.Contains(c.words[0].text, "/"):
		c.scriptFile(c.newShell(textsOf(c.words)), c.words[0].text)
	}
	return c.unforeseen()
}

// with is the same call with other words.
func (c call) with(words []word) call {
	c.words = words
	return c
}

// in is the same call in another folder.
func (c call) in(dir string) call {
	c.scope = c.subshell()
	c.checked = true
	c.chdir(dir)
	return c
}

// newShell is the state in which a shell that this call starts would begin.
func (c call) newShell(params []string) *scope {
	sc := &scope{reader: c.reader, dir: c.dir, params: params}
	c.spend(Words, len(c.assigns))
	for _, assign := range c.assigns {
		name, value, _ := strings.Cut(assign, "=")
		sc.set(name, value)
		sc.export(name)
	}
	return sc
}

// These write no file, and the first print nothing.
const (
	quietPrograms = ": true false test [ sleep wait exit return break continue shopt umask ulimit hash disown kill pkill killall " +
		"chmod chown chgrp sync clear let getopts export"
	lookingPrograms = "tree stat file du df date cal whoami id uname hostname printenv type whereis ps pgrep top lsof free uptime " +
		"realpath readlink tr seq expr bc yes jobs dirs history man help tput tty nproc locale groups who w " +
		"ping dig nslookup host netstat ss pbcopy pbpaste"
)
