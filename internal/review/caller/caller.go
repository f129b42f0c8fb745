// Package caller tells the MCP server who is calling.
//
// A tool call reaches the server with nothing but its id, and the session that
// the server's environment names is stale after /clear. A hook sees the same
// call a moment earlier with its session, agent and folder, and leaves a note.
package caller

import (
	"cmp"
	"os"
	"path/filepath"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
)

// noteLife outlasts any permission dialog. Only a call that was refused leaves its note behind.
const noteLife = 7 * 24 * time.Hour

// Caller is the origin of one tool call. It attributes, and never authorises.
type Caller struct {
	Session    session.ID
	Agent      string // the type of a subagent; "" for the main conversation
	Transcript string
	Cwd        string
	Headless   bool
}

// Actor is the caller as the author of what it writes through a channel.
func (c Caller) Actor(channel approval.Channel) approval.Actor {
	return approval.Actor{Type: approval.Agent, Name: cmp.Or(c.Agent, "claude"), Channel: channel, Session: c.Session}
}

// Note answers PreToolUse: for a call to one of ringi's tools, it leaves word of the caller.
func Note(call hookio.Call) error {
	if !call.Tool.IsOwn() || call.Tool.ID == "" {
		return nil
	}
	return noteFile(call.Tool.ID).Write(session.Calls(call.Home), Caller{
		Session: call.SessionID, Agent: call.AgentType, Transcript: call.TranscriptPath,
		Cwd: call.Cwd, Headless: call.ClientSession().Headless,
	})
}

// Of takes the note of one call. Without one, it is what the environment says.
func Of(h home.Home, toolUseID string) Caller {
	if toolUseID == "" {
		return OfProcess(h)
	}
	calls := session.Calls(h)
	defer sweep(calls.Dir)
	if noted, ok := noteFile(toolUseID).Take(calls); ok {
		return noted
	}
	return OfProcess(h)
}

// OfProcess is the caller as the environment names it, which is right for a command in an agent's shell.
func OfProcess(h home.Home) Caller {
	s := clients.Session(h.Env)
	return Caller{Session: s.ID, Headless: s.Headless || s.Scripted}
}

func noteFile(toolUseID string) session.File[Caller] {
	return session.NewFile[Caller]("caller").For(text.Digest(toolUseID))
}

// sweep compares with the folder's own time, since the home's clock need not be the disk's.
func sweep(dir string) {
	folder, err := os.Stat(dir)
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir) // the next call tries again
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) != ".lock" && folder.ModTime().Sub(info.ModTime()) > noteLife {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
