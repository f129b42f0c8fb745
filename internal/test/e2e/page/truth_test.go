//go:build e2e

package page_test

import (
	"fmt"
	"net/http"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/chromedp"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/webtest"
)

func titled(title string) string { return "---\ntitle: " + title + "\n---\n" }

func TestEachRecentDecisionHasItsUndo(t *testing.T) {
	fixture := webtest.Shop(t)
	b := open(t, fixture)
	b.click(".actions .primary")
	b.click(".actions .primary")
	b.follow(keystroke("r"), confirmKeys())
	require.Equal(t, 3, b.count("#recent .undo"))
	b.picture("en-recent")
	b.set("language", "ja")
	b.picture("ja-recent")

	for _, id := range []string{"log-through-logger", "keep-migrations", "invoices"} {
		b.visit("inbox")
		b.click(fmt.Sprintf(`#recent .undo[href*=%q]`, id))
		b.click("[data-confirms]")
	}
	assert.Equal(t, 1, fixture.Record("log-through-logger").InForce().Number)
	assert.Nil(t, fixture.Record("keep-migrations").InForce())
	assert.NotNil(t, fixture.Record("invoices").InForce())
	b.visit("inbox")
	assert.Equal(t, 6, b.count("#recent li"))
	assert.Equal(t, 3, b.count("#recent .undo"), "only what still stands can be undone")
}

func TestARejectedProposalCanWaitAgain(t *testing.T) {
	fixture := webtest.New(t)
	fixture.Propose(item.Rule, "logger", webtest.LoggerRule("print"), "The agent's own reason")
	b := open(t, fixture)
	b.set("language", "ja")
	b.follow(keystroke("r"), confirmKeys())
	b.click(".undo")
	b.picture("ja-reconsider")
	b.click("[formaction=reconsider]")
	assert.Equal(t, 1, b.count("[data-row]"))
	assert.NotContains(t, b.text(".detail"), "own reason")
	assert.NotNil(t, fixture.Record("logger").Pending())
	assert.Nil(t, fixture.Record("logger").InForce())
}

func TestTheAgentsTilesChartRowsAndCommandAgree(t *testing.T) {
	fixture := webtest.Shop(t)
	fixture.AddTroubledAgents()
	b := open(t, fixture)
	b.visit("agents")
	assert.Equal(t, "Offered 9 Adopted 8 Rejected 1 Deleted 3 Times used 62 Still kept 63%", strings.Join(strings.Fields(b.text(".figures")), " "))
	assert.Contains(t, get(b, chromedp.TextContent(chromedp.CSS(".chart g:last-child title"))), "8 adopted, 5 kept")
	assert.Equal(t, 9, b.count("tbody tr"))
	assert.Equal(t, 8, b.count("tbody meter"))
	rows := b.text("tbody")
	assert.Equal(t, 3, strings.Count(rows, "deleted on"))
	assert.Regexp(t, `(?s)rejected 3 times in a row.*not offered again until after 29 Jun 2026`, rows)
	assert.Contains(t, rows, "Tools that are no longer allowed: mcp__mail__send")

	stats := exec.Command(filepath.Join(plugintest.Bin(t), "ringi"), "agents", "stats")
	stats.Dir, stats.Env = fixture.Root, fixture.Home.Env
	out, err := stats.CombinedOutput()
	require.NoError(t, err, string(out))
	assert.Equal(t, "fired 9 adopted 8 rejected 1 used 7 (uses: 62) deleted 3 retention 63%", strings.Join(strings.Fields(string(out)), " "))
}

func TestHistoryIsSearchedWholeAndShowsEachVersionsTitle(t *testing.T) {
	fixture := webtest.Shop(t)
	fixture.Enact(item.Memory, "port", titled("The old port"))
	fixture.Enact(item.Memory, "port", titled("The new port"))
	for i := range 101 {
		fixture.Write(fmt.Sprintf(".ringi/memories/m%d.md", i), titled(fmt.Sprint("Fact ", i)))
	}
	b := open(t, fixture)
	b.visit("history")
	require.NotContains(t, b.text("main"), "Slow tests")
	b.filter("slow tests")
	assert.Equal(t, 2, b.count("[data-row]"))

	for page, label := range map[string]string{"history": "reconsider", "in-force": "retire", "findings": "withdraw"} {
		b.visit(page)
		b.filter(label)
		assert.Zero(t, b.count("[data-row]"), page)
	}

	b.visit("history")
	b.filter("old port")
	assert.Equal(t, 2, b.count("[data-row]"))
	b.click("[data-row] div > a")
	assert.Equal(t, "The old port", b.text("h1"))
	assert.Contains(t, b.text(".status"), "not in force")
}

func TestALinkOpensTheRightOneOfTwoItemsWithOneID(t *testing.T) {
	fixture := webtest.New(t)
	fixture.Enact(item.Memory, "tone", titled("The project tone"))
	fixture.Decide(approval.Retire, "tone", "")
	fixture.Enact(item.Preference, "tone", titled("My own tone"))
	b := open(t, fixture)
	for _, title := range []string{"The project tone", "My own tone"} {
		b.visit("history")
		b.filter(title)
		b.click("[data-row] div > a")
		assert.Equal(t, title, b.text("h1"))
	}
	assert.Equal(t, http.StatusNotFound, b.follow(chromedp.Navigate(b.home.JoinPath("..", "retire").String()+"?id=tone")), "the project's is retired")
}

func TestARefusedOrUnknownAddressSaysWhatToDo(t *testing.T) {
	b := open(t, webtest.Shop(t))
	for _, unknown := range []string{"nothing", "no/such/page", "decide", "item?id=none"} {
		address, err := b.home.Parse(unknown)
		require.NoError(t, err)
		assert.Equal(t, http.StatusNotFound, b.follow(chromedp.Navigate(address.String())), unknown)
		b.picture("unknown-" + unknown[:2])
		assert.Equal(t, http.StatusOK, b.click("main .button"), unknown)
		assert.Equal(t, 5, b.count("[data-row]"), unknown)
	}
	for _, refused := range []string{"/", "/?token=used", "/inbox", "/assets/none.js"} {
		assert.Equal(t, http.StatusForbidden, b.follow(chromedp.Navigate("http://"+b.home.Host+refused)), refused)
		assert.Contains(t, b.text("main"), "ringi review --web", refused)
	}
}

func TestAnOwnerFindsAPatternWaitingAndItsRewordingLeavesNothing(t *testing.T) {
	fixture := webtest.New(t)
	fixture.FoundTeam("shop", "second-tester", "Run the migrations before the tests")
	b := open(t, fixture)
	assert.Equal(t, "Run the migrations before the tests", b.text("h1"))
	b.press("e")
	b.follow(chromedp.SetValue(chromedp.CSS("textarea"), titled("Migrate first")), confirmKeys())
	b.click(".actions .primary")
	assert.Equal(t, "Nothing is waiting", b.text("h1"))
	b.visit("team")
	assert.Contains(t, b.text("main"), "Migrate first")
	assert.Zero(t, b.count("[data-row]"))
}

func TestFindingsSayAllThatWithholdsThemAndWhatCanBeRestored(t *testing.T) {
	fixture := webtest.New(t)
	fixture.Write("a.go", "package a\n")
	fixture.Write("b.go", "package b\n")
	older := fixture.Find("size", "It is small.", "a.go", findings.Link{})
	fixture.Write("a.go", "package changed\n")
	newer := fixture.Find("size", "It is large.", "b.go", findings.Link{})
	fromTeam := findings.Writer{Home: fixture.Home, Project: fixture.Project(), By: approval.Ringi(approval.Signature)}
	require.NoError(t, fromTeam.Withdraw(fixture.Find("colour", "It is red.", "b.go", findings.Link{})))
	b := open(t, fixture)

	b.visit("findings")
	assert.Regexp(t, `stale: .*"a.go".*; also older: .*`+string(newer), b.text(".caution"))
	assert.Contains(t, b.text("main"), "its author took it back")
	assert.Zero(t, b.count("[name=restore]"))
	b.set("language", "ja")
	b.picture("ja-findings-withheld")
	b.set("language", "en")

	fixture.Write("a.go", "package a\n")
	b.visit("findings")
	assert.Regexp(t, `(?s)Withheld 1.*small.*Delivered 1.*large`, b.text("main"))
	b.click(fmt.Sprintf("[name=withdraw][value=%s]", older))
	fixture.Write("b.go", "package changed\n")
	b.click("[name=restore]")
	assert.Regexp(t, `(?s)Withheld 1.*large.*Delivered 1.*small`, b.text("main"))
}
