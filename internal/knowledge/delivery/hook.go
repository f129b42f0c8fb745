// Package delivery sends an agent the approved items and the findings that apply to its work, each once.
//
// All that may be sent is kept in indexes, which are derived from the ledgers and the findings. For each event, the hook
// selects what the context has not had yet (plan.go), fits it into one reply (reply.go), and logs what it sent.
//
// Rules are sent wherever they apply. So are facts, while all that apply fit. Beyond that, facts are ranked by the
// request and by what the agent does (ranking.go), and the best are sent within a budget (budget.go).
package delivery

import (
	"cmp"
	"errors"
	"strings"
	"time"

	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/revision"
)

// MainContext is used in place of a subagent's id for the main conversation.
const MainContext = "main"

// deadline leaves time to index thousands of items on a slow disk. If that were cut short, every event would start it again.
const deadline = 55 * time.Second

// Hook is the knowledge-courier program.
func Hook() hookio.Hook {
	return hookio.Hook{
		Name:               "knowledge-courier",
		SessionStart:       handler(onSessionStart),
		UserPromptSubmit:   handler(onPrompt),
		SubagentStart:      handler(onSubagentStart),
		PostToolUse:        handler(onToolUse),
		PostToolUseFailure: handler(onToolUse),
		PreToolUse:         queueTask,
		Deadline:           deadline,
	}
}

// An event is one call of the hook, with the checkout in which its agent works.
type event struct {
	hookio.Invocation
	checkout project.Project
}

func onSessionStart(e event) (trigger, bool) {
	// A resumed conversation still holds what it was sent. After any other start it holds nothing.
	return trigger{intro: sessionIntro, turn: true, reset: e.Start != host.Resumed}, true
}

func onPrompt(e event) (trigger, bool) {
	prompt := strings.TrimSpace(e.Prompt)
	command, _, _ := strings.Cut(prompt, " ")
	if name, ours := strings.CutPrefix(command, "/ringi:"); ours && isDecision(name) {
		return trigger{}, false
	}
	if e.TaskReport {
		return trigger{}, true // a subagent's report asks for nothing
	}
	on := e.triggerOf(prompt)
	// Without the prefix, the command is ringi's unless the user or another plugin has one of that name.
	if name, isCommand := strings.CutPrefix(command, "/"); isCommand && isDecision(name) {
		on.mayBeLost = !e.Client().ProjectFolders().In(e.checkout.Root).HasCommand(name) && !e.Client().UserFolders(e.Home).HasCommand(name)
	}
	return on, true
}

// isDecision reports whether ringi has a decision command of this name. Its prompt never reaches the model, and neither does
// what is delivered with it.
func isDecision(name string) bool {
	switch name {
	case "approve", "reject", "retire", "revert", "allow-once", "bring-over":
		return true
	}
	return false
}

func onSubagentStart(e event) (trigger, bool) {
	return e.triggerOf(takeTask(e.Invocation)), e.AgentID != ""
}

func handler(read func(event) (trigger, bool)) hookio.Handler {
	return func(call hookio.Invocation) (host.Reply, error) {
		checkout, err := checkoutOf(call)
		if err != nil {
			return host.Reply{}, err
		}
		indexes := openIndexes(call.Home, checkout)
		defer indexes.close()
		if indexes.stamp() == "" && call.Name != host.SessionStart {
			return host.Reply{}, nil
		}
		e := event{call, checkout}
		on, deliverable := read(e)
		if !deliverable || indexes.stamp() == "" {
			return host.Reply{Context: strings.TrimSpace(on.intro)}, nil
		}
		on.limit, on.read = call.Can().ContextLimit(), e.readsFile()
		context, err := e.deliver(indexes, on)
		return host.Reply{Context: context}, errors.Join(indexes.problem(), err)
	}
}

// checkoutOf is the session's project, as checked out where the agent now works, which may be another worktree.
func checkoutOf(call hookio.Invocation) (project.Project, error) {
	p, _, err := revision.ProjectOf(call) // approval-clerk and the guard report its problems
	if err != nil || !p.InGit() || call.Cwd == "" || call.Cwd == p.Root {
		return p, err
	}
	if here, ok := project.Holding(call.Home, project.Resolve(call.Cwd)); ok && here.CommonDir == p.CommonDir {
		here.Key, here.Revision = p.Key, p.Revision
		return here, nil
	}
	return p, nil
}

// deliver holds the lock on the context's log from reading it to adding to it, since tools run in parallel.
func (e event) deliver(indexes indexSet, on trigger) (string, error) {
	context, composed := "", false
	compose := func(earlier []logEntry) []logEntry {
		result := e.compose(indexes, newContextLog(earlier), on)
		context, composed = result.text, true
		if on.mayBeLost {
			return nil
		}
		now := e.Home.Now().Unix()
		for i := range result.logged {
			result.logged[i].Unix = now
		}
		return result.logged
	}
	var err error
	if file := deliveryLog.For(cmp.Or(e.AgentID, MainContext)); on.reset {
		_ = rememberArrivals(e.Session()) // only a count on the review page depends on it
		err = file.Restart(e.Session(), func() []logEntry { return compose(nil) })
	} else {
		err = file.Append(e.Session(), compose)
	}
	if err == nil || composed && on.turn {
		return context, err
	}
	// Without a log, every tool call would send the same items again. That is acceptable only for a start or a prompt.
	if on.turn {
		return e.compose(indexes, contextLog{}, on).text, err
	}
	return "", err
}

type composition struct {
	text   string
	logged []logEntry
}

func (e event) compose(indexes indexSet, log contextLog, on trigger) composition {
	var start []logEntry
	if log.start.Outcome == "" {
		start = []logEntry{{Outcome: began, Header: header{Name: Name{ID: e.AgentType}, Version: string(e.checkout.Key)}, Detail: e.checkout.Root}}
	} else {
		on.intro = ""
	}
	on.loaded, on.skills = e.loadedFiles(log.read), e.loadedSkills()
	return readWithRepair(indexes, func() composition {
		text, added := newPlan(indexes, log, on).write(on.intro, on.limit)
		return composition{text, append(start, added...)}
	})
}
