package agents

import (
	"cmp"
	"fmt"
	"maps"
	"math"
	"slices"

	"ringi/internal/base/workday"
)

// Stats say what became of the offers. Each agent counts once.
type Stats struct {
	Fired    int `json:"fired"`
	Adopted  int `json:"adopted"`
	Rejected int `json:"rejected"`
	Used     int `json:"used"` // the adopted agents that were ever started
	Uses     int `json:"uses"`
	Deleted  int `json:"deleted"`

	RetentionRate *float64 `json:"retention_rate"` // the share of adopted agents not deleted; nil if none was adopted
}

// RetentionPercent is the retention rate as every report shows it.
func (s Stats) RetentionPercent() string {
	if s.RetentionRate == nil {
		return "-"
	}
	return fmt.Sprintf("%.0f%%", math.Round(100**s.RetentionRate))
}

// An Outcome is what became of the offer of one agent. Every count and chart is made from outcomes.
type Outcome struct {
	Row    Row // only its Slug, Description and Fired if the offer has no answer yet
	Record Record

	// Adopted and Deleted are zero for what did not happen. Unlike the row's, they outlast a later rejection.
	Adopted, Deleted workday.Day
}

// Outcomes is a list with one outcome for each agent.
type Outcomes []Outcome

// Outcomes lists the rows, and then the offers that have no answer yet.
func (r *Roster) Outcomes() (all Outcomes) {
	for _, row := range r.Rows {
		all = append(all, outcomeOf(row, r.Records[row.Slug]))
	}
	for _, slug := range slices.Sorted(maps.Keys(r.Records)) {
		record := r.Records[slug]
		if _, listed := r.Find(slug); !listed && !record.Offered.IsZero() {
			all = append(all, Outcome{Row: Row{Slug: slug, Description: record.Domain, Fired: workday.Of(record.Offered)}, Record: record})
		}
	}
	return all
}

func outcomeOf(row Row, record Record) Outcome {
	o := Outcome{Row: row, Record: record}
	switch {
	case row.Active():
		o.Adopted = row.Adopted
	case !row.Adopted.IsZero():
		o.Adopted, o.Deleted = row.Adopted, cmp.Or(row.Deleted, row.Rejected)
	case !record.EarlierAdoption.IsZero():
		o.Adopted, o.Deleted = record.EarlierAdoption, record.EarlierDeletion
	case record.AdoptedEarlier:
		o.Adopted, o.Deleted = row.Rejected, row.Rejected
	}
	return o
}

// Until is the outcomes without the adoptions and deletions that came after a day.
func (all Outcomes) Until(day workday.Day) Outcomes {
	then := slices.Clone(all)
	for i := range then {
		if then[i].Adopted.After(day) {
			then[i].Adopted = workday.Day{}
		}
		if then[i].Deleted.After(day) {
			then[i].Deleted = workday.Day{}
		}
	}
	return then
}

// Stats counts the outcomes.
func (all Outcomes) Stats() Stats {
	s := Stats{Fired: len(all)}
	for _, o := range all {
		if o.Row.WasRejected() {
			s.Rejected++
		}
		if o.Adopted.IsZero() {
			continue
		}
		s.Adopted++
		s.Uses += o.Record.Uses
		s.Used += min(o.Record.Uses, 1)
		if !o.Deleted.IsZero() {
			s.Deleted++
		}
	}
	if s.Adopted > 0 {
		s.RetentionRate = new(float64(s.Adopted-s.Deleted) / float64(s.Adopted))
	}
	return s
}

// Stats counts the roster's outcomes.
func (r *Roster) Stats() Stats { return r.Outcomes().Stats() }
