package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/ui/scratch"
)

// growthScenarios are jobs whose input can grow. Each runs at the usual size and at ten times that.
func growthScenarios() (all []scenario) {
	for _, job := range []struct {
		name, program string
		usual         int
		prepare       func(m *scratch.Machine, size int) (trial, error)
	}{
		{"ledger, list, %d lines", "ringi", 1000, listing(10)},
		{"ledger, list, %d lines of one item", "ringi", 1000, listing(0)},
		{"ledger, propose, %d lines", "ringi", 1000, proposing},
		{"notes, record, %d sessions a day", "notes-recorder", 100, recordingAmong},
		{"transcript, first Stop, %d MB", "notes-recorder", 5, recordingAll},
		{"rules, compile, %d", "rule-guard", 100, compiling},
		{"rules, start of a session, %d", "approval-clerk", 100, announcing},
		{"repository, check, %d files", "ringi", 1000, checkingAll},
	} {
		at := func(size int) scenario {
			return scenario{
				name: "growth/" + fmt.Sprintf(job.name, size), program: job.program, runs: 15,
				prepare: func(m *scratch.Machine) (trial, error) { return job.prepare(m, size) },
			}
		}
		usual, tenfold := at(job.usual), at(10*job.usual)
		tenfold.baseline, tenfold.baselineTime, tenfold.baselineMemory = usual.name, 10, 10
		all = append(all, usual, tenfold)
	}
	return all
}

func memoryText(version int) string { return fmt.Sprintf("---\ntitle: Version %d\n---\n", version) }

// longHistory fills the personal ledger with memories of so many lines each, or with one memory for 0.
func longHistory(m *scratch.Machine, lines, each int) error {
	h, err := m.Home()
	if err != nil {
		return err
	}
	person := approval.PersonAt(h, approval.Terminal, "")
	if each == 0 {
		each = lines
	}
	return approval.Open(h, project.Personal).Update(func(tx *approval.Tx) error {
		for line := 0; line < lines && err == nil; line += 2 {
			var it item.Item
			it, err = item.Parse(item.Memory, item.ID(fmt.Sprint("memory-", line/each)), "memory.md", []byte(memoryText(line%each/2)))
			err = errors.Join(err, tx.AddText(it, approval.Entry{Act: approval.Propose, Actor: person}),
				tx.AddText(it, approval.Entry{Act: approval.Approve, Actor: person}))
		}
		return err
	})
}

func listing(each int) func(*scratch.Machine, int) (trial, error) {
	return func(m *scratch.Machine, lines int) (trial, error) {
		return trial{args: []string{"list"}, check: replyHas("approved  Version")}, longHistory(m, lines, each)
	}
}

func proposing(m *scratch.Machine, lines int) (trial, error) {
	version := 0
	rewrite := func() error { version++; return m.Write("another.md", memoryText(version)) }
	return trial{args: []string{"propose", "memory", "another.md", "--personal"}, before: rewrite, check: replyHas("another")}, longHistory(m, lines, 10)
}

func recordingAmong(m *scratch.Machine, sessions int) (trial, error) {
	var notes strings.Builder
	for n := range sessions {
		fmt.Fprintf(&notes, "- 08:00 [session:%08d] 依頼: %s\n", n, strings.Repeat("見積書を要約して / ", 9)+"送って")
	}
	if err := m.Write(todaysNotes, notes.String()); err != nil {
		return trial{}, err
	}
	return oneMoreTurn(300_000)(m)
}

func recordingAll(m *scratch.Machine, megabytes int) (trial, error) {
	t := &conversation{Machine: m}
	clearHome := func() error { return os.RemoveAll(m.Path("~/.ringi")) }
	return trial{event: event(m, host.Stop, nil), before: clearHome, check: t.noted}, t.fill(megabytes*1_000_000, turnSize)
}

func compiling(m *scratch.Machine, rules int) (trial, error) {
	t, err := guarded(rules, writeCall(forbiddenSource), replyHas("deny"))(m)
	t.before = func() error {
		snapshots, _ := filepath.Glob(m.Path("~/.ringi/projects/*/snapshot")) // the pattern is valid
		if len(snapshots) != 1 {
			return errors.New("the guard stored no snapshot")
		}
		return os.Remove(snapshots[0])
	}
	return t, err
}

func announcing(m *scratch.Machine, rules int) (trial, error) {
	_, err := guarded(rules, writeCall(forbiddenSource), replyHas("deny"))(m)
	return trial{event: event(m, host.SessionStart, nil), check: replyHas("not in force: waiting")},
		errors.Join(err, m.Write(".ringi/memories/waiting.md", memoryText(1)))
}

func checkingAll(m *scratch.Machine, files int) (trial, error) {
	const warning = "---\ntitle: No legacy\nforbid: [{content: 'legacy0\\.', action: warn, instead: Use the client.}]\n---\n"
	err, content := m.ApproveRules(map[string]string{"no-legacy": warning}), source(2000)
	for n := range files {
		err = errors.Join(err, m.Write(fmt.Sprintf("src/p%d/f%d.ts", n/50, n), content))
	}
	return trial{args: []string{"check", "--all"}, check: replyHas("src/z.ts")}, errors.Join(err, m.Write("src/z.ts", forbiddenSource), m.Commit())
}
