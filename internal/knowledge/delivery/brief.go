package delivery

import (
	"slices"
	"time"

	"ringi/internal/base/codec"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
)

// SubagentStart does not say what the subagent was asked. The call that starts it
// does, a moment earlier, so each brief waits in a queue for the next subagent of its type.
const (
	briefsFile   = "delivery-briefs"
	longestBrief = 8000
	briefLife    = 10 * time.Minute // a call that was refused leaves its brief behind
)

type brief struct {
	agentType, promptID, text string
	at                        int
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
			agentType: call.Tool.Subagent.Type, promptID: call.PromptID,
			text: text.Clip(call.Tool.Subagent.Task, longestBrief),
			at:   int(call.Home.Now().Unix()),
		})
	})
}

// takeBrief is what the subagent that is starting was asked, or "".
func takeBrief(call hookio.Call) string {
	var taken string
	_ = changeBriefs(call, func(queue []brief) []brief { // the delivery meets the same problem, and reports it
		ofType := func(b brief) bool { return b.agentType == call.AgentType }
		at := slices.IndexFunc(queue, func(b brief) bool { return ofType(b) && b.promptID == call.PromptID })
		if at < 0 {
			at = slices.IndexFunc(queue, ofType)
		}
		if at < 0 {
			return queue
		}
		taken = queue[at].text
		return slices.Delete(queue, at, at+1)
	})
	return taken
}

func changeBriefs(call hookio.Call, change func([]brief) []brief) error {
	path := call.Session().Path(briefsFile)
	return safefile.Locked(path+".lock", func() error {
		data, err := safefile.ReadIfExists(path)
		if err != nil {
			return err
		}
		var queue []brief
		for r := codec.Reader(data); r.More(); {
			if b := (brief{r.Text(), r.Text(), r.Text(), r.Int()}); call.Home.Now().Sub(time.Unix(int64(b.at), 0)) < briefLife {
				queue = append(queue, b)
			}
		}
		var w codec.Writer
		for _, b := range change(queue) {
			w.Text(b.agentType)
			w.Text(b.promptID)
			w.Text(b.text)
			w.Int(b.at)
		}
		if len(w) == 0 {
			return safefile.Remove(path)
		}
		return safefile.WriteDerived(path, w)
	})
}
