// Package caller tells the MCP server who is calling.
//
// A tool call reaches the server with only its id, and the session id in the server's environment
// is out of date after /clear. A hook sees the same call a moment earlier, with its session, agent
// and folder. It saves those in a note, which the server then reads.
package caller

import (
	"cmp"
	"os"
	"path/filepath"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
)

// noteMaxAge is longer than any permission dialog stays open. Only a refused call leaves its note behind.
const noteMaxAge = 7 * 24 * time.Hour

// Caller is the origin of one tool call. It is used to name an author, never to grant anything.
type Caller struct {
	Session    session.ID
	Agent      string // the type of a subagent; "" for the main conversation
	Transcript string
	Cwd        string
	Headless   bool

	// Client names a client other than the default, and StartDir is where its session started. Neither reaches the server otherwise.
	Client, StartDir string
}

// In returns the home as the caller's hooks see it.
func (c Caller) In(h home.Home) home.Home {
	if c.Client != "" {
		h.Env = clients.Within(h.Env, c.Client, c.StartDir)
	}
	return h
}

func (c Caller) from(client host.Client, startDir string) Caller {
	if client != clients.Default() {
		c.Client, c.StartDir = client.Name(), startDir
	}
	return c
}

// Actor returns the caller as the author of what it writes through a channel.
func (c Caller) Actor(channel approval.Channel) approval.Actor {
	client, _, _ := strings.Cut(strings.ToLower(cmp.Or(c.Client, clients.Default().Name())), " ")
	return approval.Actor{Type: approval.Agent, Name: cmp.Or(c.Agent, client), Channel: channel, Session: c.Session}
}

// Note handles PreToolUse. For a call to one of ringi's tools, it saves who the caller is.
func Note(call hookio.Invocation) error {
	if !call.Tool.IsOwn() || call.Tool.ID == "" {
		return nil
	}
	return noteFile(call.Tool.ID).Write(session.Calls(call.Home), Caller{
		Session: call.SessionID, Agent: call.AgentType, Transcript: call.TranscriptPath,
		Cwd: call.Cwd, Headless: call.ClientSession().Headless,
	}.from(call.Client(), call.StartDir()))
}

// Of reads and deletes the note of one call. If there is none, it falls back on [OfProcess].
func Of(h home.Home, toolUseID string) Caller {
	if toolUseID == "" {
		return OfProcess(h)
	}
	calls := session.Calls(h)
	defer deleteOldNotes(calls.Dir)
	if noted, ok := noteFile(toolUseID).Take(calls); ok {
		return noted
	}
	return OfProcess(h)
}

// OfProcess returns the caller that the environment names, which is correct for a command in an agent's shell.
func OfProcess(h home.Home) Caller {
	s := clients.Session(h.Env)
	return Caller{Session: s.ID, Headless: s.Headless || s.Scripted}.from(clients.Running(h.Env), s.ProjectDir)
}

func noteFile(toolUseID string) session.File[Caller] {
	return session.NewFile[Caller]("caller").For(text.Digest(toolUseID))
}

// deleteOldNotes measures age against the folder's own time, since the home's clock may differ from the disk's.
func deleteOldNotes(dir string) {
	folder, err := os.Stat(dir)
	if err != nil {
		return
	}
	entries, _ := os.ReadDir(dir) // the next call tries again
	for _, entry := range entries {
		if info, err := entry.Info(); err == nil && filepath.Ext(entry.Name()) != ".lock" && folder.ModTime().Sub(info.ModTime()) > noteMaxAge {
			_ = os.Remove(filepath.Join(dir, entry.Name()))
		}
	}
}
