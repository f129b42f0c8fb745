//go:build stress && linux

package stress

import (
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/approval"
	"ringi/internal/base/safefile"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

// A write is one kind of change to ringi's data. Each trial of it has its own eight-character name.
type write struct {
	name string
	// stage prepares the machine, and returns the call that writes.
	stage func(w *machine, name string) call
	// says is the output that confirms the write. If it is empty, a success with no error message confirms it.
	says string
	// isThere fails the test unless the write is either complete and present once, or absent.
	isThere func(w *machine, name string) bool
}

func (k write) acknowledged(r result) bool {
	const hookFailed = "Your work goes on"
	return (k.says != "" || r.succeeded()) && strings.Contains(r.out, k.says) && !strings.Contains(r.out, hookFailed)
}

func writes() []write {
	return []write{
		{"note", stageNote, "", func(w *machine, name string) bool { return once(w, w.notes(), "tidy "+name) }},
		{"proposal", (*machine).proposeRule, "", ruleMoved("", "propose")},
		{"file noticed", stageFile, "waiting for your decision", fileNoticed},
		{"approval", stageDecision("approve"), "Approved", ruleMoved("propose", "propose approve")},
		{"approval of two", stageTwoApprovals, "Approved", bothApproved},
		{"rejection", stageDecision("reject"), "Rejected", ruleMoved("propose", "propose reject")},
		{"retirement", stageRetirement, "Retired", ruleMoved("propose approve", "propose approve retire")},
		{"reversion", stageReversion, "Reverted", ruleMoved("propose approve retire", "propose approve retire revert")},
		{"adoption", stageAgent("approve"), "Approved", agentDecided("approve", "adopted:2026-06-09")},
		{"refusal of an agent", stageAgent("reject"), "Rejected", agentDecided("reject", "rejected:2026-06-09 (1)")},
		{"erasure", stageErasure, "Forgot", erased},
		{"finding", func(_ *machine, name string) call { return finding(name) }, "", found},
		{"setting", stageSetting, "", settingChanged},
		{"snapshot", stageSnapshot, `"deny"`, func(w *machine, name string) bool { return w.verdict(name) == "deny" }},
		{"repair", stageRepair, "nothing was lost", repaired},
		{"signed approval", stageSigned, "Approved", signed},
	}
}

func once(w *machine, content, part string) bool {
	w.t.Helper()
	require.LessOrEqual(w.t, strings.Count(content, part), 1, "%s in:\n%s", part, content)
	return strings.Contains(content, part)
}

func stageNote(w *machine, name string) call {
	c, err := w.ask(name, "Please tidy "+name)
	require.NoError(w.t, err)
	return c
}

// ruleMoved checks that a rule's history is one of two, and that its file and the guard agree with it.
func ruleMoved(before, after string) func(*machine, string) bool {
	return func(w *machine, id string) bool {
		verdict, history := w.verdict(id), w.history(id)
		require.Contains(w.t, []string{before, after}, history, id)
		if strings.HasSuffix(history, "approve") || strings.HasSuffix(history, "revert") {
			require.Equal(w.t, "deny", verdict, history)
			require.Equal(w.t, ruleText(id), w.read(ruleFile(id)), history)
		} else {
			require.Equal(w.t, pass, verdict, history)
			require.NoFileExists(w.t, w.Path(ruleFile(id)), history)
		}
		return history == after
	}
}

func stageFile(w *machine, id string) call {
	w.write(ruleFile(id), ruleText(id))
	return w.hook("approval-clerk", host.SessionStart, `"session_id": `+quote(id))
}

// fileNoticed reads the ledger itself, since any command would notice the file.
func fileNoticed(w *machine, id string) bool {
	return once(w, w.read(w.stored("ledger.jsonl")), quote(id))
}

func stageDecision(act string) func(*machine, string) call {
	return func(w *machine, id string) call {
		w.must(w.proposeRule(id))
		w.must(w.slash(id, act, id))
		return w.slash(id, act, id+" yes")
	}
}

func stageTwoApprovals(w *machine, name string) call {
	w.must(w.proposeRule(name + "-a"))
	w.must(w.proposeRule(name + "-b"))
	return typed("approve", name+"-a", name+"-b")
}

func bothApproved(w *machine, name string) bool {
	approved := ruleMoved("propose", "propose approve")
	first := approved(w, name+"-a")
	require.Equal(w.t, first, approved(w, name+"-b"), "one decision holds in part")
	return first
}

func stageRetirement(w *machine, id string) call {
	w.enact(id)
	return typed("retire", id)
}

func stageReversion(w *machine, id string) call {
	w.must(stageRetirement(w, id))
	return typed("revert", id)
}

func stageAgent(act string) func(*machine, string) call {
	return func(w *machine, id string) call {
		agent, err := item.Parse(item.Agent, item.ID(id), id+".md", fmt.Appendf(nil, "---\nname: %s\ndescription: Reads %[1]s\ntools: Read\nmodel: haiku\n"+
			"source_notes: [notes/2026-06-08.md, notes/2026-06-09.md]\n---\nRead it.\n", id))
		require.NoError(w.t, err)
		workspace, err := review.Open(w.home, w.Project)
		require.NoError(w.t, err)
		_, err = proposing.Propose(workspace, proposing.Proposal{Item: agent, By: approval.Ringi(approval.MCP), Place: w.Project})
		require.NoError(w.t, err)
		return typed(act, id)
	}
}

func agentDecided(act, row string) func(*machine, string) bool {
	return func(w *machine, id string) bool {
		// This hook retires an agent whose file is gone, and must not take an unfinished adoption for that.
		w.must(w.hook("agent-checker", host.SessionStart, ""))
		history, index := w.history(id), w.read("~/.ringi/agents/AGENTS.md")
		require.Contains(w.t, []string{"propose", "propose " + act}, history)
		decided := history != "propose"
		require.Equal(w.t, decided, once(w, index, "["+id+"]"), index)
		require.Equal(w.t, decided, strings.Contains(index, "Reads "+id+" [fired:2026-06-09 / "+row), index)
		require.Equal(w.t, decided && act == "approve", w.read(".claude/agents/"+id+".md") != "")
		return decided
	}
}

func stageErasure(w *machine, name string) call {
	w.must(typed("me", "teach", "Sign off with "+name))
	return typed("me", "forget", preference(w, name))
}

func preference(w *machine, name string) string {
	return gjson.Get(w.must(ringi("list", "--personal", "--json")), `#(title%"*`+name+`").id`).Str
}

func erased(w *machine, name string) bool {
	gone, kept := preference(w, name) == "", false
	require.NoError(w.t, filepath.WalkDir(w.home.Dir, func(path string, entry fs.DirEntry, err error) error {
		kept = kept || err == nil && !entry.IsDir() && strings.Contains(w.read(path), "off with "+name)
		return err
	}))
	require.NotEqual(w.t, gone, kept, "the words and the ledger disagree")
	return gone
}

func found(w *machine, subject string) bool {
	return once(w, w.must(ringi("finding", "list", "--json")), quote(subject))
}

func stageSetting(w *machine, name string) call {
	w.write(w.home.ConfigPath(), "# mine\nname: before\nnotes_retention_days: 21\n")
	return typed("config", "set", "name", name)
}

func settingChanged(w *machine, name string) bool {
	config := w.read(w.home.ConfigPath())
	require.Regexp(w.t, `^# mine\nname: (before|t-\d+)\nnotes_retention_days: 21\n$`, config)
	return !strings.Contains(config, "before") || strings.Contains(config, name)
}

func stageSnapshot(w *machine, id string) call {
	w.enact(id)
	require.NoError(w.t, os.Remove(w.stored("snapshot")))
	return w.bash(id)
}

func stageRepair(w *machine, id string) call {
	w.enact(id)
	ledger := w.stored("ledger.jsonl")
	w.write(ledger, strings.Replace(w.read(ledger), `"approve"`, `"approvd"`, 1))
	return ringi("doctor")
}

func repaired(w *machine, id string) bool {
	if w.verdict(id) == "ask" {
		return false
	}
	require.Equal(w.t, w.read(safefile.CopyOf(w.stored("ledger.jsonl"))), w.read(w.stored("ledger.jsonl")))
	return ruleMoved("", "propose approve")(w, id)
}

func stageSigned(w *machine, id string) call {
	if key := w.Path("~/key"); w.read(key) == "" {
		require.NoError(w.t, exec.Command("ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-C", "", "-f", key).Run())
		w.must(typed("team", "init", "--key", key))
	}
	w.must(w.proposeRule(id))
	return typed("approve", id)
}

// signed checks that the team is told of an approval if, and only if, it holds here.
func signed(w *machine, id string) bool {
	w.must(ringi("list")) // applies a statement that was signed just before the failure
	signatures, err := filepath.Glob(w.Path(".ringi/team/approve-" + id + "-*.sig"))
	require.NoError(w.t, err)
	approved := ruleMoved("propose", "propose approve")(w, id)
	require.Equal(w.t, approved, len(signatures) > 0, signatures)
	return approved
}

// survives checks the state of a write after a failure, and repeats the write if it was lost.
func (w *machine) survives(k write, name string, c call, r result) {
	w.t.Helper()
	require.NotEqual(w.t, pass, w.verdict(sentinel), "the rule is off before anything has been mended")
	if !k.isThere(w, name) {
		require.False(w.t, k.acknowledged(r), "%s was acknowledged, and is lost: %s", name, r.out)
		w.must(c)
		require.True(w.t, k.isThere(w, name), "%s cannot be made again", name)
	} else if c.program == "notes-recorder" {
		w.must(c) // the host sends the next Stop whatever became of this one
		require.True(w.t, k.isThere(w, name))
	}
}

func trialName(n int) string { return fmt.Sprintf("t-%06d", n) }
