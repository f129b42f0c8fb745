package sharing

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// minPeople is how many people must have shared evidence before a pattern is proposed. With fewer, it stays a draft.
const minPeople = 2

// A Pattern is one thing that the evidence shows, and how far it has come.
type Pattern struct {
	ID            item.ID        `json:"id"`
	Title         string         `json:"title"`
	State         approval.State `json:"state"`
	People        []string       `json:"people"`
	EvidenceCount int            `json:"pieces"`
}

// Analyze drafts or proposes a pattern for each thing that the team's evidence shows. It approves nothing.
func Analyze(workspace *review.Workspace, own *teamsync.Team) ([]Pattern, error) {
	return analyze(workspace, own, 1)
}

// analyze leaves out the patterns that fewer people support.
func analyze(workspace *review.Workspace, own *teamsync.Team, people int) (patterns []Pattern, err error) {
	ledger, err := workspace.Ledger(own.Key)
	if err != nil {
		return nil, err
	}
	found := clusters(usable(own, ledger, evidence.In(workspace.Project)))
	for i, id := range idsFor(found, evidenceOfPatterns(own, ledger)) {
		if len(found[i].people()) < people {
			continue
		}
		p, proposeErr := proposePattern(workspace, own, id, found[i])
		if err = errors.Join(err, proposeErr); proposeErr == nil {
			patterns = append(patterns, p)
		}
	}
	return patterns, errors.Join(err, withdrawUnsupported(workspace, patterns))
}

// usable leaves out what came from a former member, was rejected, is disputed, or is about files that have changed.
func usable(own *teamsync.Team, ledger *approval.Ledger, checkout evidence.Checkout) []team.Evidence {
	all := slices.DeleteFunc(own.Evidence(), func(e team.Evidence) bool { return !e.Current })
	rejected, disputed := map[string]bool{}, map[findings.ID]bool{}
	for _, fingerprint := range own.RejectedEvidence() {
		rejected[fingerprint] = true
	}
	for _, rejection := range ledger.Rejections() {
		for _, fingerprint := range rejection.Evidence {
			rejected[fingerprint] = true
		}
	}
	for _, e := range all {
		if f := e.Finding; f != nil && slices.ContainsFunc(all, func(other team.Evidence) bool { return other.Finding != nil && other.Finding.ID == f.Contradicts }) {
			disputed[f.ID], disputed[f.Contradicts] = true, true
		}
	}
	return slices.DeleteFunc(all, func(e team.Evidence) bool {
		if f := e.Finding; f != nil {
			if _, changed := checkout.Changed(f.Evidence); changed || disputed[f.ID] || disputed[f.Confirms] {
				return true
			}
		}
		return rejected[approval.Fingerprints([]string{e.Name()})[0]] || e.Kind != team.Objection && wordsOf(e) == ""
	})
}

func proposePattern(workspace *review.Workspace, own *teamsync.Team, id item.ID, c cluster) (Pattern, error) {
	ledger, err := workspace.Ledger(own.Key)
	if err != nil {
		return Pattern{}, err
	}
	language := workspace.Home.Language()
	it, err := compose.New(item.Pattern, id, c.fields(language, func(rule item.ID) string { return titleOf(workspace, rule) }))
	if err != nil {
		return Pattern{}, err
	}
	found := Pattern{ID: id, Title: it.Title, People: c.people(), EvidenceCount: len(c)}
	if found.State = settledState(own, ledger, it, c); found.State != "" {
		return found, nil
	}
	p := proposing.Proposal{
		Item: it, By: approval.Ringi(approval.CommandLine), Evidence: c.names(), Draft: len(found.People) < minPeople,
		Reason: lang.Msg("Shared by %s.", strings.Join(found.People, ", ")).In(language),
	}
	switch open := ledger.Record(id).Open(); {
	case open == nil:
	// A version that someone has edited is not overwritten.
	case open.Proposal.Actor != p.By, open.Digest == it.Digest && (open.State == approval.Drafted) == p.Draft:
		found.State = open.State
		return found, nil
	case open.State == approval.Proposed && p.Draft:
		if err := proposing.Withdraw(workspace, id, p.By); err != nil {
			return found, err
		}
	}
	result, err := proposing.Propose(workspace, p)
	if err == nil {
		found.State = result.Version.State
	}
	return found, err
}

// evidenceOfPatterns lists the fingerprints of the evidence behind each existing pattern: first the team's patterns, then
// this machine's.
func evidenceOfPatterns(own *teamsync.Team, ledger *approval.Ledger) []map[item.ID][]string {
	here := map[item.ID][]string{}
	for _, r := range slices.DeleteFunc(ledger.Records(), func(r *approval.Record) bool { return r.Kind != item.Pattern }) {
		for _, v := range r.Versions {
			here[r.ID] = append(here[r.ID], approval.Fingerprints(v.Proposal.Evidence)...)
		}
	}
	return []map[item.ID][]string{own.PatternEvidence(), here}
}

// idsFor gives each cluster a different id: that of an existing pattern that shares some of its evidence, or else a new
// one.
func idsFor(found []cluster, earlier []map[item.ID][]string) []item.ID {
	ids, fingerprints := make([]item.ID, len(found)), make([][]string, len(found))
	for i, c := range found {
		fingerprints[i] = approval.Fingerprints(c.names())
	}
	claim := func(i int, id item.ID) {
		if ids[i] == "" && !slices.Contains(ids, id) {
			ids[i] = id
		}
	}
	for _, byPattern := range earlier {
		for _, id := range slices.Sorted(maps.Keys(byPattern)) {
			for i := range found {
				if slices.ContainsFunc(fingerprints[i], func(p string) bool { return slices.Contains(byPattern[id], p) }) {
					claim(i, id)
				}
			}
		}
	}
	for i, c := range found {
		claim(i, c.id())
		ids[i] = cmp.Or(ids[i], c.uniqueID())
	}
	return ids
}

// settledState is the state of a pattern that was already decided or has expired, and has no new evidence. Otherwise it is
// "".
func settledState(own *teamsync.Team, ledger *approval.Ledger, it item.Item, c cluster) approval.State {
	nothingBut := func(fingerprints []string) bool {
		return approval.CoveredBy(approval.Fingerprints(c.names()), fingerprints)
	}
	r, verdict := ledger.Record(it.ID), own.Verdicts[it.ID]
	switch {
	case r.InForce() != nil:
		return approval.Approved
	case slices.ContainsFunc(ledger.Rejections(), func(rejection approval.Entry) bool { return rejection.Digest == it.Digest }):
		return approval.Rejected
	case verdict.Signed != nil && !verdict.InForce() && verdict.Digest == it.Digest:
		return approval.Retired
	case r != nil && slices.ContainsFunc(r.Versions, func(v *approval.Version) bool {
		return v.State == approval.Expired && nothingBut(approval.Fingerprints(v.Proposal.Evidence))
	}):
		return approval.Expired
	}
	return own.DecidedOn(it.ID, c.names())
}

func titleOf(workspace *review.Workspace, rule item.ID) string {
	// Only an approved text may be quoted in something that could be delivered.
	if f, err := workspace.Find(rule); err == nil && f.InForce() != nil {
		if it, err := workspace.Read(f, f.InForce()); err == nil {
			return it.Title
		}
	}
	return string(rule)
}

// withdrawUnsupported takes back the proposals whose evidence has gone, or that the team has decided on.
func withdrawUnsupported(workspace *review.Workspace, supported []Pattern) error {
	pending, err := workspace.Pending()
	by := approval.Ringi(approval.CommandLine)
	for _, f := range pending {
		if f.Kind == item.Pattern && f.Pending().Proposal.Actor == by && !slices.ContainsFunc(supported, func(p Pattern) bool { return p.ID == f.ID && p.State == approval.Proposed }) {
			err = errors.Join(err, proposing.Withdraw(workspace, f.ID, by))
		}
	}
	return err
}
