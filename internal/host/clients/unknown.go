package clients

import (
	"cmp"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/hookjson"
)

// unknown is a client that ringi has no adapter for. Most imitate Claude Code, so it is read and answered in the same way.
type unknown struct{ claude.Client }

// IsUnknown reports whether [Sender] did not recognise a client.
func IsUnknown(client host.Client) bool { return client == unknown{} }

func (unknown) Name() string { return "" }

// Session leaves out that a person is there, so that no decision is taken from the conversation.
func (u unknown) Session(env home.Env) host.Session {
	return host.Session{ProjectDir: u.Client.Session(env).ProjectDir}
}

// Capabilities leaves out asking: a client that does not know the answer would run the call.
func (unknown) Capabilities(home.Env, host.Event) host.Capabilities {
	return host.Capabilities{BlockStop: true, ContextBeforeTool: true}
}

func (u unknown) DecodeEvent(raw host.Input) host.Event {
	e := u.Client.DecodeEvent(raw)
	e.SessionID = cmp.Or(e.SessionID, session.ID(raw.Text("conversation_id")), session.ID(raw.Text("sessionId")))
	e.Cwd = cmp.Or(e.Cwd, raw.Get("workspace_roots").Get("0").Str)
	e.Tool.Result.Succeeded = false
	return e
}

// EncodeReply repeats the reply's texts under Cursor's keys, where the event is Cursor's.
func (u unknown) EncodeReply(e host.Event, r host.Reply) (string, error) {
	if e.Raw.Get("cursor_version").Exists() {
		return hookjson.Object("user_message", r.Notice, "additional_context", r.Context, "systemMessage", r.Notice)
	}
	return u.Client.EncodeReply(e, r)
}
