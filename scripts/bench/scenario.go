package main

import (
	"encoding/json"
	"fmt"
	"slices"
	"strings"
	"time"

	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/ui/scratch"
)

// A scenario is one program at one job. A limit left at zero is not checked.
type scenario struct {
	name    string // like "guard/edit, 100 rules"
	program string // in bin/
	prepare func(*scratch.Machine) (trial, error)

	target float64 // the most time, as a multiple of the empty program's
	maxMB  float64 // the most memory
	runs   int     // fewer rounds than the others, for a slow one

	baseline       string        // the name of a scenario to compare with
	baselineTime   float64       // the most time, as a multiple of the baseline's
	baselinePlus   time.Duration // the most time, as an addition to the baseline's
	baselineMemory float64       // the most memory, as a multiple of the baseline's
}

// A trial is what a scenario repeats on its machine. Only the process is timed.
type trial struct {
	event  string // for stdin
	args   []string
	before func() error             // before each run: undo the last one, or add a turn
	check  func(reply string) error // after each run: did the program really do its job?

	// timed, if set, takes the place of all that: it runs several programs, checks them, and says how long a user waited.
	timed func() (time.Duration, error)
}

// scenarios lists every scenario, in the order of the report.
func scenarios() []scenario {
	return slices.Concat(
		callScenarios(),
		guardScenarios(),
		clientScenarios(),
		requireScenarios(),
		checkerScenarios(),
		recorderScenarios(),
		detectorScenarios(),
		deliveryScenarios(),
		teamScenarios(),
		growthScenarios(),
	)
}

// fields is a JSON object.
type fields map[string]any

// event is a whole event, with the usual fields added to those given.
func event(m *scratch.Machine, name host.EventName, given fields) string {
	if given == nil {
		return m.Event(name, "{}")
	}
	var data strings.Builder
	encoder := json.NewEncoder(&data)
	encoder.SetEscapeHTML(false) // as the host writes it
	if err := encoder.Encode(given); err != nil {
		panic(err)
	}
	return m.Event(name, data.String())
}

// replyHas checks that a reply holds some text.
func replyHas(want string) func(string) error {
	return func(reply string) error {
		if !strings.Contains(reply, want) {
			return fmt.Errorf("the reply lacks %q: %s", want, text.Clip(reply, 300))
		}
		return nil
	}
}

// silent checks that there is no reply. A hook that is switched off passes
// too, so prepare should first show, with [scratch.Machine.Hook], that it is on.
func silent(reply string) error {
	if reply != "" {
		return fmt.Errorf("unexpected reply: %s", text.Clip(reply, 300))
	}
	return nil
}
