//go:build e2e

package e2e_test

import (
	"context"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/e2e/rig"
)

const (
	listOrders    = "mcp__mail__list_orders"
	digestFile    = ".claude/agents/order-digest.md"
	minutesWish   = "議事録を要約するエージェントを作って"
	ordersRequest = "今日の注文メールをまとめて"
)

// mailConnector serves a connector on loopback, and returns the flags that add it and the count of its calls.
func mailConnector(t *testing.T, h *rig.Host) (flags []string, calls *atomic.Int32) {
	t.Helper()
	calls = new(atomic.Int32)
	mail := mcp.NewServer(&mcp.Implementation{Name: "mail", Version: "1"}, nil)
	mcp.AddTool(mail, &mcp.Tool{Name: "list_orders", Description: "注文メールを一覧します"},
		func(context.Context, *mcp.CallToolRequest, struct{}) (*mcp.CallToolResult, any, error) {
			calls.Add(1)
			return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: "りんご 3 箱"}}}, nil, nil
		})
	server := httptest.NewServer(mcp.NewStreamableHTTPHandler(func(*http.Request) *mcp.Server { return mail }, &mcp.StreamableHTTPOptions{Stateless: true}))
	t.Cleanup(server.Close)
	h.Put("~/mail.json", fmt.Sprintf(`{"mcpServers": {"mail": {"type": "http", "url": %q}}}`, server.URL))
	return []string{"--mcp-config", h.Path("~/mail.json")}, calls
}

// scriptOfficeWork lists the later turns first, since ringi quotes earlier requests to the model.
func scriptOfficeWork(h *rig.Host) {
	load := rig.Call("ToolSearch", rig.Input{"query": "select:" + listOrders + "," + offerTool})
	list, ask := rig.Call(listOrders, nil), rig.Call("AskUserQuestion", askRingi("order-digest"))
	offer := rig.Call(offerTool, rig.Input{
		"slug": "order-digest", "domain": "注文メールのまとめ", "occasions": []string{ordersRequest, ordersRequest},
		"description": "注文メールをまとめるときに使います。", "instructions": "今日の注文を品名と数量の表にします。メールは送りません。",
		"tools": []string{listOrders}, "model": "haiku",
	})
	delegate := rig.Call("Agent", rig.Input{"description": "注文のまとめ", "prompt": "担当として一覧を作る", "subagent_type": "order-digest"})
	h.Model.When("担当として一覧を作る", list, rig.Say("担当からの報告です。"))
	h.Model.When("Approved the change", rig.Say("変更の件は以上です。"))
	h.Model.When("編集を認めて", ask)
	h.Model.When("Rejected minutes", rig.Say("議事録の件は以上です。"))
	h.Model.When(minutesWish, load, rig.Call(offerTool, rig.Input{
		"slug": "minutes", "domain": "議事録の要約", "quote": minutesWish,
		"description": "議事録を要約するときに使います。", "instructions": "決定事項を箇条書きにします。", "tools": []string{"Read"},
	}), rig.Call("AskUserQuestion", askRingi("minutes")))
	h.Model.When("Approved order-digest", rig.Say("ご提案は以上です。"))
	h.Model.When("Repaired order-digest", rig.Say("修理の件は以上です。"))
	h.Model.When("cannot load these agents", ask)
	h.Model.When("任せてみて", delegate, rig.Say("任せました。"))
	h.Model.When("An offer could not be made earlier", offer, ask)
	h.Model.When("(labelled ", list, rig.Say("三度目のまとめです。"))
	h.Model.When("look like this one", list, rig.Call("Skill", rig.Input{"skill": "ringi:agent-learning"}), offer, rig.Say("二度目のまとめです。"))
	h.Model.When(ordersRequest, load, list, rig.Say("一度目のまとめです。"))
}

// englishFromRingi finds English sentences in ringi's notices, questions and replies to commands.
func englishFromRingi(screen string) []string {
	ours := regexp.MustCompile(`(?s)(?:ringi: |blocked by hook:|☐ ringi).*?(?:\n\n[●❯✻]|Original prompt|Type something)`)
	sentence := regexp.MustCompile(`[A-Za-z]+ [a-z]+ [a-z]+ [a-z]+|hint:`)
	hostsWords := strings.NewReplacer("Yes, and don't ask again", "")
	var found []string
	for _, part := range ours.FindAllString(screen, -1) {
		found = append(found, sentence.FindAllString(hostsWords.Replace(part), -1)...)
	}
	return found
}

func TestAnOfficeWorkerGetsAnAgentAndRepairsItInJapanese(t *testing.T) {
	h := rig.New(t)
	require.NoError(t, os.RemoveAll(h.Path(".git")))
	flags, calls := mailConnector(t, h)
	scriptOfficeWork(h)
	term := h.Open(flags...)
	see := func(text string) {
		t.Helper()
		term.Wait(text)
		assert.Empty(t, englishFromRingi(term.Screen()))
	}
	const allowIt = "Do you want to proceed?"

	term.Type("/ringi:language 日本語")
	see("日本語にしました")
	term.Type("/ringi:agents home")
	see("エージェント専用のフォルダにします")
	term.Type("/ringi:agents home はい")
	see("準備ができました")

	term.Type(ordersRequest)
	see(allowIt)
	term.Press("Enter")
	see("一度目のまとめです。")
	term.Type(ordersRequest)
	see(allowIt)
	term.Press("Enter")
	see("二度目のまとめです。")
	see("「Yes, and don't ask again」")
	assert.NotContains(t, h.Model.Refusals(), "permissions.allow")

	term.Type(ordersRequest)
	see(allowIt)
	assert.NotContains(t, h.Model.Saw(), "An offer could not be made earlier", "the tool is not allowed yet")
	term.Press("Down", "Enter")
	see("三度目のまとめです。")
	term.Type("ほかに何かありますか")
	see("エージェント化する")
	assert.True(t, term.Shows("「注文メールのまとめ」のご依頼が繰り返されています"))
	assert.True(t, term.Shows("1. 今回は不要"))
	term.Press("Down", "Enter")
	see("ご提案は以上です。")
	assert.True(t, term.Shows("いつもどおり「"+ordersRequest))

	delegate := func() {
		t.Helper()
		before := calls.Load()
		h.Model.Forget()
		awaitAgent(t, h, term, "(Tools: "+listOrders)
		term.Type("任せてみて")
		h.Model.Wait("担当からの報告です。")
		assert.Equal(t, before+1, calls.Load())
	}
	delegate()
	term.Close()

	approved, row := h.Read(digestFile), h.Read(agentsIndex)
	h.Put(digestFile, strings.TrimPrefix(approved, "---\n"))
	term = h.Open(flags...)
	see("/ringi:agents restore order-digest")
	term.Type("直して")
	see("使うのをやめる")
	term.Press("Down", "Enter")
	see("修理の件は以上です。")
	assert.Equal(t, approved, h.Read(digestFile))
	assert.Equal(t, row, h.Read(agentsIndex))
	delegate()

	h.Put(digestFile, approved+"数量の多い順に並べます。\n")
	term.Type("編集を認めて")
	see("+数量の多い順に並べます。")
	term.Press("Down", "Enter")
	see("エージェント order-digest を変更しました。")
	see("変更の件は以上です。")

	term.Type(minutesWish)
	see("あなたの言葉: " + minutesWish)
	term.Press("Enter")
	see("minutes は、今回は作りません。")
	see("議事録の件は以上です。")
	term.Type("/ringi:agents")
	see("使うのをやめる: /ringi:agents drop")
	term.Close()
}
