package delivery

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

// fillers are memories of about a given size that share no word with each other, or with any request, but for a subject.
func (w fixture) fillers(name string, count, size int, front, subject string) []item.Item {
	random := rand.New(rand.NewPCG(uint64(count), uint64(len(name))))
	word := func() string {
		letters := []byte("zq......")
		for i := 2; i < len(letters); i++ {
			letters[i] = byte('a' + random.IntN(26))
		}
		return string(letters)
	}
	items := make([]item.Item, count)
	for n := range items {
		body := subject
		for len(body) < size {
			body += " " + word()
		}
		items[n] = w.item(item.Memory, fmt.Sprint(name, "-", n), "title: "+word()+"\n"+front, body+".")
	}
	return items
}

// crowdedFixture has too many facts to send them all, and some more items.
func crowdedFixture(t *testing.T, more func(w fixture) []item.Item) fixture {
	t.Helper()
	w := newFixture(t)
	w.approve(append(w.fillers("zfill", 50, 1000, "", ""), more(w)...)...)
	return w
}

func countArrived(context string, items []item.Item) (count int) {
	for _, it := range items {
		count += strings.Count(context, it.Body)
	}
	return count
}

func (c conversation) run(line string) string { return c.use("Bash", fields{"command": line}) }

func (c conversation) fail(line, output string) string {
	return c.send(host.PostToolUseFailure, fields{"tool_name": "Bash", "tool_input": fields{"command": line}, "error": "Exit code 1\n" + output})
}

func (w fixture) reasons(id session.ID) map[string]string {
	explanations, err := Explain(w.Home, w.Project(), session.Of(w.Home, id), lang.English)
	require.NoError(w.t, err)
	reasons := map[string]string{}
	for _, e := range explanations {
		reasons[e.ID] = e.Reason
	}
	return reasons
}

func TestAllThatAppliesArrivesWhileItFits(t *testing.T) {
	w := newFixture(t)
	unscoped, here := w.fillers("any", 30, 500, "", ""), w.fillers("here", 8, 500, "scope: src/**", "")
	elsewhere := w.fillers("other", 40, 1000, "scope: web/**", "")
	w.approve(slices.Concat(unscoped, here, elsewhere)...)
	c := w.conversation("s")

	opening := c.start("startup") + c.ask("hello")
	assert.Equal(t, len(unscoped), countArrived(opening, unscoped))
	assert.Zero(t, countArrived(opening, here))
	assert.Equal(t, len(here), countArrived(c.read("src/a.go"), here))
	assert.Zero(t, countArrived(c.read("web/a.ts")+c.ask("thanks"), elsewhere), "these do not fit, and nothing is about them")
}

func TestALaterAreaArrivesWholeOnceTheWindowHasRoom(t *testing.T) {
	w := newFixture(t)
	api, web := w.fillers("api", 14, 1000, "scope: api/**", ""), w.fillers("front", 14, 1000, "scope: web/**", "")
	w.approve(slices.Concat(api, web)...)
	c := w.conversation("s")
	assert.Equal(t, len(api), countArrived(c.ask("ok")+c.read("api/a.go")+c.read("api/b.go"), api))
	assert.Zero(t, countArrived(c.read("web/a.ts"), web))
	w.approve(w.rule("a", "db/**"))
	for range windowTurns {
		assert.Empty(t, c.ask("thanks"))
	}
	w.approve(w.rule("b", "db/**"))
	assert.Empty(t, c.ask("thanks"), "a decision does not bring the places that the agent has left")
	assert.Equal(t, len(web), countArrived(c.read("web/b.ts")+c.read("web/c.ts"), web))
}

func TestTitlesAndWholeAreasShareTheWindow(t *testing.T) {
	w := newFixture(t)
	items := slices.Concat(w.fillers("any", 15, 1000, "", ""), w.fillers("small", 6, 1030, "scope: small/**", ""))
	for area := range 3 {
		for n := range 8 {
			items = append(items, w.item(item.Memory, fmt.Sprintf("a-rather-long-name-that-takes-room-in-a-list-%d-%d", area, n),
				fmt.Sprintf("title: %s\nscope: area%d/**", strings.Repeat("zq ", 25), area), strings.Repeat("zx ", 500)))
		}
	}
	w.approve(items...)
	c := w.conversation("s")
	spent := host.Length(c.start("startup"))
	for _, path := range []string{"area0/a", "area1/a", "area2/a", "small/a"} {
		spent += host.Length(c.ask("ok") + c.read(path))
	}
	assert.Less(t, spent, 24_000)
}

func TestLookingAroundLeavesTheBudgetForTheWork(t *testing.T) {
	w := crowdedFixture(t, func(w fixture) []item.Item {
		return append(w.fillers("log", 8, 400, "", "The git log."), w.memory("a", "Search with rg, not grep", ""))
	})
	assert.Equal(t, 1, strings.Count(w.conversation("log").run("git log --oneline"), "The git log."))
	assert.Equal(t, "a", arrived(w.conversation("grep").run("grep -rn total .")))
}

func TestOneItemTooManyDoesNotChangeEverything(t *testing.T) {
	w := newFixture(t)
	facts := w.fillers("any", 44, 500, "", "")
	w.approve(facts...)
	c := w.conversation("s")
	assert.Zero(t, countArrived(c.start("startup")+c.ask("hello"), facts))
	assert.Empty(t, c.run("git diff --stat"), "looking around is not work")
	arrived := countArrived(c.read("a.go")+c.read("b.go")+c.run("make"), facts)
	assert.Greater(t, arrived, 35)
	assert.Less(t, arrived, len(facts))
}

func TestTheCostDoesNotGrowWithTheKnowledge(t *testing.T) {
	subjects := []string{"invoice", "webhook", "ledger", "cache", "queue", "schema"}
	w := crowdedFixture(t, func(w fixture) (items []item.Item) {
		for n, subject := range subjects {
			items = append(items, w.fillers(subject, 25+n, 600, "", "The "+subject+" "+subject+" module.")...)
		}
		return append(items, w.fillers("last", 1, 900, "on: {commands: [npm publish]}", "Text of a.")...)
	})
	c := w.conversation("s")
	c.start("startup")
	var turns []int
	for _, subject := range subjects {
		turn := c.ask("Fix the "+subject+" module") + c.read("src/"+subject+"/"+subject+".go") + c.run("make "+subject)
		assert.Contains(t, turn, "The "+subject, "every turn has a budget")
		turns = append(turns, host.Length(turn))
		assert.Empty(t, c.read("src/"+subject+"/"+subject+".go")+c.run("make "+subject), "doing it again brings no second best")
	}
	for last := windowTurns; last <= len(turns); last++ {
		sum := 0
		for _, size := range turns[last-windowTurns : last] {
			sum += size
		}
		assert.Less(t, sum, 24_000)
	}
	assert.Equal(t, "a", arrived(c.run("npm publish")), "the ranking leaves room for what on asks for")
	assert.Empty(t, c.ask("thanks, that is all"), "nothing spills into a turn that needs nothing")
	assert.Contains(t, slices.Collect(maps.Values(w.reasons("s"))), "it applied, but better matches had used up the turn's budget")
}

func TestAnAgentThatWorksAloneGetsANewBudget(t *testing.T) {
	var late []item.Item
	w := crowdedFixture(t, func(w fixture) []item.Item {
		late = w.fillers("late", 3, 900, "", "The webhook.")
		return append(w.fillers("early", 20, 300, "", "The invoice invoice."), late...)
	})
	c := w.conversation("s")
	c.run("invoice --check")
	require.Zero(t, countArrived(c.run("webhook --ping"), late))
	for n := range stepsPerTurn {
		c.read(fmt.Sprint("file", n))
	}
	assert.Equal(t, len(late), countArrived(c.run("webhook --ping"), late))
}

func TestAReplyKeepsToItsClientsLimit(t *testing.T) {
	const limit = 1500
	w := newFixture(t)
	items := append(w.fillers("any", 10, 400, "", ""), w.manyRules(10, "")...)
	w.approve(append(items, w.item(item.Memory, "long", "title: Long", strings.Repeat("word ", 1000)))...)
	hook := Hook()
	hook.Client = limitedClient{clients.Default(), limit}
	var all strings.Builder
	for range 12 {
		event := fmt.Sprintf(`{"hook_event_name":"UserPromptSubmit","session_id":"s","cwd":%q,"prompt":"ok"}`, w.Root)
		context := gjson.Get(testenv.RunHook(hook, event, w.Home.Env), "hookSpecificOutput.additionalContext").Str
		assert.LessOrEqual(t, host.Length(context), limit)
		all.WriteString(context + "\n")
	}
	assert.Equal(t, len(items), countArrived(all.String(), items))
	assert.Contains(t, all.String(), cutMark)
}

type limitedClient struct {
	host.Client
	limit int
}

func (c limitedClient) Capabilities(home.Env, host.Event) host.Capabilities {
	return host.Capabilities{MaxContext: c.limit}
}
