// Package hookio speaks Claude Code's hook protocol: one event in, at most one reply out, and exit 0.
package hookio

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
)

// defaultDeadline is well inside the timeouts of hooks.json, since the host says nothing of a hook that it timed out.
const defaultDeadline = 8 * time.Second

// A Call is an event, with the world in which it happened.
type Call struct {
	Event
	Home home.Home
}

// Project is the project of the session, wherever the agent has moved since it started.
func (c Call) Project() (project.Project, error) {
	return project.Find(c.Home, cmp.Or(c.Home.Env.Get("CLAUDE_PROJECT_DIR"), c.Cwd, "."))
}

// Session is the folder of this conversation's disposable files.
func (c Call) Session() home.Session { return c.Home.Session(c.SessionID) }

// A Handler answers one event. A reply that comes with an error is still sent, beside word of the error.
type Handler func(Call) (Reply, error)

// A Hook names the events that a binary answers, and what a failure turns into.
type Hook struct {
	Name string

	SessionStart, UserPromptSubmit, UserPromptExpansion, SubagentStart Handler
	PreToolUse, PermissionRequest, PostToolUse, PostToolUseFailure     Handler
	ConfigChange, Stop, SessionEnd                                     Handler

	// OnFailure answers after an error, a panic or the deadline. If it is
	// nil or says nothing, the work goes on and the user is told once.
	OnFailure func(Call, error) Reply
	Deadline  time.Duration
}

// Main answers the event on stdin, and exits 0: the host reads other codes as a verdict.
func Main(hook Hook) {
	reserveStack()
	hook.serve(os.Stdin, os.Environ(), func(out string) {
		if out != "" {
			_, _ = io.WriteString(os.Stdout, out) // nobody is left to tell
		}
		os.Exit(0)
	})
}

// reserveStack grows the stack once, while there is nothing on it to move.
//
//go:noinline
func reserveStack() {
	var room [40 << 10]byte
	runtime.KeepAlive(&room)
}

// Run answers one event. It returns by the deadline, even if the work does not.
func (h Hook) Run(stdin io.Reader, env home.Env) string {
	answered := make(chan string, 1)
	go h.serve(stdin, env, func(out string) { answered <- out })
	return <-answered
}

// serve calls answer once: with the reply, or at the deadline. The work stays on
// the caller's goroutine, since handing it to another costs more than most calls do.
func (h Hook) serve(stdin io.Reader, env home.Env, answer func(string)) {
	place, placeErr := home.Locate(env)
	var first sync.Once
	var parsed atomic.Pointer[Call]
	parsed.Store(&Call{Home: place})
	deadline := cmp.Or(h.Deadline, defaultDeadline)
	late := time.AfterFunc(deadline, func() {
		overdue := lang.Errorf("it did not finish within %s", deadline)
		first.Do(func() { answer(h.finish(*parsed.Load(), Reply{}, overdue)) })
	})
	reply, err := recovering(func() (Reply, error) {
		event, err := readEvent(stdin)
		call := Call{event, place}
		parsed.Store(&call)
		handler := h.handler(call.Name)
		if err != nil || handler == nil {
			return Reply{}, err
		}
		if placeErr != nil {
			return Reply{}, placeErr
		}
		return handler(call)
	})
	first.Do(func() { answer(h.finish(*parsed.Load(), reply, err)) })
	late.Stop()
}

func (h Hook) handler(event EventName) Handler {
	for _, route := range [...]struct {
		event   EventName
		handler Handler
	}{
		{SessionStart, h.SessionStart}, {UserPromptSubmit, h.UserPromptSubmit}, {UserPromptExpansion, h.UserPromptExpansion},
		{SubagentStart, h.SubagentStart}, {PreToolUse, h.PreToolUse}, {PermissionRequest, h.PermissionRequest},
		{PostToolUse, h.PostToolUse}, {PostToolUseFailure, h.PostToolUseFailure},
		{ConfigChange, h.ConfigChange}, {Stop, h.Stop}, {SessionEnd, h.SessionEnd},
	} {
		if route.event == event {
			return route.handler
		}
	}
	return nil
}

func (h Hook) finish(call Call, reply Reply, failure error) string {
	if failure != nil {
		if h.OnFailure != nil {
			fallback, _ := recovering(func() (Reply, error) { return h.OnFailure(call, failure), nil })
			// A cut-off event may have no name, and a decision counts only under this one.
			if out, err := fallback.Encode(cmp.Or(call.Name, PreToolUse)); err == nil && out != "" {
				return out
			}
		}
		reply.Notice = strings.TrimSpace(reply.Notice + "\n" + h.tellOnce(call, failure))
	}
	out, err := reply.Encode(call.Name)
	if err != nil {
		return ""
	}
	return out
}

func (h Hook) tellOnce(call Call, failure error) string {
	if !call.Session().FirstTime(fmt.Sprintf("%s-%08x", h.Name, crc32.ChecksumIEEE([]byte(failure.Error())))) {
		return ""
	}
	return call.Home.Language().Sprintf("ringi (%s): %s\nYour work goes on. For a check-up, run: %s doctor",
		h.Name, failure, call.Home.Command())
}

func recovering(work func() (Reply, error)) (reply Reply, err error) {
	debug.SetPanicOnFault(true) // a mapped file may be cut short meanwhile
	defer func() {
		if cause := recover(); cause != nil {
			err = lang.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}
