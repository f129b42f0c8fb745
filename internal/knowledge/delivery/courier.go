// Package delivery brings an agent the approved knowledge that applies to its work, once, in few words.
//
// A library holds all that may be sent, in indexes derived from the ledgers and the findings.
// An event becomes an occasion; a plan says what is due on it, given the context's
// receipts; a letter is as much of the plan as fits in one reply.
package delivery

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// MainContext stands in place of a subagent's id for the main conversation.
const MainContext = "main"

// deadline leaves time to index thousands of items on a slow disk. If that were cut short, every event would start it again.
const deadline = 55 * time.Second

// Courier is the hook that delivers.
func Courier() hookio.Hook {
	return hookio.Hook{
		Name:               "knowledge-courier",
		SessionStart:       serving(onSessionStart),
		UserPromptSubmit:   serving(onPrompt),
		SubagentStart:      serving(onSubagentStart),
		PostToolUse:        serving(onToolUse),
		PostToolUseFailure: serving(onToolUse),
		PreToolUse:         keepBrief,
		Deadline:           deadline,
	}
}

// A visit is one event, with the checkout in which its agent works.
type visit struct {
	hookio.Call
	reader project.Project
}

func onSessionStart(v visit) (occasion, bool) {
	// A resumed conversation still holds what it was sent. After any other start it holds nothing.
	return occasion{opening: standingLines, turn: true, afresh: v.Start != host.Resumed}, true
}

func onPrompt(v visit) (occasion, bool) {
	switch prompt := strings.TrimSpace(v.Prompt); {
	case isDecision(prompt):
		return occasion{}, false
	case strings.HasPrefix(prompt, "<task-notification>"):
		return occasion{}, true // a subagent's report asks for nothing
	default:
		return v.asking(prompt), true
	}
}

// isDecision reports whether a prompt is one of the clerk's commands. Those never reach the model, nor would a delivery beside one.
func isDecision(prompt string) bool {
	command, _, _ := strings.Cut(prompt, " ")
	switch strings.Replace(command, "/ringi:", "/", 1) {
	case "/approve", "/reject", "/retire", "/revert", "/allow-once":
		return true
	}
	return false
}

func onSubagentStart(v visit) (occasion, bool) { return v.asking(takeBrief(v.Call)), v.AgentID != "" }

func onToolUse(v visit) (occasion, bool) { return occasion{touched: v.touchedPlaces()}, true }

func serving(read func(visit) (occasion, bool)) hookio.Handler {
	return func(call hookio.Call) (host.Reply, error) {
		reader, err := readerOf(call)
		if err != nil {
			return host.Reply{}, err
		}
		lib := openLibrary(call.Home, reader)
		defer lib.close()
		if lib.stamp() == "" && call.Name != host.SessionStart {
			return host.Reply{}, nil
		}
		v := visit{call, reader}
		on, deliverable := read(v)
		if !deliverable || lib.stamp() == "" {
			return host.Reply{Context: strings.TrimSpace(on.opening)}, nil
		}
		context, err := v.deliver(lib, on)
		return host.Reply{Context: context}, errors.Join(lib.problem(), err)
	}
}

// readerOf is the session's project, as checked out where the agent now works, which may be another worktree.
func readerOf(call hookio.Call) (project.Project, error) {
	p, err := call.Project()
	if err != nil || !p.InGit() || call.Cwd == "" || call.Cwd == p.Root {
		return p, err
	}
	if here, ok := project.Holding(call.Home, project.Resolve(call.Cwd)); ok && here.CommonDir == p.CommonDir {
		here.Key = p.Key
		return here, nil
	}
	return p, nil
}

// deliver holds the context's lock from reading its receipts to adding to them, since tools run side by side.
func (v visit) deliver(lib library, on occasion) (string, error) {
	context, composed := "", false
	compose := func(earlier []receipt) []receipt {
		reply := v.compose(lib, parseReceipts(earlier), on)
		context, composed = reply.text, true
		now := v.Home.Now().Unix()
		for i := range reply.receipts {
			reply.receipts[i].Unix = now
		}
		return reply.receipts
	}
	var err error
	if log := receiptsFile.For(cmp.Or(v.AgentID, MainContext)); on.afresh {
		err = log.Restart(v.Session(), func() []receipt { return compose(nil) })
	} else {
		err = log.Append(v.Session(), compose)
	}
	if err == nil || composed && on.turn {
		return context, err
	}
	// With no memory, every tool call would bring the same again. A start or a prompt is worth that price.
	if on.turn {
		return v.compose(lib, receipts{}, on).text, err
	}
	return "", err
}

type composition struct {
	text     string
	receipts []receipt
}

func (v visit) compose(lib library, told receipts, on occasion) composition {
	var start []receipt
	if told.start.Outcome == "" {
		start = []receipt{{Outcome: began, Card: card{Name: Name{ID: v.AgentType}, Version: string(v.reader.Key)}, Detail: v.reader.Root}}
	} else {
		on.opening = ""
	}
	return consult(lib, func() composition {
		text, added := newPlan(lib, told, on).write(on.opening)
		return composition{text, append(start, added...)}
	})
}
