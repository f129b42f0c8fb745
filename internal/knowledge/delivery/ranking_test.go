package delivery

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/item"
)

func (w fixture) memory(id, title, front string) item.Item {
	return w.item(item.Memory, id, "title: "+title+"\n"+front, "Text of "+id+".")
}

func TestWhatTheAgentDoesBringsWhatItNeeds(t *testing.T) {
	w := crowdedFixture(t, func(w fixture) []item.Item {
		return []item.Item{
			w.memory("a", "Rust modules stay under 500 lines", ""), w.memory("b", "Run cargo with --locked", ""),
			w.memory("c", "ECONNREFUSED means that the database is down", ""), w.memory("d", "Snapshots are reviewed", ""),
		}
	})
	c := w.conversation("s")
	assert.Empty(t, arrived(c.start("startup")+c.ask("Make the notice stand out")))
	assert.Equal(t, "a", arrived(c.read("tui/notice.rs")))
	assert.Equal(t, "b", arrived(c.run(`cargo check && echo "snapshots are fine"`)))
	assert.Empty(t, c.run("./serve"))
	assert.Equal(t, "c", arrived(c.fail("./serve", "connect ECONNREFUSED 127.0.0.1:5432")))

	reasons := w.reasons("s")
	assert.Equal(t, "it ranked high for the path tui/notice.rs", reasons["a"])
	assert.Equal(t, "it ranked high for a command that ran cargo", reasons["b"])
	assert.Equal(t, "it ranked high for the output of serve, which failed", reasons["c"])
	assert.Contains(t, reasons["d"], "no prompt, path or command ranked it high")
}

func TestEachAskOfARequestIsAnswered(t *testing.T) {
	w := crowdedFixture(t, func(w fixture) []item.Item {
		return append(w.fillers("pay", 12, 300, "", "Stripe webhook signature retries."), w.memory("a", "The changelog is written for users", ""))
	})
	assert.Equal(t, "a", arrived(w.conversation("s").ask("Verify the Stripe webhook signature on retries, and update the changelog.")))
}

func TestNearIdenticalNotesDoNotCrowdOutTheConvention(t *testing.T) {
	w := crowdedFixture(t, func(w fixture) []item.Item {
		items := []item.Item{w.item(item.Memory, "how", "title: How this toolkit adds an App option",
			"Declare the field on Config, give it a With function, document its default in the manual, and extend the golden test.")}
		for n := range 80 {
			items = append(items, w.item(item.Memory, fmt.Sprint("note-", n), fmt.Sprintf("title: Add App option flag%d", n),
				fmt.Sprintf("The App option flag%d was added in release %d.", n, n)))
		}
		return items
	})
	context := w.conversation("s").ask("Add an App option")
	assert.Contains(t, context, "Declare the field")
	assert.LessOrEqual(t, strings.Count(context, "was added in"), 6)
}

func TestAScopeWeighsAndTheRestIsListed(t *testing.T) {
	var area []item.Item
	w := crowdedFixture(t, func(w fixture) []item.Item {
		area = w.fillers("area", 40, 300, "scope: src/**", "")
		return append(area, w.memory("a", "Totals are rounded down", "scope: src/**"), w.memory("b", "Totals are shown in bold", "scope: web/**"),
			w.memory("c", "Applied once", "scope: db/**"), w.rule("d", "src/**"))
	})
	c := w.conversation("s")
	context := c.read("src/totals.go")
	assert.Equal(t, "ad", arrived(context))
	assert.Zero(t, countArrived(context, area))
	_, contents, _ := strings.Cut(context, titlesHeading)
	assert.Equal(t, mostOfArea, strings.Count(contents, "area-"))
	assert.Contains(t, contents, "34 more for this path")
	assert.Empty(t, c.read("src/other.go"), "the area is listed once")
	assert.Equal(t, "c", arrived(c.read("db/1.sql")), "the only item about a path is worth sending")
}

func TestOnSaysWhenAnItemIsNeeded(t *testing.T) {
	w := crowdedFixture(t, func(w fixture) []item.Item {
		return []item.Item{
			w.memory("a", "Sign off", "on: {commands: [git commit]}"), w.memory("b", "Start Docker first", "on: {commands: ['pytest']}"),
			w.memory("c", "Ask Legal", "on: {topics: [adding a dependency, 依存関係の追加]}"), w.rule("d", "db/**\non: {commands: ['* migrate|rollback']}"),
		}
	})
	for n, line := range []string{"git -C . commit -m x", "git add -A", "git status --short", "git diff --cached"} {
		assert.Equal(t, "a", arrived(w.conversation(fmt.Sprint("run", n)).run(line)), line)
	}
	for n, c := range [][2]string{{"Fix it and commit", "a"}, {"直してコミットして", "a"}, {"open a PR", "a"}, {"依存関係を追加して", "c"}, {"add the yaml dependency", "c"}} {
		assert.Equal(t, c[1], arrived(w.conversation(fmt.Sprint("ask", n)).ask(c[0])), c[0])
	}
	c := w.conversation("s")
	assert.Equal(t, "d", arrived(c.run("./db rollback")))
	assert.Equal(t, "b", arrived(c.run("uv run pytest -x")))
	assert.Empty(t, c.run("pytest"))
	assert.Equal(t, "b", arrived(c.fail("pytest", "boom")), "a failure is the moment to say it again")
	assert.Empty(t, c.fail("pytest", "boom"))
	c.run("git add .")

	reasons := w.reasons("s")
	assert.Equal(t, "its on names git commit, which the agent was about to run", reasons["a"])
	assert.Equal(t, "its on names pytest, which failed", reasons["b"])
}

func TestOnIsNotBoundByTheTurnsBudgetButDoesNotFlood(t *testing.T) {
	var many []item.Item
	w := crowdedFixture(t, func(w fixture) []item.Item {
		many = w.fillers("many", 40, 500, "on: {commands: [make]}", "")
		return slices.Concat(many, w.fillers("early", 20, 400, "", "The invoice invoice."), w.fillers("lesson", 1, 900, "on: {commands: [npm ci]}", "Text of a."))
	})
	c := w.conversation("s")
	c.run("invoice --check")
	assert.Equal(t, "a", arrived(c.run("npm ci")))
	c = w.conversation("flood")
	assert.InDelta(t, 12, countArrived(c.run("make")+c.run("make")+c.run("make"), many), 2)
}

func TestATitleThatTheBodyRepeatsIsSentOnce(t *testing.T) {
	w := newFixture(t)
	w.approve(w.item(item.Memory, "tabs", "title: Indent with tabs", "- **Indent** with tabs, never with spaces."))
	assert.Equal(t, facts.heading()+"tabs\n  - **Indent** with tabs, never with spaces.", w.conversation("s").ask("hello"))
}
