package refresh

import (
	"fmt"
	"os"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/item"
	"ringi/internal/test/testenv"
)

type fixture struct {
	*testenv.Machine
	t *testing.T
}

func newFixture(t *testing.T) fixture { return fixture{testenv.New(t), t} }

func (w fixture) queue() Queue {
	return Queue{Home: w.Home, Project: w.Project(), By: approval.Actor{Type: approval.Agent, Name: "claude"}}
}

// enter takes the memory "m" with that front matter through some acts.
func (w fixture) enter(front string, acts ...approval.Act) item.Item {
	w.t.Helper()
	it, err := item.Parse(item.Memory, "m", "m.md", []byte("---\n"+front+"\n---\nPort 80.\n"))
	require.NoError(w.t, err)
	require.NoError(w.t, approval.Open(w.Home, w.Project().Key).Update(func(tx *approval.Tx) error {
		for _, act := range acts {
			require.NoError(w.t, tx.AddText(it, approval.Entry{Act: act, Actor: approval.PersonAt(w.Home, approval.Terminal, "")}))
		}
		return nil
	}))
	return it
}

func (w fixture) approve(front string) item.Item {
	return w.enter(front, approval.Propose, approval.Approve)
}

// Current runs [Detect], then lists the open tasks or all of them.
func (w fixture) tasks() (all []string) {
	w.t.Helper()
	_, err := Detect(w.Home, w.Project())
	require.NoError(w.t, err)
	tasks, err := w.queue().Tasks()
	require.NoError(w.t, err)
	for _, t := range tasks {
		all = append(all, fmt.Sprint(t.Cause, " ", t.State))
	}
	return all
}

func (w fixture) request(cause Cause) Task {
	w.t.Helper()
	id, _, err := w.queue().Request(Request{Item: "m", Cause: cause, Note: "The port moved."})
	require.NoError(w.t, err)
	task, err := w.queue().Find(string(id))
	require.NoError(w.t, err)
	return task
}

func TestOneTaskIsOpenPerItemAndCause(t *testing.T) {
	w := newFixture(t)
	w.enter("title: a", approval.Propose)
	_, _, err := w.queue().Request(Request{Item: "m", Cause: Outdated, Note: "n"})
	require.ErrorContains(t, err, "no approved item")
	w.enter("title: a", approval.Approve)

	first := w.request(Outdated)
	assert.Equal(t, first, w.request(Outdated))
	w.request(Unclear)
	_, err = w.queue().Find("m")
	require.ErrorContains(t, err, "has 2 refreshes")
	require.NoError(t, w.queue().Dismiss(first, "It did not."))
	assert.NotEqual(t, first.ID, w.request(Outdated).ID)
	assert.Equal(t, []string{"outdated dismissed", "unclear open", "outdated open"}, w.tasks())

	w.enter("title: a", approval.Retire)
	assert.Equal(t, []string{"outdated dismissed", "unclear resolved", "outdated resolved"}, w.tasks())
}

func TestAnAnsweredTaskFollowsItsProposal(t *testing.T) {
	for fate, want := range map[approval.Act]string{
		approval.Approve: "outdated resolved", approval.Reject: "outdated open", approval.Expire: "outdated open",
	} {
		w := newFixture(t)
		w.approve("title: a")
		task := w.request(Outdated)
		require.ErrorContains(t, w.queue().Answer(task), "no new version")
		w.enter("title: b", approval.Propose)
		require.NoError(t, w.queue().Answer(task))
		w.enter("title: c", approval.Propose)
		assert.Equal(t, []string{"outdated answered"}, w.tasks())
		assert.Equal(t, task.ID, w.request(Outdated).ID)

		w.enter("title: c", fate)
		assert.Equal(t, []string{want}, w.tasks(), fate)
	}
}

func TestALostScopeOrCitedFileOpensATask(t *testing.T) {
	w := newFixture(t)
	for _, file := range []string{"src/a.go", "src/deep/b.go", "src/a_test.go", "Makefile"} {
		w.Write(file, "x\n")
	}
	w.approve(`{scope: ["src/**/*.go", "!**/*_test.go"], evidence: ["Makefile:1", "https://example.com/a.html", "agreed in review", abc1234]}`)
	assert.Empty(t, w.tasks())
	require.NoError(t, os.Remove(w.Path("src/a.go")))
	assert.Empty(t, w.tasks())

	require.NoError(t, os.RemoveAll(w.Path("src/deep")))
	require.NoError(t, os.Remove(w.Path("Makefile")))
	assert.Equal(t, []string{"scope-empty open", "evidence-gone open"}, w.tasks())
	w.Write(watchPath(w.Home, w.Project()), "{damaged")
	assert.Equal(t, []string{"scope-empty open", "evidence-gone open"}, w.tasks())

	require.NoError(t, w.queue().Dismiss(w.request(ScopeEmpty), "It is on another branch."))
	w.Write("Makefile", "x\n")
	w.Home.Env = w.Home.Env.With("LANG", "ja_JP")
	assert.Equal(t, []string{"scope-empty dismissed", "evidence-gone dismissed"}, w.tasks())
	require.NoError(t, os.Remove(w.Path("Makefile")))
	assert.Equal(t, []string{"scope-empty dismissed", "evidence-gone dismissed", "evidence-gone open"}, w.tasks())
}

func TestAScopeThatNeverMatchedOpensNoTask(t *testing.T) {
	w := newFixture(t)
	require.NoError(t, Baseline(w.Home, w.Project(), w.approve("scope: migrations/**")))
	assert.Empty(t, w.tasks())
	w.Write("migrations/1.sql", "")
	assert.Empty(t, w.tasks())
	require.NoError(t, os.RemoveAll(w.Path("migrations")))
	assert.Equal(t, []string{"scope-empty open"}, w.tasks())
}

const patch = "@@ -3,2 +3,2 @@\n ---\n-Port 80.\n+Port 8080.\n"

func TestAPatchMustApplyToTheTextInForce(t *testing.T) {
	w := newFixture(t)
	current := w.approve("title: a")
	for _, form := range []string{patch, "\uFEFF--- m.md\r\n+++ new.md\r\n" + patch} {
		patched, err := Apply(form, current)
		require.NoError(t, err)
		assert.Equal(t, "Port 8080.", patched.Body)
	}
	for _, bad := range []string{"Use port 8080.", "@@ -4 +4 @@\n-Port 81.\n+Port 82.\n"} {
		_, _, err := w.queue().Request(Request{Item: "m", Cause: Outdated, Note: "n", Patch: bad})
		require.ErrorContains(t, err, "does not apply")
	}
	assert.Empty(t, w.tasks())
}

func FuzzApply(f *testing.F) {
	f.Add(patch)
	f.Fuzz(func(t *testing.T, patch string) {
		if patched, err := Apply(patch, item.Item{ID: "m", Kind: item.Memory, Text: "---\ntitle: a\n---\nPort 80.\n"}); err == nil {
			assert.Equal(t, item.DigestOf(patched.Text), patched.Digest)
		}
	})
}
