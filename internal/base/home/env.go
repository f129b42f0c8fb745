package home

import (
	"runtime"
	"slices"
	"strings"
)

// Env is a process's environment, as NAME=value strings. The last of two equal names wins.
type Env []string

// Get is the value of a variable, or "".
func (e Env) Get(name string) string {
	for _, entry := range slices.Backward(e) {
		if len(entry) <= len(name) || entry[len(name)] != '=' {
			continue
		}
		if key := entry[:len(name)]; key == name || runtime.GOOS == "windows" && strings.EqualFold(key, name) {
			return entry[len(name)+1:]
		}
	}
	return ""
}

// With is a copy of e with one variable set.
func (e Env) With(name, value string) Env { return append(slices.Clip(e), name+"="+value) }

// InsideAgent reports whether Claude Code, or another coding agent, started this process.
func (e Env) InsideAgent() bool { return e.Get("CLAUDECODE") != "" || e.Get("AI_AGENT") != "" }

// Attended reports whether Claude Code says that a person is at this session. Decisions need it.
func (e Env) Attended() bool { return e.Get("CLAUDE_CODE_SESSION_ATTENDED") == "1" }

// Headless reports whether Claude Code says that nobody is at this session.
// A host that says nothing is neither attended nor headless.
func (e Env) Headless() bool { return e.Get("CLAUDE_CODE_SESSION_ATTENDED") == "0" }

// first is the value of the first of the variables that is set.
func (e Env) first(names ...string) string {
	for _, name := range names {
		if value := e.Get(name); value != "" {
			return value
		}
	}
	return ""
}
