// Package hookio runs a hook: it reads one event, calls the handler for it, writes at most one reply, and exits 0.
package hookio

import (
	"cmp"
	"fmt"
	"hash/crc32"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/host"
	"ringi/internal/host/clients"
)

// defaultDeadline is well inside the timeouts of hooks.json, because the client does not report a hook that timed out.
const defaultDeadline = 8 * time.Second

// A Handler answers one event. If it returns both a reply and an error, the reply is sent and the user is told of the error.
type Handler func(Invocation) (host.Reply, error)

// A Hook names the events that a program answers, and how it answers when it fails.
type Hook struct {
	Name string
	Role string // tells apart two hooks of one program

	SessionStart, UserPromptSubmit, UserPromptExpansion, SubagentStart Handler
	PreToolUse, PermissionRequest, PostToolUse, PostToolUseFailure     Handler
	ConfigChange, Stop, SessionEnd                                     Handler

	// UnknownClient adds to the reply to every event of a client that ringi does not know.
	UnknownClient Handler

	// OnFailure answers after an error, a panic or the deadline. If it is
	// nil or says nothing, the work goes on and the user is told once.
	OnFailure func(Invocation, error) host.Reply
	Deadline  time.Duration
	// StopDeadline, if set, replaces Deadline at the end of a turn, where no call is waiting.
	StopDeadline time.Duration

	// Client is the client that sends the events. If it is nil, each event's sender is looked up.
	Client host.Client
}

// Main answers the event on stdin, and exits 0: clients read other codes as a verdict.
func Main(hook Hook) {
	reserveStack()
	hook.Serve(os.Stdin, os.Environ(), func(out string) {
		if out != "" {
			_, _ = io.WriteString(os.Stdout, out) // there is nowhere to report this error
		}
		os.Exit(0)
	})
}

// reserveStack grows the stack in one step while it is nearly empty. Growing it later would copy it several times.
//
//go:noinline
func reserveStack() {
	var room [40 << 10]byte
	runtime.KeepAlive(&room)
}

// Serve reads one event and calls answer once: with the reply, or at the deadline. The work stays on
// the caller's goroutine, since handing it to another costs more than most calls do.
func (h Hook) Serve(stdin io.Reader, env home.Env, answer func(string)) {
	located, homeErr := clients.LocateHome(env)
	var first sync.Once
	var parsed atomic.Pointer[Invocation]
	parsed.Store(&Invocation{Home: located})
	late := time.AfterFunc(h.deadline(*parsed.Load()), func() {
		overdue := lang.Errorf("it did not finish within %s", h.deadline(*parsed.Load()))
		first.Do(func() { answer(h.finish(*parsed.Load(), host.Reply{}, overdue)) })
	})
	reply, err := recovering(func() (host.Reply, error) {
		raw, err := readEvent(stdin)
		call, homeErr := h.decode(located, homeErr, host.InputOf(raw), err == nil)
		parsed.Store(&call)
		if call.Name == host.Stop {
			late.Reset(h.deadline(call))
		}
		handler := h.handler(call.Name)
		if h.UnknownClient != nil && clients.IsUnknown(call.client) {
			handler = followedBy(handler, h.UnknownClient)
		}
		if err != nil || handler == nil {
			return host.Reply{}, err
		}
		if homeErr != nil {
			return host.Reply{}, homeErr
		}
		return handler(call)
	})
	first.Do(func() { answer(h.finish(*parsed.Load(), reply, err)) })
	late.Stop()
}

// decode finds the client that sent an event, and has it read the event. The home
// was located for the client that the variables suggest, so for any other it is located again.
func (h Hook) decode(located home.Home, homeErr error, raw host.Input, whole bool) (Invocation, error) {
	if h.Client != nil {
		return Invocation{Event: h.Client.DecodeEvent(raw), Home: located, client: h.Client}, homeErr
	}
	client := clients.Sender(located.Env, raw, whole)
	call := Invocation{Event: client.DecodeEvent(raw), Home: located, client: client}
	if clients.IsUnknown(client) || client == clients.Default() && client == clients.Running(located.Env) {
		return call, homeErr
	}
	startDir, _ := os.Getwd() // every client starts its hooks there, whatever the folder of the call
	call.Home, homeErr = clients.LocateHome(clients.Within(located.Env, client.Name(), startDir))
	if call.TranscriptPath == "" {
		call.TranscriptPath, _ = client.FindTranscript(call.Home, call.SessionID) // not every event names it
	}
	if homeErr == nil && call.Can().HidesSubagents {
		call.AgentID = runningSubagent(call)
	}
	return call, homeErr
}

func (h Hook) deadline(call Invocation) time.Duration {
	if call.Name == host.Stop && h.StopDeadline != 0 {
		return call.Home.TimeLimit(h.StopDeadline)
	}
	return call.Home.TimeLimit(cmp.Or(h.Deadline, defaultDeadline))
}

func (h Hook) handler(event host.EventName) Handler {
	for _, route := range [...]struct {
		event   host.EventName
		handler Handler
	}{
		{host.SessionStart, h.SessionStart}, {host.UserPromptSubmit, h.UserPromptSubmit}, {host.UserPromptExpansion, h.UserPromptExpansion},
		{host.SubagentStart, h.SubagentStart}, {host.PreToolUse, h.PreToolUse}, {host.PermissionRequest, h.PermissionRequest},
		{host.PostToolUse, h.PostToolUse}, {host.PostToolUseFailure, h.PostToolUseFailure},
		{host.ConfigChange, h.ConfigChange}, {host.Stop, h.Stop}, {host.SessionEnd, h.SessionEnd},
	} {
		if route.event == event {
			return route.handler
		}
	}
	return nil
}

// finish turns the outcome of a handler into the text to print.
func (h Hook) finish(call Invocation, reply host.Reply, failure error) string {
	if failure != nil {
		if out := h.answerFailure(call, failure); out != "" {
			return out
		}
		reply.Notice = joinLines(reply.Notice, h.tellOnce(call, failure))
	}
	out, err := h.encode(call, reply)
	if err != nil && failure == nil {
		return h.finish(call, host.Reply{}, err)
	}
	return out
}

// answerFailure is the encoded reply of OnFailure, or "".
func (h Hook) answerFailure(call Invocation, failure error) string {
	if h.OnFailure == nil {
		return ""
	}
	reply, _ := recovering(func() (host.Reply, error) { return h.OnFailure(call, failure), nil })
	// A truncated event may have no name, and a decision counts only as a reply to this one.
	call.Name = cmp.Or(call.Name, host.PreToolUse)
	out, _ := h.encode(call, reply) // the caller reports the first failure
	return out
}

func (h Hook) encode(call Invocation, reply host.Reply) (string, error) {
	out, err := call.Client().EncodeReply(call.Event, h.adapt(call, reply))
	if err != nil {
		return "", err
	}
	return out, nil
}

// tellOnce words a failure for the user, or is "" if this session has been told of it already.
func (h Hook) tellOnce(call Invocation, failure error) string {
	if !call.Session().FirstTime(fmt.Sprintf("%s-%08x", h.Name, crc32.ChecksumIEEE([]byte(failure.Error())))) {
		return ""
	}
	return call.Home.Language().Sprintf("ringi (%s): %s\nYour work goes on. For a check-up, run: %s doctor",
		h.Name, failure, call.Home.Command())
}

// recovering turns a panic of the work into an error.
func recovering(work func() (host.Reply, error)) (reply host.Reply, err error) {
	debug.SetPanicOnFault(true) // another process may truncate a file that is mapped into memory
	defer func() {
		if cause := recover(); cause != nil {
			err = lang.Errorf("internal error: %v", cause)
		}
	}()
	return work()
}
