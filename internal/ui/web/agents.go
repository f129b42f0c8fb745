package web

import (
	"cmp"
	"math"
	"slices"

	"ringi/internal/agents"
	"ringi/internal/base/workday"
)

type agentsView struct {
	agents.Stats
	Retention int // per cent
	Rows      []agentRow
	MostUses  int
	Weeks     []week
}

type agentRow struct {
	agents.Row
	Record agents.Record
	State  agents.State
	Broken error
	Ref    *ref // nil unless the agent is in this project's ledger
}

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
	view := agentsView{Stats: roster.Stats(), MostUses: 1}
	if view.RetentionRate != nil {
		view.Retention = int(math.Round(100 * *view.RetentionRate))
	}
	for _, row := range roster.Rows {
		var health agents.Health
		if row.Active() {
			health, _ = roster.CheckHealth(row.Slug) // the error is about settings, which this page does not show
		}
		shown := agentRow{Row: row, Record: roster.Records[row.Slug], State: roster.StateOf(row, health), Broken: health.Broken}
		if f, known, _ := v.workspace.Agent(row.Slug); known { // the ledgers were read when the request began
			shown.Ref = new(refOf(f))
		}
		view.Rows, view.MostUses = append(view.Rows, shown), max(view.MostUses, shown.Record.Uses)
	}
	slices.SortStableFunc(view.Rows, func(a, b agentRow) int { return cmp.Compare(b.Record.Uses, a.Record.Uses) })
	view.Weeks = weeksOf(roster.Rows, roster.Today)
	return render(v, "agents", "agents", view)
}

// weeksOf charts the twelve weeks that end today.
func weeksOf(rows []agents.Row, today workday.Day) []week {
	const count, slot, tallest = 12, 100.0 / 12, 88
	weeks, peak := make([]week, count), 1
	for i := range weeks {
		w := &weeks[i]
		w.End, w.Labelled = today.AddDate(0, 0, -7*(count-1-i)), i%2 == 1
		for _, row := range rows {
			if !row.WasAdopted() || row.Adopted.After(w.End) {
				continue
			}
			if w.Adopted++; row.Active() || row.Deleted.After(w.End) {
				w.Kept++
			}
		}
		peak = max(peak, w.Adopted)
	}
	for i := range weeks {
		for j, n := range []int{weeks[i].Adopted, weeks[i].Kept} {
			height := tallest * float64(n) / float64(peak)
			weeks[i].Bars[j] = bar{X: slot * (float64(i) + 0.2), Y: 100 - height, Width: slot * 0.6, Height: height}
		}
	}
	return weeks
}
