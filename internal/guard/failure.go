package guard

import (
	"cmp"
	"slices"
	"time"

	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/revision"
	"ringi/internal/host/toolcall"
)

// defaultFailureTimeout plus the hook's own deadline is less than the timeout in hooks.json.
const defaultFailureTimeout = 10 * time.Second

// diskTimeoutReason is in both languages, since the language setting is on the disk too.
const diskTimeoutReason = "ringi cannot check this call: the disk does not answer. Look at the drives that hold the project and ringi's home.\n" +
	"ディスクが応答しないため、ringi はこの呼び出しを確認できません。プロジェクトと ringi のホームがあるドライブを確かめてください。"

// AskIfConstrained answers when the guard has failed. Silence would let the call through.
func (g Guard) AskIfConstrained(call hookio.Invocation, failure error) host.Reply {
	if call.Name != host.PreToolUse && call.Name != "" {
		return host.Reply{}
	}
	answered := make(chan host.Reply, 1)
	go func() {
		defer func() { _ = recover() }() // after a second panic, the timeout answers
		answered <- failureReply(call, failure)
	}()
	select {
	case reply := <-answered:
		return reply
	case <-time.After(cmp.Or(g.FailureTimeout, defaultFailureTimeout)):
		return host.Reply{Decision: host.Ask, Reason: diskTimeoutReason}
	}
}

func failureReply(call hookio.Invocation, failure error) host.Reply {
	session, err := call.Project()
	noHome := err != nil || call.Home.Dir == ""
	if !noHome && !mayHaveRules(call, session) {
		return host.Reply{}
	}
	v := verdict{call: call, project: session.Key, noHome: noHome, problem: failure}
	if call.Tool.Input != nil {
		v.planned = toolcall.Outline(call.Tool, call.Cwd)
	}
	return v.reply()
}

// mayHaveRules reports whether a constraint could apply to a call, going only by its folder and its target.
func mayHaveRules(call hookio.Invocation, session project.Project) bool {
	if revision.Named(call.Home) {
		return true
	}
	keys := append(session.Keys(), session.Inherited()...)
	for _, path := range []string{call.Cwd, call.Tool.Target} {
		if holder, found := project.Holding(call.Home, toolcall.Resolve(path)); found && path != "" {
			keys = append(append(keys, holder.Key), holder.Inherited()...)
		}
	}
	return slices.ContainsFunc(keys, func(key project.Key) bool {
		s, err := snapshot.Open(call.Home, key)
		return err != nil || !s.IsEmpty()
	})
}
