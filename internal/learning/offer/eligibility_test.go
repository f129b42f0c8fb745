package offer_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/offer"
	"ringi/internal/test/testenv"
)

// decline has the work asked for twice on a day, offered under a slug, and rejected.
func (o *fixture) decline(day, slug string) {
	o.t.Helper()
	o.moveTo(day)
	o.ask(stockRequest, stockAgain)
	o.offer(named(slug, "inventory"))
	o.decide(approval.Reject, item.ID(slug))
}

func TestARejectedDomainNeedsANewOccasion(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Reject, "stock-count")
	assert.Equal(t, "[fired:2026-06-09 / rejected:2026-06-09 (1) / cooldown_until:-]", o.row("stock-count"))
	assert.Contains(t, o.refusal(), "needs a new occasion")
	assert.Contains(t, o.refusal(named("shelf-count", "shelves")), "needs a new occasion")

	o.ask(stockRequest)
	o.offer()
	o.decide(approval.Reject, "stock-count")
	assert.Contains(t, o.row("stock-count"), "rejected:2026-06-09 (2)")

	o.moveTo("2026-06-10")
	assert.Contains(t, o.refusal(), "needs a new occasion")
	o.ask(stockAgain)
	o.offer()
}

func TestTheThirdRejectionCoolsTheDomainUnderAnyName(t *testing.T) {
	for _, c := range []struct{ third, until, after string }{
		{"2026-07-03", "2026-07-23", "2026-07-24"}, // a Friday
		{"2026-07-05", "2026-07-23", "2026-07-24"}, // a Sunday
		{"2026-07-06", "2026-07-24", "2026-07-25"}, // it ends before a weekend
		{"2026-12-18", "2027-01-07", "2027-01-08"},
	} {
		o := newFixture(t)
		o.decline("2026-06-10", "stock-count")
		o.decline("2026-06-22", "shelf-count")
		o.decline(c.third, "case-count")
		assert.Equal(t, "[fired:"+c.third+" / rejected:"+c.third+" (3) / cooldown_until:"+c.until+"]", o.row("case-count"))

		o.moveTo(c.until)
		o.ask(stockRequest, stockAgain)
		for slug, domain := range map[string]string{"stock-count": "stock", "tally": "Inventory!", "counter": "在庫"} {
			assert.Contains(t, o.refusal(named(slug, domain)), "cooldown until "+c.until, slug)
		}
		o.moveTo(c.after)
		o.offer()
	}
}

func TestACooldownKnowsTheRequestsWhateverTheOfferIsCalled(t *testing.T) {
	o := newFixture(t)
	for _, day := range []string{"2026-06-10", "2026-06-11", "2026-06-12"} {
		o.decline(day, "stock-count")
	}
	o.moveTo("2026-06-29") // the requests of the offers have left the window
	o.ask(stockRequest, stockAgain, "translate the manual into Thai", "translate the brochure into Thai")
	other := func(d *offer.Draft) { d.Slug, d.Domain, d.Description = "helper", "chores", "Does chores." }
	assert.Contains(t, o.refusal(other), "cooldown until 2026-07-02")
	o.offer(named("translator", "translation"), func(d *offer.Draft) { d.Description = "Translates." },
		citing("translate the manual into Thai", "translate the brochure into Thai"))
}

func TestAnAdoptionResetsTheCount(t *testing.T) {
	o := newFixture(t)
	o.decline("2026-06-10", "stock-count")
	o.decline("2026-06-11", "stock-count")
	o.moveTo("2026-06-12")
	o.ask(stockRequest)
	o.offer(named("shelf-count", "inventory"))
	o.decide(approval.Approve, "shelf-count")
	o.decide(approval.Retire, "shelf-count")

	o.decline("2026-06-15", "shelf-count")
	assert.Contains(t, o.row("shelf-count"), "(1) / cooldown_until:-")
	roster, err := agents.Open(o.Home, o.Project())
	require.NoError(t, err)
	assert.Equal(t, agents.Stats{Fired: 2, Adopted: 1, Rejected: 2, Deleted: 1, RetentionRate: new(0.0)}, roster.Stats())
}

func TestRejectingAChangeLeavesTheAgentAdopted(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Approve, "stock-count")
	approved := o.Read(stockFile)

	o.offer(citing(), holding("Read", "Bash(ls:*)"))
	o.decide(approval.Reject, "stock-count")
	assert.Equal(t, approved, o.Read(stockFile))
	assert.Contains(t, o.row("stock-count"), "deleted:-")
}

func TestCoveredWorkGetsAPointer(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Approve, "stock-count")
	assert.Contains(t, o.refusal(), "stock-count covers this work already")
	assert.Contains(t, o.refusal(named("shelf-count", "inventory")), "stock-count covers this work already")

	o = newFixture(t)
	o.ask(stockRequest)
	o.Write(".claude/skills/stocktake/SKILL.md", "---\ndescription: Count the stock in the warehouse\n---\n")
	assert.Contains(t, o.refusal(citing(stockRequest, stockRequest)), "stocktake covers this work already")
}

func TestTheBeltaSampleHasOneFreshCandidate(t *testing.T) {
	sample, o := testenv.Shared(t, "belta"), &fixture{Machine: testenv.New(t), t: t}
	notes := filepath.Join(o.Home.User, ".belta")
	require.NoError(t, os.CopyFS(notes, os.DirFS(filepath.Join(sample, "home"))))
	require.NoError(t, os.CopyFS(o.Path(".claude"), os.DirFS(filepath.Join(sample, "agent-home", "dot-claude"))))
	o.Write(o.Home.ConfigPath(), "notes_home: "+notes+"\nagent_home: "+o.Root)

	held := map[string]string{}
	for _, c := range o.maker().Candidates() {
		held[c.Occasions[0].Text] = c.Held.In(lang.English)
	}
	assert.Equal(t, map[string]string{
		"倉庫の在庫表を今週分で集計して": "",
		"請求書と発注書を照合して":    "invoice-match covers this work already; point to it",
	}, held)

	assert.Contains(t, o.refusal(named("clock-check", "勤怠"), citing("勤怠の打刻漏れを確認して", "打刻漏れの人への連絡文を作って")), "no offer is made")
	assert.Contains(t, o.refusal(named("tables", "表"), citing("単位をケースに直して", "前週との差も付けて")), "one occasion")
	assert.Contains(t, o.refusal(named("freight", "freight"), citing("Q2 shipping costs", "Q2 shipping costs")), "more often than it was asked")
	o.offer(citing("倉庫の在庫表を今週分で集計して", "今週の在庫表を集計してください"))
}

func TestADeletedAgentNeedsANewOccasion(t *testing.T) {
	o := newFixture(t)
	o.offer()
	o.decide(approval.Approve, "stock-count")
	o.decide(approval.Retire, "stock-count")
	assert.Contains(t, o.refusal(), "was deleted on 2026-06-09")
	o.moveTo("2026-06-10")
	assert.Contains(t, o.refusal(named("shelf-count", "shelves")), "needs a new occasion")
	o.ask(stockRequest)
	o.offer()
}
