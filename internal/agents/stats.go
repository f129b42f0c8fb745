package agents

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

// Stats counts the rows, and the offers that have no answer yet.
func (r *Roster) Stats() Stats {
	s := Stats{Fired: len(r.Rows)}
	for slug, record := range r.Records {
		if _, listed := r.Find(slug); !listed && !record.Offered.IsZero() {
			s.Fired++
		}
	}
	for _, row := range r.Rows {
		if row.WasRejected() {
			s.Rejected++
		}
		if !row.WasAdopted() && !r.Records[row.Slug].AdoptedEarlier {
			continue
		}
		s.Adopted++
		s.Uses += r.Records[row.Slug].Uses
		s.Used += min(r.Records[row.Slug].Uses, 1)
		if !row.Active() {
			s.Deleted++
		}
	}
	if s.Adopted > 0 {
		s.RetentionRate = new(float64(s.Adopted-s.Deleted) / float64(s.Adopted))
	}
	return s
}
