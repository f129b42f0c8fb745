package main

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"os"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/delivery"
	"ringi/internal/ui/scratch"
)

const (
	courier       = "knowledge-courier"
	courierPrompt = "The invoice total in src/area7/part3/tax.ts is off by one yen after rounding. Find out why, and add a test for the queue that retries it."
)

func courierScenarios() (all []scenario) {
	for _, size := range []struct {
		name   string
		items  int
		target float64
	}{{"1,000", 1_000, 3.5}, {"10,000", 10_000, 6}} {
		for _, job := range []struct {
			name  string
			trial func(*scratch.Machine) (trial, error)
		}{{"start", courierStart}, {"prompt", courierOnPrompt}, {"first touch", courierFirstTouch}, {"later Bash", courierLaterBash}} {
			all = append(all, scenario{
				name: fmt.Sprintf("courier/%s, %s items", job.name, size.name), program: courier, target: size.target,
				prepare: func(m *scratch.Machine) (trial, error) {
					if err := stock(m, size.items); err != nil {
						return trial{}, err
					}
					return job.trial(m)
				},
			})
		}
		all = append(all, scenario{name: fmt.Sprintf("courier/new index, %s items", size.name), program: courier, runs: 3,
			prepare: func(m *scratch.Machine) (trial, error) { return courierWithNoIndex(m, size.items) }},
			scenario{name: fmt.Sprintf("courier/after a decision, %s items", size.name), program: courier, runs: 3,
				prepare: func(m *scratch.Machine) (trial, error) { return courierAfterDecision(m, size.items) }})
	}
	return all
}

// courierAfterDecision is the one event that finds the ledger changed.
func courierAfterDecision(m *scratch.Machine, count int) (trial, error) {
	if err := stock(m, count); err != nil {
		return trial{}, err
	}
	start, err := courierStart(m)
	start.before = func() error {
		count++
		return approveStock(m, count-1, count)
	}
	return start, err
}

// courierWithNoIndex is the event that builds the whole index: the first, and one in a hundred after a decision.
func courierWithNoIndex(m *scratch.Machine, count int) (trial, error) {
	if err := stock(m, count); err != nil {
		return trial{}, err
	}
	h, key, err := ledgerOf(m)
	start, _ := courierStart(m)
	start.before = func() error { return delivery.DropIndex(h, key) }
	return start, err
}

func courierStart(m *scratch.Machine) (trial, error) {
	return trial{event: event(m, host.SessionStart, fields{"source": "startup"}), check: says("item-0:")}, nil
}

func courierOnPrompt(m *scratch.Machine) (trial, error) {
	rewind, err := startedSession(m)
	return trial{event: event(m, host.UserPromptSubmit, fields{"prompt": courierPrompt}), before: rewind, check: says("rounded down")}, err
}

func courierFirstTouch(m *scratch.Machine) (trial, error) {
	rewind, err := startedSession(m)
	read := fields{"tool_name": "Read", "tool_input": fields{"file_path": m.Path("src/area7/part3/tax.ts")}}
	return trial{event: event(m, host.PostToolUse, read), before: rewind, check: says("src/area7/part3/**")}, err
}

func courierLaterBash(m *scratch.Machine) (trial, error) {
	bash := event(m, host.PostToolUse, fields{"tool_name": "Bash", "tool_input": fields{"command": "grep -n round src/area7/part3/tax.ts | head"}})
	if _, err := startedSession(m); err != nil {
		return trial{}, err
	}
	reply, err := m.Hook(courier, bash)
	if err == nil {
		err = says("src/area7/part3/**")(reply)
	}
	return trial{event: bash, check: silent}, err
}

// startedSession opens a session and serves it until it has every project-wide rule. It returns a way back to that moment.
func startedSession(m *scratch.Machine) (func() error, error) {
	reply, err := m.Hook(courier, event(m, host.SessionStart, fields{"source": "startup"}))
	for err == nil && reply != "" {
		reply, err = m.Hook(courier, event(m, host.UserPromptSubmit, fields{"prompt": "ok"}))
	}
	if err != nil {
		return nil, err
	}
	h, err := m.Home()
	if err != nil {
		return nil, err
	}
	sessions, err := session.All(h)
	if err != nil {
		return nil, err
	}
	path := sessions[0].Path("delivered-main")
	info, err := os.Stat(path)
	return func() error { return os.Truncate(path, info.Size()) }, err
}

// stocked is the first machine of each size. The others copy it, since approving syncs every text to disk.
var stocked = map[int]*scratch.Machine{}

// stock gives a machine its items, and their index.
func stock(m *scratch.Machine, count int) (err error) {
	if first := stocked[count]; first != nil {
		err = errors.Join(os.RemoveAll(m.Project), os.CopyFS(m.Project, os.DirFS(first.Project)), os.CopyFS(m.User, os.DirFS(first.User)))
	} else {
		stocked[count] = m
		err = errors.Join(approveStock(m, 0, count), m.Write("src/area7/part3/tax.ts", "export const round = Math.floor\n"))
	}
	if err == nil {
		_, err = m.Hook(courier, event(m, host.SessionStart, fields{"source": "startup"}))
	}
	return err
}

func ledgerOf(m *scratch.Machine) (home.Home, project.Key, error) {
	h, err := m.Home()
	if err != nil {
		return h, "", err
	}
	p, err := project.Find(h, m.Project)
	if err == nil {
		p, err = p.Establish(h)
	}
	return h, p.Key, err
}

// approveStock writes straight to the ledger: of each hundred, 1 project-wide rule, 29 scoped rules, 20 scoped memories and 50 others.
func approveStock(m *scratch.Machine, from, to int) error {
	h, key, err := ledgerOf(m)
	if err != nil {
		return err
	}
	words := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 8, 20_000)
	person := approval.PersonAt(h, approval.Terminal, "")
	return approval.Open(h, key).Update(func(tx *approval.Tx) error {
		for n := from; n < to; n++ {
			it, err := stockItem(n, words)
			if err != nil {
				return err
			}
			if err := tx.AddText(it, approval.Entry{Act: approval.Propose, Actor: person}); err != nil {
				return err
			}
			if err := tx.Add(approval.Entry{Act: approval.Approve, Kind: it.Kind, Item: it.ID, Digest: it.Digest, Actor: person}); err != nil {
				return err
			}
		}
		return nil
	})
}

func stockItem(n int, words *rand.Zipf) (item.Item, error) {
	kind, scope, title, body := item.Memory, "", sentence(words, 6), sentence(words, 40)
	if n%100 < 30 {
		kind = item.Rule
	}
	if n%100 > 0 && n%100 < 50 {
		scope = fmt.Sprintf("scope: src/area%d/part%d/**\n", n%100, n/100%20)
	}
	if n == 99 {
		title, body = "Invoice totals are rounded down", "Tax is worked out once for each invoice, to the yen, and rounded down."
	}
	id := fmt.Sprint("item-", n)
	return item.Parse(kind, item.ID(id), id+".md", fmt.Appendf(nil, "---\ntitle: %s\n%s---\n%s\n", title, scope, body))
}

// sentence draws words as a language does. The commonest are the prompt's own, which gives its search the most to read.
func sentence(words *rand.Zipf, length int) string {
	common := strings.Fields("test add find queue retries total part tax")
	drawn := make([]string, length)
	for i := range drawn {
		if rank := int(words.Uint64()); rank < len(common) {
			drawn[i] = common[rank]
		} else {
			drawn[i] = fmt.Sprint("word", rank)
		}
	}
	return strings.Join(drawn, " ")
}
