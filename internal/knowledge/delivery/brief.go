package delivery

import (
	"slices"
	"time"

	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// SubagentStart does not say what the subagent was asked. The call that starts it
// does, a moment earlier, so each brief waits in a queue for the next subagent of its type.
const (
	longestBrief = 8000
	briefLife    = 10 * time.Minute // a call that was refused leaves its brief behind
)

var briefsFile = session.NewFile[[]brief]("delivery-briefs")

type brief struct {
	AgentType, PromptID, Text string
	Unix                      int64
}

// keepBrief answers PreToolUse for the tool that starts a subagent.
func keepBrief(call hookio.Call) (host.Reply, error) {
	if !call.Tool.StartsSubagent() {
		return host.Reply{}, nil
	}
	reader, err := call.Project()
	if err != nil {
		return host.Reply{}, err
	}
	lib := openLibrary(call.Home, reader)
	if lib.close(); lib.stamp() == "" {
		return host.Reply{}, nil
	}
	return host.Reply{}, changeBriefs(call, func(queue []brief) []brief {
		return append(queue, brief{
			AgentType: call.Tool.Subagent.Type, PromptID: call.PromptID,
			Text: text.Clip(call.Tool.Subagent.Task, longestBrief),
			Unix: call.Home.Now().Unix(),
		})
	})
}

// takeBrief is what the subagent that is starting was asked, or "".
func takeBrief(call hookio.Call) string {
	var taken string
	_ = changeBriefs(call, func(queue []brief) []brief { // the delivery meets the same problem, and reports it
		ofType := func(b brief) bool { return b.AgentType == call.AgentType }
		at := slices.IndexFunc(queue, func(b brief) bool { return ofType(b) && b.PromptID == call.PromptID })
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

// changeBriefs drops the briefs that have expired, then changes the queue.
func changeBriefs(call hookio.Call, change func([]brief) []brief) error {
	expired := func(b brief) bool { return call.Home.Now().Sub(time.Unix(b.Unix, 0)) >= briefLife }
	return briefsFile.Update(call.Session(), func(queue []brief) []brief { return change(slices.DeleteFunc(queue, expired)) })
}
