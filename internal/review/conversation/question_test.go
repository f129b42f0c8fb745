package conversation_test

import (
	"cmp"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"testing/synctest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
	"github.com/tidwall/sjson"

	"ringi/internal/approval"
	_ "ringi/internal/guard/region/lexer" // in place of the ringi program
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/hookio"
	"ringi/internal/review"
	"ringi/internal/review/conversation"
	"ringi/internal/review/upkeep"
	"ringi/internal/test/testenv"
)

const modelsQuestion = `{"questions":[{"question":"May I add tidy-up?","header":"ringi","options":[{"label":"Yes"},{"label":"No"}]}]}`

// A dialog plays the host's part in one AskUserQuestion.
type dialog struct {
	*testenv.Machine
	t      *testing.T
	input  string
	output string // what the model got back
}

func newDialog(t *testing.T) *dialog {
	t.Helper()
	w := testenv.New(t)
	w.Home.Env = w.Home.Env.With("CLAUDE_CODE_SESSION_ATTENDED", "1")
	w.Write(".ringi/memories/tidy-up.md", "---\ntitle: unapproved words\n---\n")
	return &dialog{Machine: w, t: t, input: modelsQuestion}
}

func (d *dialog) call(response string) hookio.Invocation {
	raw := fmt.Sprintf(`{"session_id":"s","transcript_path":%q,"tool_name":"AskUserQuestion","tool_use_id":"toolu_1","tool_input":%s,"tool_response":%s}`,
		d.Path("transcript.jsonl"), d.input, cmp.Or(response, "null"))
	return hookio.Invocation{Home: d.Home, Event: claude.Client{}.DecodeEvent(host.InputOf(gjson.Parse(raw)))}
}

// sent is one field of a reply, as Claude Code gets it.
func (d *dialog) sent(call hookio.Invocation, reply host.Reply, field string) string {
	out, err := claude.Client{}.EncodeReply(call.Event, reply)
	require.NoError(d.t, err)
	return gjson.Get(out, "hookSpecificOutput."+field).Raw
}

func (d *dialog) ask() {
	reply, err := conversation.ReplaceQuestion(d.call(""))
	require.NoError(d.t, err)
	require.Equal(d.t, host.NoDecision, reply.Decision)
	d.input = d.sent(d.call(""), reply, "updatedInput")
}

// open shows the dialog, and runs atOnce before any time has passed.
func (d *dialog) open(atOnce ...func()) {
	synctest.Test(d.t, func(t *testing.T) {
		var hook sync.WaitGroup
		hook.Go(func() {
			_, err := conversation.RecordDialog(d.call(""))
			assert.NoError(t, err)
		})
		synctest.Wait()
		for _, happen := range atOnce {
			happen()
		}
		hook.Wait()
	})
}

func (d *dialog) answer(label string, extra map[string]any) host.Reply {
	response, err := sjson.Set(d.input, "answers", map[string]string{gjson.Get(d.input, "questions.0.question").Str: label})
	require.NoError(d.t, err)
	for field, value := range extra {
		response, err = sjson.Set(response, field, value)
		require.NoError(d.t, err)
	}
	reply, err := conversation.TakeAnswer(d.call(response))
	require.NoError(d.t, err)
	d.output = d.sent(d.call(response), reply, "updatedToolOutput")
	return reply
}

func (d *dialog) state() approval.State {
	workspace := &review.Workspace{Home: d.Home, Project: d.Project()}
	_, err := upkeep.Run(workspace)
	require.NoError(d.t, err)
	f, err := workspace.Find("tidy-up")
	require.NoError(d.t, err)
	return f.Latest().State
}

var fromDialog = map[string]any{"annotations": struct{}{}}

func TestThePersonsAnswerDecides(t *testing.T) {
	for label, want := range map[string]approval.State{
		"Approve": approval.Approved, "Reject": approval.Rejected, "Not now": approval.Proposed, "approve it, but shorter": approval.Proposed,
	} {
		d := newDialog(t)
		d.ask()
		assert.Contains(t, gjson.Get(d.input, "questions.0.question").Str, "│ title: unapproved words")
		assert.Equal(t, "Not now", gjson.Get(d.input, "questions.0.options.0.label").Str)
		d.open()
		reply := d.answer(label, fromDialog)

		assert.Equal(t, want, d.state(), label)
		assert.NotContains(t, d.output+reply.Context, "unapproved words")
		assert.Equal(t, label, gjson.Get(d.output, "answers.tidy-up").Str)
	}
}

func TestNoOtherAnswerDecides(t *testing.T) {
	for name, run := range map[string]func(d *dialog){
		"ringi never put the question": func(d *dialog) { d.open(); d.answer("Approve", fromDialog) },
		"the dialog never opened":      func(d *dialog) { d.ask(); d.answer("Approve", fromDialog) },
		"another hook answered":        func(d *dialog) { d.ask(); d.open(); d.answer("Approve", nil) },
		"another hook answered at once, in the dialog's own form": func(d *dialog) {
			d.ask()
			d.open(func() { d.answer("Approve", fromDialog) })
		},
		"it timed out": func(d *dialog) {
			d.ask()
			d.open()
			d.answer("Approve", map[string]any{"annotations": struct{}{}, "afkTimeoutMs": 60000})
		},
		"the text changed meanwhile": func(d *dialog) {
			d.ask()
			d.open()
			d.Write(".ringi/memories/tidy-up.md", "---\ntitle: other words\n---\n")
			d.answer("Approve", fromDialog)
		},
		"approval was moved to the top": func(d *dialog) {
			d.ask()
			d.input = strings.NewReplacer(`"Not now"`, `"Approve"`, `"Approve"`, `"Not now"`).Replace(d.input)
			d.open()
			d.answer("Approve", fromDialog)
		},
		"a dismissed question is asked again under another header": func(d *dialog) {
			d.ask()
			d.open()
			d.input = strings.Replace(d.input, `"header":"ringi"`, `"header":"other"`, 1)
			d.answer("Approve", fromDialog)
		},
	} {
		d := newDialog(t)
		run(d)
		assert.Equal(t, approval.Proposed, d.state(), name)
	}
}

func TestQuestionsThatCannotBeAsked(t *testing.T) {
	for want, prepare := range map[string]func(d *dialog){
		"without answers":    func(d *dialog) { d.input = `{"answers":{"q":"Approve"},` + d.input[1:] },
		"no person is known": func(d *dialog) { d.Home.Env = d.Home.Env.With("CLAUDE_CODE_SESSION_ATTENDED", "0") },
		"Waiting: [tidy-up]": func(d *dialog) { d.input = strings.Replace(d.input, "tidy-up", "tidy", 1) },
		"too long":           func(d *dialog) { d.Write(".ringi/memories/tidy-up.md", "---\n---\n"+strings.Repeat("あ", 2000)) },
	} {
		d := newDialog(t)
		prepare(d)
		_, err := conversation.ReplaceQuestion(d.call(""))
		assert.ErrorContains(t, err, want)
	}
}

func TestIfAHookCouldAnswerTheTranscriptMustConfirmThePerson(t *testing.T) {
	const answered = `{"message":{"content":[{"tool_use_id":"toolu_1"}]},"permissionDecision":{"source":%q}}` + "\n"
	for transcript, want := range map[string]approval.State{
		"":                                      approval.Proposed,
		fmt.Sprintf(answered, "user_temporary"): approval.Approved,
		fmt.Sprintf(answered, "hook"):           approval.Proposed,
		`{"attachment":{"type":"hook_permission_decision","toolUseID":"toolu_1"}}` + "\n" + fmt.Sprintf(answered, ""): approval.Proposed,
	} {
		d := newDialog(t)
		d.Write(filepath.Join(d.Home.User, ".claude/plugins/installed_plugins.json"), fmt.Sprintf(`{"plugins": {"bell@a": [{"installPath": %q}]}}`, d.Path("bell")))
		d.Write("bell/hooks/hooks.json", `{"hooks": {"PermissionRequest": [{"matcher": "*"}]}}`)
		d.ask()
		d.open()
		assert.Contains(t, d.answer("Approve", fromDialog).Context, "when this turn ends")
		assert.Equal(t, approval.Proposed, d.state())

		d.Write("transcript.jsonl", transcript)
		synctest.Test(t, func(t *testing.T) {
			reply, err := conversation.ReleaseAnswers(d.call(""))
			require.NoError(t, err)
			assert.Contains(t, reply.Notice, "tidy-up")
		})
		assert.Equal(t, want, d.state(), transcript)
	}
}

func TestAHooksDecisionCountsThoughItIsWrittenBeforeTheAnswerComes(t *testing.T) {
	const decision = `{"attachment":{"type":"hook_permission_decision","toolUseID":"toolu_1"}}` + "\n"
	d := newDialog(t)
	d.ask()
	d.open()
	d.Write("transcript.jsonl", decision)
	d.answer("Approve", nil)
	d.Write("transcript.jsonl", decision+`{"message":{"content":[{"tool_use_id":"toolu_1"}]}}`+"\n")

	reply, err := conversation.ReleaseAnswers(d.call(""))
	require.NoError(t, err)
	assert.Contains(t, reply.Notice, "no answer by a person was seen")
	assert.Equal(t, approval.Proposed, d.state())
}

func TestAnAppsAnswerDecidesOnceTheTranscriptShowsNoHook(t *testing.T) {
	for source, want := range map[string]approval.State{"user_temporary": approval.Approved, "hook": approval.Proposed} {
		for _, atOnce := range []bool{false, true} {
			d := newDialog(t)
			d.ask()
			if atOnce {
				d.open(func() { d.answer("Approve", nil) })
			} else {
				d.open()
				d.answer("Approve", nil)
			}
			assert.Equal(t, approval.Proposed, d.state())

			d.Write("transcript.jsonl", fmt.Sprintf(`{"message":{"content":[{"tool_use_id":"toolu_1"}]},"permissionDecision":{"source":%q}}`+"\n", source))
			_, err := conversation.ReleaseAnswers(d.call(""))
			require.NoError(t, err)
			assert.Equal(t, want, d.state(), source)
		}
	}
}

func TestEvenAFullDialogSaysWhatARuleWouldDo(t *testing.T) {
	for front, want := range map[string][]string{
		"title: Be tidy": {"Advice only: agents are told this rule", "It holds on every branch."},
		"forbid: [{content: TODO, in: comment, instead: File it.}]": {
			"Enforced:", "Blocks adding text that matches `TODO` in comments", "would have refused 1 of the last 1 commit", "Leave a note: a.go:1 gains `TODO`",
		},
		"forbid: [{content: 'TODO|" + strings.Repeat("x", 1300) + "', instead: File it.}]": {"Enforced:", "would have refused 1 of the last 1 commit"},
	} {
		d := newDialog(t)
		d.Write("a.go", "// TODO\n")
		d.Git("add", "a.go")
		d.Git("commit", "-qm", "Leave a note")
		require.NoError(t, os.Remove(d.Path(".ringi/memories/tidy-up.md")))
		d.Write(".ringi/rules/tidy-up.md", "---\n"+front+"\n---\n")
		d.ask()
		for _, words := range want {
			assert.Contains(t, gjson.Get(d.input, "questions.0.question").Str, words)
		}
	}
}
