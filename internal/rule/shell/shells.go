package shell

import (
	"slices"
	"strings"
)

func (c call) shell() content {
	args := c.args()
	for i, arg := range args {
		if listed("+e +x +u +o +O", arg) {
			args[i] = "-" + arg[1:]
		}
	}
	o := grammar{valued: "-o -O --rcfile --init-file", closed: true, ordered: true}.parse(args)
	operands := c.expandGlobs(c.words[len(c.words)-len(o.operands):])
	switch {
	case o.has("-n --version --help"):
		return unknownText()
	case o.has("-c") && len(operands) > 0:
		params := operands[1:]
		if len(params) == 0 {
			params = []string{c.program()}
		}
		return c.newShell(params).bash(o.first(), c.stdin)
	case o.has("-s") || len(operands) == 0 || operands[0] == "-":
		return c.shellOn(c.newShell(append([]string{c.program()}, operands...)), c.stdin)
	}
	c.with(plainWords(operands...)).record(false) // a rule may name the script
	return c.shellOn(c.newShell(operands), c.read(operands[0], c.stdin))
}

// foreignScripts reads each operand as bash, as far as that goes: plain commands are the same in any shell.
func (c call) foreignScripts() content {
	err := c.err
	for _, script := range (grammar{valued: "-n --names", closed: true}).parse(c.args()).words() {
		c.newShell(nil).bash(script, unknownText())
	}
	c.err = err
	return c.unforeseen()
}

func (c call) sourceFile() content {
	if len(c.words) < 2 {
		return content{}
	}
	return c.shellOn(c.scope, c.read(c.words[1].text, c.stdin))
}

// shellOn reads a script if the command line spells it out. One on disk is left to the audit.
func (c call) shellOn(sc *scope, script content) content {
	source := script.typed()
	if source == Unknown {
		return c.unforeseen()
	}
	return sc.bash(source, unknownText())
}

// scriptFile reads a program that the line wrote itself, if it is a shell script.
func (c call) scriptFile(sc *scope, name string) {
	named := c.abs(name)
	if named == "" || len(c.disk.changed) == 0 {
		return
	}
	script := c.disk.at(c.disk.resolve(named)).text
	first, _, _ := strings.Cut(script.typed(), "\n")
	if !strings.HasPrefix(first, "#!") || strings.HasSuffix(first, "sh") || strings.Contains(first, "sh -") {
		c.shellOn(sc, script)
	}
}

// tmux reads the command that a new pane runs, or that is typed into one.
func (c call) tmux() content {
	own := grammar{valued: "-L -S -f", closed: true, ordered: true}.parse(c.args())
	if listed("new new-session new-window neww split-window splitw send-keys send", own.first()) {
		words := grammar{valued: "-s -t -n -c -x -y -e -l", closed: true, ordered: true}.parse(own.words()[1:]).words()
		words = slices.DeleteFunc(words, func(key string) bool { return key == "Enter" || key == "C-m" })
		pane, err := c.newShell(nil), c.err
		pane.dir = ""
		pane.bash(strings.Join(words, " "), unknownText())
		c.err = err // the keys may be meant for another program
	}
	return c.unforeseen()
}
