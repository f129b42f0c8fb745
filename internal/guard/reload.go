package guard

import (
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/guard/tamper"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// heldBackFile keeps a notice for the user until an event comes whose notices the host shows. It shows none for ConfigChange.
var heldBackFile = session.NewFile[string]("held-back")

// Reload answers ConfigChange: it holds back settings that would silence or redirect the running hooks.
func (Guard) Reload(call hookio.Call) (host.Reply, error) {
	if call.SettingsFile == "" {
		return host.Reply{}, nil
	}
	key := tamper.OnReload(call.Client(), call.Session(), call.Home, call.StartDir(), call.SettingsFile)
	if key == "" {
		return host.Reply{}, nil
	}
	said := call.Home.Language().Sprintf("ringi: %s now sets %s, which would silence or redirect ringi. The change is held back until Claude Code next starts. If you did not make it, undo it before then.",
		text.VisibleLine(call.SettingsFile), text.VisibleLine(key))
	return host.Reply{Block: said, Notice: said}, heldBackFile.Write(call.Session(), said)
}

// Tell answers UserPromptSubmit and Stop: it tells the user of a change that was held back.
func (Guard) Tell(call hookio.Call) (host.Reply, error) {
	return host.Reply{Notice: heldBack(call)}, nil
}

// heldBack takes the notice that waits, if there is one. Of two hooks at once, one gets it.
func heldBack(call hookio.Call) string {
	if call.AgentID != "" {
		return ""
	}
	said, _ := heldBackFile.Take(call.Session())
	return said
}
