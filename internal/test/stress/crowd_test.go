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

// A member of the crowd acts on items of its own, so it knows what each answer must be.
type member struct {
	*world
	number int
	dice   *rand.Rand

	histories        map[string]string // of each item, as far as it was acknowledged
	unsure           map[string]bool   // items on which an act gave up, and may yet have been made
	requests, found  []string
	sessions         int
	done, turnedAway map[string]int // by kind of act
}

func TestCrowd(t *testing.T) {
	w := newWorld(t)
	crowd := make([]*member, *processes)
	var running sync.WaitGroup
	for i := range crowd {
		m := &member{
			world: w, number: i, dice: random(i),
			histories: map[string]string{}, unsure: map[string]bool{}, done: map[string]int{}, turnedAway: map[string]int{},
		}
		crowd[i] = m
		running.Go(func() {
			for n := i; n < *acts && !t.Failed(); n += len(crowd) {
				m.act(trialName(n))
			}
		})
	}
	running.Wait()

	w.isSoundOnceTended()
	ledger := map[string]string{}
	for line := range strings.Lines(w.read(w.stored("ledger.jsonl"))) {
		id := gjson.Get(line, "item").Str
		ledger[id] = strings.TrimSpace(ledger[id] + " " + gjson.Get(line, "act").Str)
	}
	notes, findings := w.notes(), w.must(ringi("finding", "list", "--json"))
	done, turnedAway := map[string]int{}, map[string]int{}
	for _, m := range crowd {
		m.audit(ledger, notes, findings)
		for kind := range m.done {
			done[kind] += m.done[kind]
		}
		for kind := range m.turnedAway {
			turnedAway[kind] += m.turnedAway[kind]
		}
	}
	for _, kind := range []string{"check", "note", "proposal", "decision", "finding"} {
		assert.Greater(t, done[kind], turnedAway[kind], kind)
		t.Logf("%s: %d acknowledged, %d gave up waiting and said so", kind, done[kind], turnedAway[kind])
	}
	w.enforces()
}

// isSoundOnceTended lets a decision that ran out of time be finished first.
func (w *world) isSoundOnceTended() {
	w.t.Helper()
	w.must(ringi("list"))
	w.must(w.bash("ls"))
	w.isSound()
}

func (m *member) audit(ledger map[string]string, notes, findings string) {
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

func (m *member) act(name string) {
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

// items are those whose history is sure, and ends with an act.
func (m *member) items(last string) []string {
	return slices.DeleteFunc(slices.Sorted(maps.Keys(m.histories)), func(id string) bool {
		return m.unsure[id] || !strings.HasSuffix(m.histories[id], last)
	})
}

// attempt accepts one way to fail: among this many writers, a program may give up waiting for a lock, if it says so.
func (m *member) attempt(kind string, c call, acknowledged func(result) bool) bool {
	r, err := m.try(c, natural)
	if assert.NoError(m.t, err) && acknowledged(r) {
		m.done[kind]++
		return true
	}
	assert.Regexp(m.t, `still holds this lock`, r.out, "%s %s %s", c.program, c.args, c.stdin)
	m.turnedAway[kind]++
	return false
}

func isRule(id string) bool { return strings.HasPrefix(id, "rule-") }

func (m *member) check() {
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

func (m *member) note(request string) {
	c, err := m.ask(fmt.Sprintf("%03d-%04d", m.number, m.sessions), request)
	if assert.NoError(m.t, err) && m.attempt("note", c, func(r result) bool { return r.succeeded() && r.out == "" }) {
		m.requests = append(m.requests, request)
		return
	}
	m.sessions++ // a session is told of a failure once, so its silence would no longer mean success
}

func (m *member) propose(name string) {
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

func (m *member) decide(act, id, says string) {
	c := typed(act, id)
	if m.dice.IntN(2) == 0 {
		if _, err := m.try(m.slash(id, act, id), natural); err != nil {
			m.t.Error(err)
		}
		c = m.slash(id, act, id+" yes")
	}
	m.enter(id, act, m.attempt("decision", c, func(r result) bool { return strings.Contains(r.out, says+" "+id) }))
}

func (m *member) enter(id, act string, acknowledged bool) {
	if !acknowledged {
		act, m.unsure[id] = "", true
	}
	m.histories[id] = strings.TrimSpace(m.histories[id] + " " + act)
}
