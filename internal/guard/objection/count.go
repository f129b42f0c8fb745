package objection

import (
	"encoding/json"
	"os"
	"time"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/rule"
)

// A Count is how many calls something objected to, and when it last did.
type Count struct {
	Times int       `json:"times"`
	Last  time.Time `json:"last,omitzero"`
}

// Counts say how often each rule and each constraint has fired, including the entries that the log has dropped.
type Counts map[string]Count

// Fired counts the whole log.
func Fired(h home.Home) (Counts, error) {
	entries, err := Log(h)
	counts := earlierCounts(h)
	counts.add(entries)
	return counts, err
}

// Rule is the count of a rule of that ledger.
func (c Counts) Rule(ledger project.Key, id string) Count { return c[countKey(ledger, id, "")] }

// Constraint is the count of one constraint of a rule.
func (c Counts) Constraint(ledger project.Key, id string, constraint rule.Constraint) Count {
	return c[countKey(ledger, id, Mark(constraint))]
}

func countKey(ledger project.Key, id, mark string) string {
	return string(ledger) + "/" + id + "/" + mark
}

func (c Counts) add(entries []Entry) {
	for _, e := range entries {
		counted := map[string]bool{}
		for _, hit := range e.Hits {
			for _, key := range []string{countKey(hit.Ledger, hit.Rule, ""), countKey(hit.Ledger, hit.Rule, hit.Constraint)} {
				if !counted[key] && e.Outcome != Allowed {
					counted[key], c[key] = true, Count{c[key].Times + 1, e.Time}
				}
			}
		}
	}
}

type storedCounts struct {
	Format int    `json:"v"`
	Counts Counts `json:"counts"`
}

func countsPath(h home.Home) string { return h.Path("objections", "counts.json") }

// earlierCounts reads the counts of the entries that were dropped. If they are lost, counting starts again.
func earlierCounts(h home.Home) Counts {
	var stored storedCounts
	data, err := os.ReadFile(countsPath(h))
	if err != nil || json.Unmarshal(data, &stored) != nil || stored.Format != format || stored.Counts == nil {
		return Counts{}
	}
	return stored.Counts
}

func (c Counts) store(h home.Home) error {
	data, err := json.Marshal(storedCounts{format, c})
	if err != nil {
		return err
	}
	return safefile.WriteDerived(countsPath(h), data)
}
