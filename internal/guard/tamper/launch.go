package tamper

import (
	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule/shell"
)

// checkLaunch judges the arguments, the input and the variables of a command that starts another client.
func checkLaunch(c shell.Command, program string, args []string) lang.Message {
	if program == shell.Unknown {
		program = ""
	}
	invocation := host.Invocation{Program: program, Args: args, Assigns: c.Assigns, ReadFile: func(path string) string {
		content, _ := toolcall.OnDisk(absolute(c, path))() // the client cannot read it either
		return content
	}}
	for _, client := range clients.All() {
		launch, starts := client.ReadLaunch(invocation)
		if !starts || asksForHelp(args) {
			continue
		}
		if launch.RemovesPlugin {
			return lang.Msg("it disables or removes the ringi plugin")
		}
		for _, prompt := range c.Texts() {
			if decision := decisionIn(prompt); decision != "" {
				return lang.Msg("it has another %s run %s, which only a person may do", client.Name(), decision)
			}
		}
		if key := launch.Switches.Weakens(nil); key != "" {
			return lang.Msg("it starts another %s with %s set, which would silence or redirect ringi", client.Name(), key)
		}
	}
	return lang.Message{}
}
