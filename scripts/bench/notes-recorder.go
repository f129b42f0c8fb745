package main

import (
	"bufio"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"ringi/internal/host"
	"ringi/internal/test/transcripttest"
	"ringi/internal/ui/scratch"
)

const (
	// turnSize is what a turn with a few tool calls adds to a transcript.
	turnSize    = 30_000
	shortSize   = 300_000
	hugeSize    = 200_000_000
	todaysNotes = "~/.ringi/notes/2026-06-09.md"
)

func recorderScenarios() []scenario {
	const usual = "recorder/one more turn"
	return []scenario{
		{name: usual, program: "notes-recorder", target: 3.5, prepare: oneMoreTurn(shortSize)},
		{
			name: "recorder/one more turn, 200 MB", program: "notes-recorder", target: 3.5,
			baseline: usual, baselineTime: 1.25, prepare: oneMoreTurn(hugeSize),
		},
		{name: "recorder/one more turn, beside another session", program: "notes-recorder", target: 3.5, prepare: besideAnotherSession},
		{name: "recorder/first Stop, 200 MB", program: "notes-recorder", maxMB: 50, runs: 3, prepare: firstStop(turnSize)},
		{name: "recorder/first Stop, two huge lines", program: "notes-recorder", maxMB: 50, runs: 2, prepare: firstStop(hugeSize)},
	}
}

// conversation writes a transcript with one turn every two minutes.
type conversation struct {
	*scratch.Machine
	turns int
}

func (t *conversation) lastRequest() string {
	return fmt.Sprintf("PR #%d の状況を確認して", t.turns)
}

func (t *conversation) prompt(at time.Time) string {
	t.turns++
	return transcripttest.Typed(at.Add(time.Duration(t.turns)), t.lastRequest())
}

func (t *conversation) fill(size, turn int) error {
	file, err := os.Create(t.Transcript())
	if err != nil {
		return err
	}
	out, work := bufio.NewWriter(file), transcripttest.Work(turn)
	for left := size / turn; left > 0; left-- {
		at := time.Date(2026, 6, 9, 0, 30, 0, 0, time.UTC).Add(-2 * time.Minute * time.Duration(left))
		_, _ = out.WriteString(t.prompt(at) + work) // Flush reports it
	}
	return errors.Join(out.Flush(), file.Close())
}

func (t *conversation) noted(reply string) error {
	notes, err := os.ReadFile(t.Path(todaysNotes))
	if err == nil && !strings.Contains(string(notes), t.lastRequest()+"\n") {
		err = errors.New("the last request is not in the notes")
	}
	return errors.Join(silent(reply), err)
}

func oneMoreTurn(size int) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		t, stop, work := &conversation{Machine: m}, event(m, host.Stop, nil), transcripttest.Work(turnSize)
		if err := t.fill(size, turnSize); err != nil {
			return trial{}, err
		}
		_, err := m.Hook("notes-recorder", stop)
		addTurn := func() error {
			return m.Append(m.Transcript(), t.prompt(time.Date(2026, 6, 9, 9, 0, 0, 0, time.UTC))+work)
		}
		return trial{event: stop, before: addTurn, check: t.noted}, err
	}
}

// besideAnotherSession makes each Stop rewrite a line that is not the file's last.
func besideAnotherSession(m *scratch.Machine) (trial, error) {
	t, err := oneMoreTurn(shortSize)(m)
	return t, errors.Join(err, m.Append(todaysNotes, "- 09:00 [session:another] 依頼: update the README\n"))
}

func firstStop(turn int) func(*scratch.Machine) (trial, error) {
	return func(m *scratch.Machine) (trial, error) {
		t := &conversation{Machine: m}
		clearHome := func() error { return os.RemoveAll(m.Path("~/.ringi")) }
		return trial{event: event(m, host.Stop, nil), before: clearHome, check: t.noted}, t.fill(hugeSize, turn)
	}
}
