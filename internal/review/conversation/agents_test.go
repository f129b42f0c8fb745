package conversation_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/approval"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/conversation"
	"ringi/internal/review/proposing"
)

const (
	agentFile  = ".claude/agents/orders.md"
	agentText  = "---\nname: orders\ndescription: Sums up the orders.\ntools: Read\nmodel: haiku\nsource_notes: [notes/2026-06-08.md, notes/2026-06-09.md]\n---\nSum up.\n"
	brokenText = "name: orders\n"
	ordersRow  = "- [orders](orders.md) — Sums up [fired:2026-05-12 / adopted:2026-05-12 / deleted:-]\n"
)

// command types one of ringi's commands, and returns what the person is told.
func (d *dialog) command(line string) string {
	call := d.call("")
	name, args, _ := strings.Cut(line, " ")
	call.Name, call.SlashCommand = host.UserPromptExpansion, host.SlashCommand{Name: "ringi:" + name, Args: args, FromPlugin: true}
	reply, err := conversation.TakeCommand(call)
	if err != nil {
		reply = conversation.Refuse(call, err)
	}
	return reply.Block
}

func withAgent(t *testing.T) *dialog {
	t.Helper()
	d := newDialog(t)
	d.Write(".claude/settings.local.json", `{"permissions": {"allow": ["Read"]}}`)
	it, err := item.Parse(item.Agent, "orders", "orders.md", []byte(agentText))
	require.NoError(t, err)
	_, err = proposing.Propose(&review.Workspace{Home: d.Home, Project: d.Project()}, proposing.Proposal{Item: it, By: approval.Ringi(approval.MCP), Place: d.Root})
	require.NoError(t, err)
	d.command("approve orders")
	require.Contains(t, d.command("approve orders yes"), "Approved orders")
	return d
}

// askAboutOrders opens the question, and returns its text and its options.
func (d *dialog) askAboutOrders() (text, options string) {
	d.input = strings.Replace(modelsQuestion, "May I add tidy-up?", "orders", 1)
	d.ask()
	d.open()
	return gjson.Get(d.input, "questions.0.question").Str, gjson.Get(d.input, "questions.0.options.#.label").Raw
}

func TestAQuestionRepairsABrokenAgent(t *testing.T) {
	d := withAgent(t)
	d.Write(agentFile, brokenText)
	text, options := d.askAboutOrders()
	assert.Contains(t, text, "The agent orders does not work")
	assert.JSONEq(t, `["Not now", "Restore it", "Stop using it"]`, options)
	d.answer("Restore it", nil)
	assert.Equal(t, brokenText, d.Read(agentFile), "a hook may have answered")

	d.askAboutOrders()
	assert.Contains(t, d.answer("Restore it", fromDialog).Notice, "Repaired orders.")
	assert.Equal(t, agentText, d.Read(agentFile))
	assert.Equal(t, brokenText, d.Read(agentFile+".bak"))

	d.Write(agentFile, brokenText)
	d.askAboutOrders()
	assert.Contains(t, d.answer("Stop using it", fromDialog).Notice, "Retired orders")
	assert.NoFileExists(t, d.Path(agentFile))
}

func TestAQuestionApprovesAHandEdit(t *testing.T) {
	d := withAgent(t)
	d.Write(agentFile, agentText+"By product.\n")
	assert.Contains(t, d.command("agents"), "The agent orders does not work, since its file is not as you approved it.")
	text, options := d.askAboutOrders()
	assert.Regexp(t, `(?s)^The file of the agent orders was edited\..*│ \+By product\.\n\nApprove this change to orders\?$`, text)
	assert.JSONEq(t, `["Not now", "Make this change", "Keep it as it was"]`, options)
	assert.Contains(t, d.answer("Make this change", fromDialog).Notice, "Approved the change to orders")
}

func TestABrokenAgentThatRingiDidNotWriteIsRegeneratedOrDropped(t *testing.T) {
	d := newDialog(t)
	index := d.Write(d.Home.Path("agents", "AGENTS.md"), ordersRow)
	d.Write(agentFile, brokenText)
	d.askAboutOrders()
	assert.Contains(t, d.answer("Have Claude write it again", fromDialog).Context, "call offer with its slug")
	d.askAboutOrders()
	d.answer("Stop using it", fromDialog)
	assert.Empty(t, d.Read(index))
	assert.Equal(t, brokenText, d.Read(agentFile))
}

func TestACommandRepairsOnlyWhatItHasShown(t *testing.T) {
	d := withAgent(t)
	index := d.Read(d.Home.Path("agents", "AGENTS.md"))
	assert.Contains(t, d.command("agents drop orders yes"), "To say yes, type: /ringi:agents drop orders yes")
	assert.FileExists(t, d.Path(agentFile))
	assert.Contains(t, d.command("agents drop orders yes"), "Retired orders")
	assert.Contains(t, d.command("agents"), "- orders (deleted): Sums up the orders.")

	d.SetClock(d.Home.Now().AddDate(0, 0, 3))
	assert.Contains(t, d.command("agents restore orders"), "This brings back the agent orders")
	assert.Contains(t, d.command("agents restore orders yes but shorter"), "nothing was decided")
	d.command("agents restore orders はい")
	assert.Equal(t, agentText, d.Read(agentFile))
	assert.Equal(t, index, d.Read(d.Home.Path("agents", "AGENTS.md")))
	assert.Contains(t, d.command("agents mend orders"), "takes home, restore NAME or drop NAME")
}

func TestAForeignFileThatIsPutBackIsTrackedAgain(t *testing.T) {
	d := newDialog(t)
	index := d.Write(d.Home.Path("agents", "AGENTS.md"), strings.Replace(ordersRow, "deleted:-", "deleted_at:2026-06-01", 1))
	d.Write(agentFile, strings.Replace(agentText, "tools: Read\n", "", 1))
	text, _ := d.askAboutOrders()
	assert.Contains(t, text, "it can SEND, WRITE and DELETE")

	d.Write(agentFile, agentText)
	assert.Contains(t, d.answer("Restore it", fromDialog).Notice, "nothing was decided", "the file has changed since")
	text, _ = d.askAboutOrders()
	assert.Contains(t, text, "It cannot send, write or delete anything.")
	d.answer("Restore it", fromDialog)
	assert.Equal(t, ordersRow, d.Read(index))
}

func TestADeletedAgentComesBackOnlyAsItWasApproved(t *testing.T) {
	d := withAgent(t)
	d.command("agents drop orders")
	d.command("agents drop orders yes")
	other := strings.Replace(agentText, "tools: Read", "tools: Bash", 1)
	d.Write(agentFile, other)
	text, _ := d.askAboutOrders()
	assert.Contains(t, text, "is back, but is not as you approved it")
	d.answer("Restore it", fromDialog)
	assert.Equal(t, agentText, d.Read(agentFile))
	assert.Equal(t, other, d.Read(agentFile+".bak"))
}

func TestAFolderMayBeTypedOnAJapaneseKeyboard(t *testing.T) {
	d := newDialog(t)
	for _, typed := range []string{"～／経理（本社）", "〜/経理（本社）", "「~/経理（本社）」"} {
		assert.Contains(t, d.command("agents home　"+typed), "This makes "+d.Home.ExpandTilde("~/経理（本社）")+" the folder", typed)
	}
}

func TestACommandSetsUpTheAgentsFolder(t *testing.T) {
	d := newDialog(t)
	assert.Contains(t, d.command("agents home ~/My Agents"), "type: /ringi:agents home ~/My Agents yes")
	folder := d.Home.ExpandTilde("~/My Agents")
	assert.NoDirExists(t, folder)
	assert.Contains(t, d.command("agents home ~/My Agents yes"), "Open that folder in Claude Code")
	config, err := d.Home.Config()
	require.NoError(t, err)
	assert.Equal(t, folder, config.AgentHome)
	settings, err := os.ReadFile(folder + "/.claude/settings.local.json")
	require.NoError(t, err)
	assert.Contains(t, string(settings), "mcp__plugin_ringi_ringi__*")
}

func TestACommandSetsTheLanguage(t *testing.T) {
	d := newDialog(t)
	assert.Contains(t, d.command("language klingon"), "en or ja")
	assert.Equal(t, "ringi のメッセージを日本語にしました。", d.command("language 日本語"))
	assert.Contains(t, d.command("agents"), "エージェントはまだありません。")
}

func TestAMistakeInTheConversationIsMendedThere(t *testing.T) {
	d := withAgent(t)
	assert.Contains(t, d.command("revert orders 7"), "its versions are numbered up to 1")
	assert.Contains(t, d.command("revert orders"), "take it out of force with /ringi:retire orders")
	assert.Contains(t, d.command("bring-over"), "/ringi:approve shows what waits")
}
