//go:build stress && linux

package stress

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"
)

// A worker acts only on its own items, so it knows what each answer must be.
type worker struct {
	*machine
	number int
	dice   *rand.Rand

	histories       map[string]string // of each item, as far as it was acknowledged
	unsure          map[string]bool   // items on which an act timed out, but may still have been recorded
	requests, found []string
	sessions        int
	done, refused   map[string]int // by kind of act
}

func TestConcurrentProcesses(t *testing.T) {
	w := newMachine(t)
	crowd := make([]*worker, *processes)
	var running sync.WaitGroup
	for i := range crowd {
		m := &worker{
			machine: w, number: i, dice: random(i),
			histories: map[string]string{}, unsure: map[string]bool{}, done: map[string]int{}, refused: map[string]int{},
		}
		crowd[i] = m
		running.Go(func() {
			for n := i; n < *acts && !t.Failed(); n += len(crowd) {
				m.act(trialName(n))
			}
		})
	}
	running.Wait()

	w.assertHealthyAfterUpkeep()
	ledger := map[string]string{}
	for line := range strings.Lines(w.read(w.stored("ledger.jsonl"))) {
		id := gjson.Get(line, "item").Str
		ledger[id] = strings.TrimSpace(ledger[id] + " " + gjson.Get(line, "act").Str)
	}
	notes, findings := w.notes(), w.must(ringi("finding", "list", "--json"))
	done, refused := map[string]int{}, map[string]int{}
	for _, m := range crowd {
		m.audit(ledger, notes, findings)
		for kind := range m.done {
			done[kind] += m.done[kind]
		}
		for kind := range m.refused {
			refused[kind] += m.refused[kind]
		}
	}
	for _, kind := range []string{"check", "note", "proposal", "decision", "finding"} {
		assert.Greater(t, done[kind], refused[kind], kind)
		t.Logf("%s: %d acknowledged, %d gave up waiting and said so", kind, done[kind], refused[kind])
	}
	w.enforces()
}

// assertHealthyAfterUpkeep first lets ringi finish any decision that timed out.
func (w *machine) assertHealthyAfterUpkeep() {
	w.t.Helper()
	w.must(ringi("list"))
	w.must(w.bash("ls"))
	w.assertHealthy()
}

func (m *worker) audit(ledger map[string]string, notes, findings string) {
	for id, history := range m.histories {
		if m.unsure[id] {
			assert.Regexp(m.t, `^`+history+` ?\w*$`, ledger[id], id)
			continue
		}
		assert.Equal(m.t, history, ledger[id], id)
		if isRule(id) {
			assert.Equal(m.t, strings.HasSuffix(history, "approve"), m.read(ruleFile(id)) == ruleText(id), "%s: %s", id, history)
		}
	}
	for _, request := range m.requests {
		require.Equal(m.t, 1, strings.Count(notes, request), request)
	}
	for _, subject := range m.found {
		require.Equal(m.t, 1, strings.Count(findings, quote(subject)), subject)
	}
}

func (m *worker) act(name string) {
	waiting, inForce := m.items("propose"), m.items("approve")
	switch roll := m.dice.IntN(100); {
	case roll < 35:
		m.check()
	case roll < 65:
		m.note("Please tidy " + name)
	case roll < 70:
		if m.attempt("finding", finding(name), func(r result) bool { return r.succeeded() }) {
			m.found = append(m.found, name)
		}
	case roll < 74 && len(inForce) > 0:
		m.decide("retire", inForce[0], "Retired")
	case roll < 77 && len(waiting) > 0:
		m.decide("reject", waiting[0], "Rejected")
	case roll < 88 && len(waiting) > 0:
		m.decide("approve", waiting[0], "Approved")
	default:
		m.propose(name)
	}
}

// items lists the items whose history is known and ends with the given act.
func (m *worker) items(last string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.histories)), func(id string) bool {
		return m.unsure[id] || !strings.HasSuffix(m.histories[id], last)
	})
}

// attempt accepts one kind of failure: under this load a program may time out, as long as it says so.
func (m *worker) attempt(kind string, c call, acknowledged func(result) bool) bool {
	r, err := m.try(c, runToEnd)
	if assert.NoError(m.t, err) && acknowledged(r) {
		m.done[kind]++
		return true
	}
	assert.Regexp(m.t, `still holds this lock`, r.out, "%s %s %s", c.program, c.args, c.stdin)
	m.refused[kind]++
	return false
}

func isRule(id string) bool { return strings.HasPrefix(id, "rule-") }

func (m *worker) check() {
	id, want := sentinel, "deny"
	if own := slices.DeleteFunc(m.items(""), func(id string) bool { return !isRule(id) }); len(own) > 0 && m.dice.IntN(4) > 0 {
		if id = own[m.dice.IntN(len(own))]; !strings.HasSuffix(m.histories[id], "approve") {
			want = pass
		}
	}
	m.attempt("check", m.bash(id), func(r result) bool {
		assert.Contains(m.t, []string{want, "ask"}, decision(r.out), "%s: %s", id, m.histories[id])
		return decision(r.out) == want
	})
}

func (m *worker) note(request string) {
	c, err := m.ask(fmt.Sprintf("%03d-%04d", m.number, m.sessions), request)
	if assert.NoError(m.t, err) && m.attempt("note", c, func(r result) bool { return r.succeeded() && r.out == "" }) {
		m.requests = append(m.requests, request)
		return
	}
	m.sessions++ // a session is told of a failure once, so its silence would no longer mean success
}

func (m *worker) propose(name string) {
	kind, text := "memory", "---\ntitle: About "+name+"\n---\n"
	if m.dice.IntN(3) == 0 {
		kind, text = "rule", ruleText("rule-"+name)
	}
	id := kind + "-" + name
	c, err := m.proposal(kind, id, text)
	if assert.NoError(m.t, err) {
		m.enter(id, "propose", m.attempt("proposal", c, result.succeeded))
	}
}

func (m *worker) decide(act, id, says string) {
	c := typed(act, id)
	if m.dice.IntN(2) == 0 {
		if _, err := m.try(m.slash(id, act, id), runToEnd); err != nil {
			m.t.Error(err)
		}
		c = m.slash(id, act, id+" yes")
	}
	m.enter(id, act, m.attempt("decision", c, func(r result) bool { return strings.Contains(r.out, says+" "+id) }))
}

func (m *worker) enter(id, act string, acknowledged bool) {
	if !acknowledged {
		act, m.unsure[id] = "", true
	}
	m.histories[id] = strings.TrimSpace(m.histories[id] + " " + act)
}
