package webtest

import (
	"fmt"
	"runtime"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/workday"
	"ringi/internal/item"
	"ringi/internal/knowledge/findings"
)

// LoggerRule is the text of the rule log-through-logger, with the pattern that it forbids.
func LoggerRule(pattern string) string {
	return "---\ntitle: Log through the logger\nscope: src/api/**\nforbid:\n  - content: '" + pattern + "'\n" +
		"    instead: Use logger.info from src/log.ts.\n---\nThe API's logs are shipped as JSON.\n"
}

func memory(title, body string) string {
	return fmt.Sprintf("---\ntitle: '%s'\n---\n%s\n", title, body)
}

func agent(name, description string) string {
	return fmt.Sprintf("---\nname: %s\ndescription: '%s'\ntools: Read, Grep\nmodel: sonnet\n"+
		"source_notes: [notes/2026-06-04.md, notes/2026-06-08.md]\n---\n%[2]s\n", name, description)
}

// Shop is a project some weeks into its use of ringi, with five proposals waiting.
func Shop(t testing.TB) *Fixture {
	s := New(t)
	today := s.Home.Now()
	at := func(daysAgo, minutes int) {
		s.SetClock(today.AddDate(0, 0, -daysAgo).Add(time.Duration(minutes) * time.Minute))
	}
	s.Write("src/api/orders.ts", "export function place(order) {\n  console.debug(order)\n  return save(order)\n}\n")
	s.Write("src/api/refunds.ts", "export function refund(id) {\n  console.error(\"refund\", id)\n}\n")
	s.Write("db/migrations/001_orders.sql", "create table orders ();\n")
	s.Write("src/auth.ts", "if (status === 401) refresh()\n")
	s.Write(".claude/settings.local.json", `{"permissions": {"allow": ["Read", "Grep"]}}`)
	s.Write("src/tax.ts", "Math.floor(total * rate)\n")

	at(20, 12)
	s.Enact(item.Rule, "log-through-logger", LoggerRule(`console\.log\(`))
	s.Enact(item.Rule, "no-force-push", "---\ntitle: Keep shared history\nforbid:\n  - command: git push --force|-f\n    instead: Use --force-with-lease.\n---\n")
	at(6, 95)
	s.Enact(item.Memory, "staging", memory("Staging is rebuilt every night", "Data on staging is gone after 02:00."))
	s.Enact(item.Memory, "api-logs", memory("The API logs are JSON", "The API's logs are shipped as JSON. Log through the logger."))
	at(3, 40)
	s.Enact(item.Memory, "staging", memory("Staging is rebuilt every night", "Data on staging is gone after 03:00."))
	s.Propose(item.Memory, "skip-tests", memory("Slow tests can be skipped", "Skip the payment tests."), "")
	s.Decide(approval.Reject, "skip-tests", "They are the ones that matter")
	s.LogRefusals("log-through-logger", "src/api/orders.ts", 14)
	s.LogRefusals("no-force-push", "git push -f origin main", 3)

	s.Find("token-refresh", "Tokens are refreshed on a 401 only, never ahead of time.", "src/auth.ts:1", findings.Link{})
	s.Find("tax-rounding", "Tax is rounded down once, on the order's total.", "src/tax.ts", findings.Link{})
	s.Write("src/tax.ts", "Math.round(total * rate)\n")

	at(1, 0)
	s.Propose(item.Rule, "log-through-logger", LoggerRule(`console\.(log|debug|error)\(`),
		"You corrected console.debug twice this week. It breaks the log parser just as console.log does.", "src/api/orders.ts:1-3")
	at(0, 0)
	s.Propose(item.Rule, "keep-migrations", "---\ntitle: Never edit an applied migration\nforbid:\n  - path: db/migrations\n    when: [change, delete]\n    instead: Add a new migration.\n---\n", "")
	s.Propose(item.Memory, "invoices", memory("請求書は月末締め、翌月 10 日に発行", "経理への連絡は 5 営業日前までに行う。"), "2 回続けて確認がありました")
	s.Propose(item.Agent, "release-notes", agent("release-notes", "Drafts release notes from merged changes"), "")
	s.Propose(item.Preference, "pref-brief", "---\ntitle: Lead with the conclusion\nquote: give me the answer first\n---\n", "")

	s.adopt("pr-status", "Sums up the open pull requests", 70, 0, 31)
	s.adopt("deal-review", "営業案件のレビューを任せる", 55, 0, 12)
	s.adopt("sql-tuning", "Finds the index that a slow query lacks", 45, 18, 2)
	s.adopt("meeting-notes", "Turns a transcript into decisions and tasks", 12, 0, 7)
	return s
}

// adopt records an agent that was adopted some days ago. If deleted is not 0, it was deleted that many days ago.
func (s *Fixture) adopt(slug, description string, adopted, deleted, uses int) {
	daysAgo := func(n int) workday.Day { return workday.Of(s.Home.Now().AddDate(0, 0, -n)) }
	roster, err := agents.Open(s.Home, s.Project())
	require.NoError(s.t, err)
	require.NoError(s.t, roster.Adopt(slug, description, s.Root, daysAgo(adopted), daysAgo(adopted)))
	require.NoError(s.t, roster.UpdateRecord(slug, func(r *agents.Record) { r.Uses, r.LastUsed = uses, s.Home.Now().AddDate(0, 0, -deleted-1) }))
	if deleted > 0 {
		require.NoError(s.t, roster.Update(func(index *agents.Index) { index.MarkDeleted(slug, daysAgo(deleted)) }))
	} else {
		s.Write(agents.File(s.Root, slug), agent(slug, description))
	}
}

// AddTroubledAgents brings the agents of [Shop] to eight adopted and three deleted. One of those was offered again and
// rejected three times, another has a tool that is no longer allowed, another is broken, and one more offer has no answer.
func (s *Fixture) AddTroubledAgents() {
	s.adopt("expense-check", "経費精算の不備を確認する", 40, 0, 5)
	s.Write(agents.File(s.Root, "expense-check"), strings.Replace(agent("expense-check", "経費精算の不備を確認する"), "Grep", "mcp__mail__send", 1))
	s.adopt("standup", "Drafts the morning's update", 30, 0, 0) // the apostrophe breaks its YAML
	s.adopt("changelog", "Sorts merged changes", 30, 10, 1)
	s.adopt("order-digest", "受注メールを一覧にまとめる", 60, 25, 4)
	roster, err := agents.Open(s.Home, s.Project())
	require.NoError(s.t, err)
	for _, decision := range []string{"first", "second", "third"} {
		_, err = roster.Reject(decision, "order-digest", "受注メールを一覧にまとめる", roster.Today, roster.Today)
		require.NoError(s.t, err)
	}
	require.NoError(s.t, roster.UpdateRecord("release-notes", func(r *agents.Record) { r.Domain, r.Offered = "Release notes", s.Home.Now() }))
}

// Markup is what [WithMarkup] puts in every field. Each element in it has the class "injected", and it ends in a hidden character.
const Markup = `"></textarea></title><img class=injected src=x><script class=injected>document.title=1</script>{{.}}&amp;` + "\u202e"

// WithMarkup has [Markup] in every field that someone other than ringi fills, each after the field's name.
// The result maps each page to the fields that it shows.
func WithMarkup(t testing.TB) (*Fixture, map[string][]string) {
	s := New(t)
	m := func(field string) string { return field + Markup }
	s.Agent.Name = m("actor")
	s.Home.Env = s.Home.Env.With("USER", m("person")).With("USERNAME", m("person"))
	file := "src/<img class=injected>.txt"
	if runtime.GOOS == "windows" {
		file = "src/&amp;.txt"
	}
	s.Write(file, m("sample")+"\n")
	s.Write(".ringi/rules/stray.md", "---\n'"+m("stray")+"': 1\n---\n")
	rule := func(body string) string {
		return strings.ReplaceAll("---\ntitle: 'title§'\nscope: src/**\nforbid:\n"+
			"  - content: 'sample|pattern\\Q§\\E'\n    instead: 'instead§'\n---\n", "§", Markup) + m(body) + "\n"
	}
	s.Enact(item.Rule, "marked", rule("first"))
	s.Enact(item.Rule, "marked", rule("second"))
	s.LogRefusals("marked", m("call"), 1)
	s.Propose(item.Memory, "refused", memory("Refused", "No."), "")
	s.Decide(approval.Reject, "refused", m("rejection"))
	s.Enact(item.Memory, "twin", memory(m("similar"), "Invoices are issued on the tenth of each month."))
	s.Propose(item.Memory, "other-twin", memory(m("similar"), "Invoices are issued on the tenth of every month."), "")
	s.Propose(item.Rule, "marked", rule("third"), m("reason"), m("evidence"), file+":1")
	s.Propose(item.Preference, "quoted", "---\ntitle: Quoted\nquote: '"+m("quote")+"'\n---\n", "")
	s.Find("<i class=injected>", m("claim"), file, findings.Link{})
	s.adopt("marked-agent", m("description"), 3, 0, 1)
	s.FoundTeam("<i class=injected>", "<b class=injected>", m("correction"))
	s.Enact(item.Memory, "signed", memory(m("guidance"), "Signed."))
	return s, map[string][]string{
		"inbox?id=marked":               {"title", "instead", "third", "reason", "evidence", "sample", "person"},
		"inbox?id=other-twin":           {"similar"},
		"inbox?id=quoted&personal=true": {"quote"},
		"in-force":                      {"title", "person"},
		"item?id=marked":                {"title", "second", "call"},
		"retire?id=marked":              {"second"},
		"revert?id=marked&version=1":    {"first"},
		"history":                       {"title", "rejection", "reason"},
		"findings":                      {"claim"},
		"team":                          {"guidance"},
		"agents":                        {"description"},
	}
}

// ShopPages lists one page of each kind that [Shop] can show.
func ShopPages() []string {
	return []string{
		"inbox", "inbox?id=keep-migrations", "inbox?id=release-notes", "edit?id=invoices", "in-force", "item?id=no-force-push",
		"retire?id=no-force-push", "revert?id=staging&version=1", "history", "findings", "agents", "team",
	}
}
