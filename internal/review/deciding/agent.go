package deciding

import (
	"ringi/internal/agents"
	"ringi/internal/item"
	"ringi/internal/item/packs"
	"ringi/internal/review"
)

// agentOffer gathers the circumstances in which a version of an agent is shown.
func agentOffer(w *review.Workspace, rec review.Record, shown item.Digest) review.AgentOffer {
	guard, _ := w.Find(packs.PersonalData) // not found is not in force
	offer := review.AgentOffer{Unguarded: guard.InForce() == nil}
	roster, _ := agents.Open(w.Home, w.Project) // validation reports what cannot be read
	row, _ := roster.Find(string(rec.ID))
	switch inForce, v := rec.InForce(), rec.Version(shown); {
	case inForce != nil && inForce == v:
	case inForce != nil || row.Active() && !v.EverApproved:
		offer.Stage = review.ChangedAgent
	case v.EverApproved:
		offer.Stage = review.ReturnedAgent
	default:
		record := roster.Records[string(rec.ID)]
		offer.Work, offer.Requested = record.Domain, record.Requested
	}
	return offer
}
