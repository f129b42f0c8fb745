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
	deliveryProgram = "knowledge-courier"
	samplePrompt    = "The invoice total in src/area7/part3/tax.ts is off by one yen after rounding. Find out why, and add a test for the queue that retries it."
)

func deliveryScenarios() (all []scenario) {
	for _, size := range []struct {
		name   string
		items  int
		target float64
	}{{"1,000", 1_000, 3.5}, {"10,000", 10_000, 6}} {
		for _, job := range []struct {
			name  string
			trial func(*scratch.Machine) (trial, error)
		}{{"start", deliveryAtStart}, {"prompt", deliveryOnPrompt}, {"first touch", deliveryOnFirstRead}, {"later Bash", deliveryOnLaterBash},
			{"failed command", deliveryOnFailure}, {"Bash after a failure", deliveryAfterFailure}} {
			all = append(all, scenario{
				name: fmt.Sprintf("courier/%s, %s items", job.name, size.name), program: deliveryProgram, target: size.target,
				prepare: func(m *scratch.Machine) (trial, error) {
					if err := populate(m, size.items); err != nil {
						return trial{}, err
					}
					return job.trial(m)
				},
			})
		}
		all = append(all, scenario{name: fmt.Sprintf("courier/new index, %s items", size.name), program: deliveryProgram, runs: 3,
			prepare: func(m *scratch.Machine) (trial, error) { return deliveryWithNoIndex(m, size.items) }},
			scenario{name: fmt.Sprintf("courier/after a decision, %s items", size.name), program: deliveryProgram, runs: 3,
				prepare: func(m *scratch.Machine) (trial, error) { return deliveryAfterDecision(m, size.items) }})
	}
	return all
}

// deliveryAfterDecision times the first event after a change to the ledger.
func deliveryAfterDecision(m *scratch.Machine, count int) (trial, error) {
	if err := populate(m, count); err != nil {
		return trial{}, err
	}
	start, err := deliveryAtStart(m)
	start.before = func() error {
		count++
		return approveItems(m, count-1, count)
	}
	return start, err
}

// deliveryWithNoIndex times an event that builds the whole index, as the very first does, and one in a hundred after a decision.
func deliveryWithNoIndex(m *scratch.Machine, count int) (trial, error) {
	if err := populate(m, count); err != nil {
		return trial{}, err
	}
	h, key, err := ledgerOf(m)
	start, _ := deliveryAtStart(m)
	start.before = func() error { return delivery.DropIndex(h, key) }
	return start, err
}

func deliveryAtStart(m *scratch.Machine) (trial, error) {
	return trial{event: event(m, host.SessionStart, fields{"source": "startup"}), check: replyHas("item-0:")}, nil
}

func deliveryOnPrompt(m *scratch.Machine) (trial, error) {
	rewind, err := startedSession(m)
	return trial{event: event(m, host.UserPromptSubmit, fields{"prompt": samplePrompt}), before: rewind, check: replyHas("rounded down")}, err
}

func deliveryOnFirstRead(m *scratch.Machine) (trial, error) {
	rewind, err := startedSession(m)
	read := fields{"tool_name": "Read", "tool_input": fields{"file_path": m.Path("src/area7/part3/tax.ts")}}
	return trial{event: event(m, host.PostToolUse, read), before: rewind, check: replyHas("src/area7/part3/**")}, err
}

func deliveryOnLaterBash(m *scratch.Machine) (trial, error) {
	bash := event(m, host.PostToolUse, fields{"tool_name": "Bash", "tool_input": fields{"command": "grep -n round src/area7/part3/tax.ts | head"}})
	if _, err := startedSession(m); err != nil {
		return trial{}, err
	}
	reply, err := m.Hook(deliveryProgram, bash)
	if err == nil {
		err = replyHas("src/area7/part3/**")(reply)
	}
	return trial{event: bash, check: silent}, err
}

// deliveryAfterFailure times a call that is compared with a failed command, in case it is a variant of it.
func deliveryAfterFailure(m *scratch.Machine) (trial, error) {
	later, err := deliveryOnLaterBash(m)
	if err == nil {
		_, err = m.Hook(deliveryProgram, event(m, host.PostToolUseFailure, fields{"tool_name": "Bash", "tool_input": fields{"command": "make test"}}))
	}
	return later, err
}

func deliveryOnFailure(m *scratch.Machine) (trial, error) {
	rewind, err := startedSession(m)
	output := "Exit code 1\n" + strings.Repeat("ok   test of the queue that retries a part\n", 40) + "FAIL invoice total: want 108, got 109 after rounding the tax"
	failure := fields{"tool_name": "Bash", "tool_input": fields{"command": "npm test -- src/area7/part3/tax.ts"}, "error": output}
	return trial{event: event(m, host.PostToolUseFailure, failure), before: rewind, check: replyHas("rounded down")}, err
}

// startedSession sends prompts until the session has received every project-wide rule. It returns a function that resets the session to that point.
func startedSession(m *scratch.Machine) (func() error, error) {
	reply, err := m.Hook(deliveryProgram, event(m, host.SessionStart, fields{"source": "startup"}))
	for err == nil && reply != "" {
		reply, err = m.Hook(deliveryProgram, event(m, host.UserPromptSubmit, fields{"prompt": "ok"}))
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
	return func() error {
		return errors.Join(os.Truncate(path, info.Size()), os.RemoveAll(sessions[0].Path("lessons")))
	}, err
}

// populated is the first machine that got each number of items. The others copy it, since approving syncs every text to disk.
var populated = map[int]*scratch.Machine{}

// populate gives a machine that many approved items, and builds their index.
func populate(m *scratch.Machine, count int) (err error) {
	if first := populated[count]; first != nil {
		err = errors.Join(os.RemoveAll(m.Project), os.CopyFS(m.Project, os.DirFS(first.Project)), os.CopyFS(m.User, os.DirFS(first.User)))
	} else {
		populated[count] = m
		err = errors.Join(approveItems(m, 0, count), m.Write("src/area7/part3/tax.ts", "export const round = Math.floor\n"))
	}
	if err == nil {
		_, err = m.Hook(deliveryProgram, event(m, host.SessionStart, fields{"source": "startup"}))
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

// approveItems writes straight to the ledger: of each hundred, 1 project-wide rule, 29 scoped rules, 20 scoped memories and 50 others.
func approveItems(m *scratch.Machine, from, to int) error {
	h, key, err := ledgerOf(m)
	if err != nil {
		return err
	}
	words := rand.NewZipf(rand.New(rand.NewPCG(1, 2)), 1.1, 8, 20_000)
	person := approval.PersonAt(h, approval.Terminal, "")
	return approval.Open(h, key).Update(func(tx *approval.Tx) error {
		for n := from; n < to; n++ {
			it, err := sampleItem(n, words)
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

func sampleItem(n int, words *rand.Zipf) (item.Item, error) {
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

// sentence draws words with the frequencies of real text. The commonest are those of the prompt, which is the worst case for search.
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
