package delivery

import (
	"slices"
	"time"

	"ringi/internal/base/secrets"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// SubagentStart does not say what the subagent was asked to do. The tool call that starts it does, a moment earlier, so
// each task waits in a queue for the next subagent of its type.
const (
	maxTaskLength = 8000
	taskLifetime  = 10 * time.Minute // a call that was refused leaves its task in the queue
)

var tasksFile = session.NewFile[[]subagentTask]("subagent-tasks")

type subagentTask struct {
	AgentType, PromptID, Text string
	Unix                      int64
}

// queueTask answers PreToolUse for the tool that starts a subagent.
func queueTask(call hookio.Invocation) (host.Reply, error) {
	if !call.Tool.StartsSubagent() {
		return host.Reply{}, nil
	}
	checkout, err := checkoutOf(call)
	if err != nil {
		return host.Reply{}, err
	}
	indexes := openIndexes(call.Home, checkout)
	if indexes.close(); indexes.stamp() == "" {
		return host.Reply{}, nil
	}
	return host.Reply{}, changeTasks(call, func(queue []subagentTask) []subagentTask {
		return append(queue, subagentTask{
			AgentType: call.Tool.Subagent.Type, PromptID: call.PromptID,
			Text: text.Clip(secrets.Mask(text.Clip(call.Tool.Subagent.Task, 2*maxTaskLength)), maxTaskLength),
			Unix: call.Home.Now().Unix(),
		})
	})
}

// takeTask is what the subagent that is starting was asked, or "".
func takeTask(call hookio.Invocation) string {
	var taken string
	_ = changeTasks(call, func(queue []subagentTask) []subagentTask { // the delivery meets the same problem, and reports it
		ofType := func(t subagentTask) bool { return host.SameAgent(t.AgentType, call.AgentType) }
		at := slices.IndexFunc(queue, func(t subagentTask) bool { return ofType(t) && t.PromptID == call.PromptID })
		if at < 0 {
			at = slices.IndexFunc(queue, ofType)
		}
		if at < 0 {
			return queue
		}
		taken = queue[at].Text
		return slices.Delete(queue, at, at+1)
	})
	return taken
}

// changeTasks drops the tasks that have expired, then changes the queue.
func changeTasks(call hookio.Invocation, change func([]subagentTask) []subagentTask) error {
	expired := func(t subagentTask) bool { return call.Home.Now().Sub(time.Unix(t.Unix, 0)) >= taskLifetime }
	return tasksFile.Update(call.Session(), func(queue []subagentTask) []subagentTask { return change(slices.DeleteFunc(queue, expired)) })
}
