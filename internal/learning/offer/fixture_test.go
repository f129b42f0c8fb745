package offer_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/learning/offer"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/deciding"
	"ringi/internal/review/upkeep"
	"ringi/internal/test/testenv"
)

const (
	stockRequest      = "count the stock in the warehouse"
	stockAgain        = "how many cases are on the shelves this week"
	stockFile         = ".claude/agents/stock-count.md"
	readingIsAllowed  = `{"permissions": {"allow": ["Read", "Bash(ls:*)"]}}`
	localSettingsFile = ".claude/settings.local.json"
)

// A fixture is a project in which a person asks for work, and answers offers.
type fixture struct {
	*testenv.Machine
	t        *testing.T
	from     caller.Caller
	sessions int
}

// newFixture has a short personal-data rule in force, since the ready one is slow to check.
func newFixture(t *testing.T) *fixture {
	t.Helper()
	o := fixtureWithoutRule(t)
	o.Write(".ringi/rules/personal-data.md", "---\ntitle: Send no personal data out\n---\n")
	_, err := upkeep.Run(o.workspace())
	require.NoError(t, err)
	o.decide(approval.Approve, "personal-data")
	return o
}

// fixtureWithoutRule has had the stock counted twice today.
func fixtureWithoutRule(t *testing.T) *fixture {
	t.Helper()
	o := &fixture{Machine: testenv.New(t), t: t}
	o.Write(localSettingsFile, readingIsAllowed)
	o.ask(stockRequest, stockAgain)
	return o
}

func (o *fixture) moveTo(day string) {
	o.t.Helper()
	midnight, err := time.Parse(time.DateOnly, day)
	require.NoError(o.t, err)
	o.SetClock(midnight.Add(10 * time.Hour))
}

// ask notes each request, in a session of its own, a minute after the last.
func (o *fixture) ask(requests ...string) {
	for _, request := range requests {
		o.sessions++
		o.SetClock(o.Home.Now().Add(time.Minute))
		file := o.Home.Path("notes", o.Home.Now().Format(time.DateOnly)+".md")
		old, _ := os.ReadFile(file)
		o.Write(file, fmt.Sprintf("%s- %s [session:%08d] 依頼: %s\n", old, o.Home.Now().Format("15:04"), o.sessions, request))
	}
}

func stockDraft() offer.Draft {
	return offer.Draft{
		Slug: "stock-count", Domain: "inventory", Occasions: []string{stockRequest, stockAgain},
		Description: "Use for inventory questions.", Instructions: "Count by the case.", Tools: []string{"Read"},
	}
}

func (o *fixture) maker() *offer.Maker {
	o.t.Helper()
	maker, err := offer.Open(o.Home, o.Root, o.from, o.from.Actor(approval.MCP))
	require.NoError(o.t, err)
	return maker
}

// try offers the stock count, as changed.
func (o *fixture) try(changes ...func(*offer.Draft)) (offer.Offer, error) {
	o.t.Helper()
	draft := stockDraft()
	for _, change := range changes {
		change(&draft)
	}
	return o.maker().Make(draft)
}

func (o *fixture) offer(changes ...func(*offer.Draft)) offer.Offer {
	o.t.Helper()
	made, err := o.try(changes...)
	require.NoError(o.t, err)
	return made
}

func (o *fixture) refusal(changes ...func(*offer.Draft)) string {
	o.t.Helper()
	_, err := o.try(changes...)
	require.Error(o.t, err)
	return err.Error()
}

func named(slug, domain string) func(*offer.Draft) {
	return func(d *offer.Draft) { d.Slug, d.Domain = slug, domain }
}

func citing(requests ...string) func(*offer.Draft) {
	return func(d *offer.Draft) { d.Occasions = requests }
}

func holding(tools ...string) func(*offer.Draft) { return func(d *offer.Draft) { d.Tools = tools } }

func routed(route offer.Route) func(*offer.Draft) { return func(d *offer.Draft) { d.Route = route } }

func (o *fixture) workspace() *review.Workspace {
	return &review.Workspace{Home: o.Home, Project: o.Project()}
}

func (o *fixture) decide(act approval.Act, id item.ID) review.Outcome {
	o.t.Helper()
	workspace := o.workspace()
	view, err := deciding.Show(workspace, act, id, "")
	require.NoError(o.t, err)
	outcomes, err := deciding.Decide(workspace, approval.PersonAt(o.Home, approval.Terminal, ""), "", view.Decision)
	require.NoError(o.t, err)
	require.NoError(o.t, outcomes[0].Err)
	return outcomes[0]
}

func (o *fixture) summaryOf(id item.ID) string {
	o.t.Helper()
	view, err := deciding.Show(o.workspace(), approval.Approve, id, "")
	require.NoError(o.t, err)
	return view.Summary().In(lang.English)
}

// row is the fields of an agent's line in the index.
func (o *fixture) row(slug string) string {
	o.t.Helper()
	for line := range strings.Lines(o.Read(filepath.Join(o.Home.Dir, "agents", "AGENTS.md"))) {
		if strings.HasPrefix(line, "- ["+slug+"]") {
			return strings.TrimSpace(line[strings.LastIndex(line, "["):])
		}
	}
	return ""
}

func (o *fixture) waiting() []item.ID {
	o.t.Helper()
	ids, err := deciding.Eligible(o.workspace(), approval.Approve)
	require.NoError(o.t, err)
	return ids
}
