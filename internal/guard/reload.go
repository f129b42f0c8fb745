package guard

import (
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/guard/tamper"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// heldBackFile keeps a notice for the user until a later event, since the host shows no notice for ConfigChange.
var heldBackFile = session.NewFile[string]("held-back")

// Reload answers ConfigChange: it holds back settings that would silence or redirect the running hooks.
func (Guard) Reload(call hookio.Invocation) (host.Reply, error) {
	if call.SettingsFile == "" {
		return host.Reply{}, nil
	}
	key := tamper.OnReload(call.Client(), call.Session(), call.Home, call.StartDir(), call.SettingsFile)
	if key == "" {
		return host.Reply{}, nil
	}
	notice := call.Home.Language().Sprintf("ringi: %s now sets %s, which would silence or redirect ringi. The change is held back until Claude Code next starts. If you did not make it, undo it before then.",
		text.VisibleLine(call.SettingsFile), text.VisibleLine(key))
	return host.Reply{Block: notice, Notice: notice}, heldBackFile.Write(call.Session(), notice)
}

// Tell answers UserPromptSubmit and Stop: it tells the user of a change that was held back,
// and the model of a refused call that the user has since allowed in a terminal.
func (Guard) Tell(call hookio.Invocation) (host.Reply, error) {
	reply := host.Reply{Notice: heldBack(call)}
	if call.Name == host.UserPromptSubmit {
		reply.Context = objection.TakeRetryNotice(call.Home, call.SessionID)
	}
	return reply, nil
}

// heldBack removes and returns the waiting notice, if any. If two hooks run at once, only one gets it.
func heldBack(call hookio.Invocation) string {
	if call.AgentID != "" {
		return ""
	}
	notice, _ := heldBackFile.Take(call.Session())
	return notice
}
