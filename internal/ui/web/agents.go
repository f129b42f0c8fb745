package web

import (
	"cmp"
	"slices"

	"ringi/internal/agents"
	"ringi/internal/base/workday"
)

type agentsView struct {
	agents.Stats
	Rows     []agentRow
	MostUses int
	Weeks    []week
}

type agentRow struct {
	agents.Outcome
	State  agents.State
	Health agents.Health
	Ref    *ref // nil unless the agent is in this project's ledger
}

// Cooling reports whether the agent's work is not being offered.
func (r agentRow) Cooling() bool { return r.State == agents.StateCooling }

// A week counts the agents adopted up to its last day, and how many of them had not been deleted by then.
type week struct {
	End           workday.Day
	Adopted, Kept int
	Bars          [2]bar // for Adopted and Kept
	Labelled      bool
}

// A bar is a rectangle, in per cent of the chart.
type bar struct{ X, Y, Width, Height float64 }

// Middle is where its label goes.
func (b bar) Middle() float64 { return b.X + b.Width/2 }

func (v *request) agents() error {
	roster, err := agents.Open(v.home, v.workspace.Project)
	if err != nil {
		return err
	}
	v.warn(roster.Problem)
	outcomes := roster.Outcomes()
	view := agentsView{Stats: outcomes.Stats(), Weeks: weeksOf(outcomes, roster.Today), MostUses: 1}
	for _, o := range outcomes {
		shown := agentRow{Outcome: o}
		if o.Row.Active() {
			shown.Health, err = roster.CheckHealth(o.Row.Slug)
			v.warn(err)
		}
		shown.State = roster.StateOf(o.Row, shown.Health)
		if f, known, _ := v.workspace.Agent(o.Row.Slug); known { // the ledgers were read when the request began
			shown.Ref = new(refOf(f))
		}
		view.Rows, view.MostUses = append(view.Rows, shown), max(view.MostUses, o.Record.Uses)
	}
	slices.SortStableFunc(view.Rows, func(a, b agentRow) int { return cmp.Compare(b.Record.Uses, a.Record.Uses) })
	return render(v, "agents", "agents", view)
}

// weeksOf charts the twelve weeks that end today. The last counts all, like the tiles, even a day that is ahead of the clock.
func weeksOf(outcomes agents.Outcomes, today workday.Day) []week {
	const count, slot, tallest = 12, 100.0 / 12, 88
	weeks, peak := make([]week, count), 1
	for i := range weeks {
		end, stats := today.AddDate(0, 0, -7*(count-1-i)), outcomes.Stats()
		if end != today {
			stats = outcomes.Until(end).Stats()
		}
		weeks[i] = week{End: end, Adopted: stats.Adopted, Kept: stats.Adopted - stats.Deleted, Labelled: i%2 == 1}
		peak = max(peak, stats.Adopted)
	}
	for i := range weeks {
		for j, n := range []int{weeks[i].Adopted, weeks[i].Kept} {
			height := tallest * float64(n) / float64(peak)
			weeks[i].Bars[j] = bar{X: slot * (float64(i) + 0.2), Y: 100 - height, Width: slot * 0.6, Height: height}
		}
	}
	return weeks
}
