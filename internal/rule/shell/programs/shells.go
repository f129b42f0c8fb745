package programs

import (
	"encoding/base64"
	"slices"
	"strings"

	"ringi/internal/base/text"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/scan"
	"ringi/internal/rule/shell/sim"
)

func (c Command) posixShell() sim.Content {
	args := c.args()
	for i, arg := range args {
		if scan.InList("+e +x +u +o +O", arg) {
			args[i] = "-" + arg[1:]
		}
	}
	o := argv.Grammar{Valued: "-o -O --rcfile --init-file", Complete: true, Ordered: true}.Parse(args)
	operands := c.ExpandGlobs(c.Words[len(c.Words)-len(o.Operands):])
	switch {
	case o.Has("-n --version --help"):
		return sim.UnknownText()
	case o.Has("-c") && len(operands) > 0:
		params := operands[1:]
		if len(params) == 0 {
			params = []string{c.program()}
		}
		return c.NewShell(params).RunBash(o.First(), c.Stdin)
	case o.Has("-s") || len(operands) == 0 || operands[0] == "-":
		return c.runScript(c.NewShell(append([]string{c.program()}, operands...)), c.Stdin)
	}
	c.With(sim.PlainWords(operands...)).Record(false) // a rule may name the script
	return c.runScript(c.NewShell(operands), c.Read(operands[0], c.Stdin))
}

// otherShell reads each operand as bash and ignores syntax errors, since simple commands look the same in any
// shell.
func (c Command) otherShell() sim.Content {
	err := c.Err
	for _, script := range (argv.Grammar{Valued: "-n --names", Complete: true}).Parse(c.args()).Words() {
		c.NewShell(nil).RunBash(script, sim.UnknownText())
	}
	c.Err = err
	return c.MarkUnforeseen()
}

func (c Command) sourceFile() sim.Content {
	if len(c.Words) < 2 {
		return sim.Content{}
	}
	return c.runScript(c.Shell, c.Read(c.Words[1].Text, c.Stdin))
}

// runScript reads a script if the command line spells it out. What a script on disk writes is left to the audit.
func (c Command) runScript(sh *sim.Shell, script sim.Content) sim.Content {
	source := script.InlineText()
	if source == scan.Unknown {
		return c.MarkUnforeseen()
	}
	return sh.RunBash(source, sim.UnknownText())
}

// scriptFile reads a program that the line wrote itself, if it is a shell script.
func (c Command) scriptFile(sh *sim.Shell, name string) {
	named := c.Abs(name)
	if named == "" || len(c.Disk.Changed) == 0 {
		return
	}
	script := c.Disk.At(c.Disk.Resolve(named)).Text
	first, _, _ := strings.Cut(script.InlineText(), "\n")
	if !strings.HasPrefix(first, "#!") || strings.HasSuffix(first, "sh") || strings.Contains(first, "sh -") {
		c.runScript(sh, script)
	}
}

// tmux reads the command that a new pane runs, or that is typed into one.
func (c Command) tmux() sim.Content {
	own := argv.Grammar{Valued: "-L -S -f", Complete: true, Ordered: true}.Parse(c.args())
	if scan.InList("new new-session new-window neww split-window splitw send-keys send", own.First()) {
		words := argv.Grammar{Valued: "-s -t -n -c -x -y -e -l", Complete: true, Ordered: true}.Parse(own.Words()[1:]).Words()
		words = slices.DeleteFunc(words, func(key string) bool { return key == "Enter" || key == "C-m" })
		pane, err := c.NewShell(nil), c.Err
		pane.Dir = ""
		pane.RunBash(strings.Join(words, " "), sim.UnknownText())
		c.Err = err // the keys may be meant for another program
	}
	return c.MarkUnforeseen()
}

// pwsh reads what a nested PowerShell is told to run.
func (c Command) pwsh() sim.Content {
	args := c.args()
	for i := 0; i < len(args); i++ {
		flag := strings.ToLower(args[i])
		is := func(name string) bool { return len(flag) > 1 && strings.HasPrefix(name, flag) }
		switch {
		case flag == "-":
		case is("-command"):
			args, i = args[i+1:], -1
			if len(args) > 0 && args[0] != "-" {
				return c.NewShell(nil).RunPowerShell(strings.Join(args, " "), c.Stdin)
			}
		case (is("-encodedcommand") || flag == "-ec") && i+1 < len(args):
			data, err := base64.StdEncoding.DecodeString(args[i+1])
			if err != nil {
				return c.MarkUnforeseen()
			}
			return c.NewShell(nil).RunPowerShell(text.Normalize(text.FromUTF16(append([]byte{0xFF, 0xFE}, data...))), c.Stdin)
		case is("-executionpolicy") || is("-windowstyle") || is("-outputformat") || is("-inputformat") || flag == "-ep":
			i++
		case is("-file") || strings.HasSuffix(flag, ".ps1"):
			return c.MarkUnforeseen()
		case !strings.HasPrefix(flag, "-"):
			return c.NewShell(nil).RunPowerShell(strings.Join(args[i:], " "), c.Stdin)
		}
	}
	return c.NewShell(nil).RunPowerShell(c.Stdin.InlineText(), sim.Content{})
}
