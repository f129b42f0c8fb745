package clients

import (
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host"
)

// refuseProjectVariables gives up the home if the project has set a variable on which approvals depend. With another
// home it would switch the rules off, or bring approvals of its own. The real value is hidden, so none can be used.
func refuseProjectVariables(h home.Home, err error) (home.Home, error) {
	client := Running(h.Env)
	setter, sets := client.(host.VariableSetter)
	if !sets || !h.InsideAgent() && client.Session(h.Env).ProjectDir == "" { // a person's terminal has no such settings
		return h, err
	}
	file, variable := setter.ProjectVariable(h, StartDir(h.Env, ""))
	if variable == "" {
		return h, err
	}
	h.Dir = ""
	return h, lang.Errorf("%s sets %s, which a project may not do: it could switch your rules off, or approve its own", text.VisibleLine(file), text.VisibleLine(variable)).
		WithHint("remove it there, and start %s again. If you need it, set it in your shell", client.Name())
}
