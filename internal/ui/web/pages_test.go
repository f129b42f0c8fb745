package web_test

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/test/webtest"
)

func TestEachPageShowsTheProjectsState(t *testing.T) {
	c := signIn(t, webtest.Shop(t).Serve())
	for page, wanted := range map[string][]string{
		"inbox": {
			`1 of 5`, `Scope: only src/api/\*\*`, `Proposed by the agent "claude"`, `You corrected console.debug twice`, `Blocks adding text that matches`,
			`src/api/\*\* 2 files`, `2 matches src/api/orders.ts:2 console.debug\(order\)`, `Evidence src/api/orders.ts:1-3.*3 return save\(order\) Similar`,
			`Similar items The API logs are JSON in force`, `rule 2 .* memory 1 .* agent 1 .* preference 1`,
		},
		"inbox?id=keep-migrations":    {`Enforced: .* It holds on every branch`, `Blocks changing, deleting db/migrations`, `Hint: .* db/migrations/\*\* matches 1 file`},
		"inbox?id=staging":            {`staging is no longer waiting`},
		"in-force":                    {`a change waits rule tester.* 14 times .* no-force-push .* 3 times .* staging memory .* guidance only`},
		"item?id=no-force-push":       {`Fired 3 times`, `git push -f origin main`},
		"history":                     {`rejected Slow tests .* They are the ones that matter Reconsider`},
		"findings":                    {`Withheld 1 tax-rounding .* "src/tax.ts" differs here .* Delivered 1 token-refresh`},
		"agents":                      {`Adopted4 Rejected0 Deleted1 Times used52 Still kept75%`, `2026-05-19: 3 adopted, 3 kept`, `2026-05-26: 3 adopted, 2 kept`, `pr-status .* 31 times`},
		"revert?id=staging&version=1": {`after 03:00\..*after 02:00\..*Put version 1 in force`},
	} {
		got := c.get(page).text()
		for _, want := range wanted {
			assert.Regexp(t, want, got, page)
		}
	}
}

func TestEveryPageRendersInEveryLanguage(t *testing.T) {
	for fixture, pages := range map[*webtest.Fixture][]string{
		webtest.Shop(t): webtest.ShopPages(),
		webtest.New(t):  {"inbox", "in-force", "history", "findings", "agents", "team"},
	} {
		c := signIn(t, fixture.Serve())
		for _, l := range lang.All() {
			c.post("prefs", url.Values{"back": {"inbox"}, "language": {l.Code()}})
			for _, page := range pages {
				got := c.get(page)
				assert.Equal(t, http.StatusOK, got.status, got.text())
				assert.Contains(t, got.text(), l.Translate("History"), page)
				assert.NotRegexp(t, `%!|ZgotmplZ|role="alert"`, got.body, page)
			}
		}
	}
}

func TestThePickerOffersEachOtherLanguageByItsOwnName(t *testing.T) {
	c := signIn(t, webtest.New(t).Serve())
	for _, current := range lang.All() {
		page := c.post("prefs", url.Values{"back": {"inbox"}, "language": {current.Code()}}).body
		assert.Contains(t, page, `<html lang="`+current.Code()+`"`)
		for _, l := range lang.All() {
			button := fmt.Sprintf(`name="language" value="%s" lang="%[1]s">%s<`, l.Code(), l.Name())
			assert.Equal(t, l != current, strings.Contains(page, button), "%s on the page in %s", l.Code(), current.Code())
		}
	}
}

func TestMarkupIsEscapedAndHiddenCharactersAreShown(t *testing.T) {
	fixture, fieldsOf := webtest.WithMarkup(t)
	c := signIn(t, fixture.Serve())
	for page, fields := range fieldsOf {
		got := c.get(page)
		assert.NotRegexp(t, `<[^>]*injected|\x{202e}`, got.body, page)
		for _, field := range fields {
			assert.Contains(t, got.text(), field+text.Visible(webtest.Markup), page)
		}
	}
	assert.Contains(t, c.get("inbox").text(), "Take care: it has hidden characters")
}

func TestEvidenceShowsNoSecretAndNothingOutsideTheProject(t *testing.T) {
	s := webtest.New(t)
	s.Write("app.env", "name=shop\npassword=correct-horse-9\n")
	s.Write("../outside.txt", "private words\n")
	s.Propose(item.Rule, "logger", webtest.LoggerRule("print"), "", "app.env:1-2", "../outside.txt:1")
	got := signIn(t, s.Serve()).get("inbox").text()
	assert.Contains(t, got, "name=shop")
	assert.NotRegexp(t, "correct-horse|private words", got)
}

func TestALongHistoryComesInPages(t *testing.T) {
	s := webtest.New(t)
	for i := range 101 {
		s.Write(fmt.Sprintf(".ringi/memories/m%d.md", i), fmt.Sprintf("---\ntitle: Fact %d\n---\n", i))
	}
	c := signIn(t, s.Serve())
	for page, rows := range map[string]int{"history": 100, "history?page=2": 1, "history?page=9": 1, "history?page=-1": 100} {
		assert.Equal(t, rows, strings.Count(c.get(page).body, "data-row"), page)
	}
}

func TestOutsideAProjectThePersonalItemsAreReviewed(t *testing.T) {
	s := webtest.New(t)
	s.Propose(item.Preference, "brief", "---\ntitle: Be brief\n---\n", "", "a.go:1")
	s.Root = s.Home.User
	c := signIn(t, s.Serve())
	assert.Contains(t, c.post("decide", c.get("inbox").form("act", "approve")).text(), "Approved brief")
	for _, page := range []string{"inbox", "in-force", "item?id=brief&personal=true", "history", "findings", "agents", "team"} {
		got := c.get(page)
		assert.Equal(t, http.StatusOK, got.status, got.text())
		assert.NotContains(t, got.body, `role="alert"`, page)
	}
}

func TestAnUnreadableLedgerIsNamedAndNotShownAsEmpty(t *testing.T) {
	s := oneWaiting(t)
	c := signIn(t, s.Serve())
	ledger := s.Project().Key.Ledger(s.Home)
	s.Write(ledger, "{\"v\":999}\n"+s.Read(ledger))
	got := c.get("inbox")
	assert.Equal(t, http.StatusInternalServerError, got.status)
	assert.Contains(t, got.text(), ledger)
}

func TestEachFilterMatchesContentAndNoButton(t *testing.T) {
	c := signIn(t, webtest.Shop(t).Serve())
	for page, rows := range map[string]int{
		"inbox?q=ＡＰＰＬＩＥＤ+never": 1, "inbox?q=経理": 1, "inbox?q=corrected": 1, "inbox?q=approve": 0,
		"in-force?q=03:00": 1, "in-force?q=retire": 0,
		"history?q=matter": 1, "history?q=reconsider": 0, "history?q=revert": 0,
		"findings?q=auth.ts": 1, "findings?q=withdraw": 0,
	} {
		got := c.get(page)
		assert.Equal(t, rows, strings.Count(got.body, "data-row"), page)
		assert.Equal(t, rows == 0, strings.Contains(got.text(), "Nothing matches"), page)
	}
}
