package shell

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/rule/shell/argv"
	"ringi/internal/rule/shell/bash"
	"ringi/internal/rule/shell/powershell"
	"ringi/internal/rule/shell/programs"
	"ringi/internal/rule/shell/sim"
)

// Indirect lists what some commands have a container, another machine or a launcher run. A script leaves those out,
// since their files may not be this machine's, and a rule may ask for just that way to run them. The error is a [*LimitError].
func Indirect(commands []Command, h home.Home) ([]Command, error) {
	launches := func(c Command) bool { return len(argv.Launched(c.Key(), c.Args).Words) > 0 }
	first := slices.IndexFunc(commands, launches)
	if first < 0 {
		return nil, nil
	}
	config := sim.Config{Home: h, Bash: &bash.Interpreter{}, PowerShell: &powershell.Interpreter{}}
	script, err := sim.Simulate(config, "", func(sh *sim.Shell) {
		for _, c := range commands[first:] {
			launch(sh, c)
		}
		for next := 0; next != len(sh.Script.Commands); next++ { // the list grows
			launch(sh, sh.Script.Commands[next])
		}
	})
	if _, tooLarge := errors.AsType[*LimitError](err); !tooLarge {
		err = nil // the other machine may have another shell
	}
	return script.Commands, err
}

func launch(sh *sim.Shell, c Command) {
	l := argv.Launched(c.Key(), c.Args)
	if len(l.Words) == 0 {
		return
	}
	sh.Spend(sim.Words, len(l.Words))
	child := sh.ChildProcess(nil, nil)
	child.Switches = c.Switches
	if l.Here {
		child.Dir = c.Dir
	}
	if l.Joined {
		source := strings.Join(l.Words, " ")
		sh.Spend(sim.Size, len(source))
		child.RunBash(source, c.Input)
		return
	}
	programs.Command{Shell: child, Words: sim.PlainWords(l.Words...), Stdin: c.Input}.Run()
}
