// Package sharing gathers the evidence that a member may share, and looks for patterns in what the team has shared.
package sharing

import (
	"cmp"
	"io/fs"
	"path"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/guard/objection"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// Gather lists what this person has not shared yet. It reads neither the notes nor a transcript.
func Gather(workspace *review.Workspace, own *teamsync.Team, me team.Member, written []string) ([]team.SharedEvidence, error) {
	shared := slices.DeleteFunc(own.Evidence(), func(e team.Evidence) bool { return !e.From(me.Name) })
	toShare, err := ownFindings(workspace, shared)
	if err != nil {
		return nil, err
	}
	corrections, err := repeatedCorrections(workspace)
	if err != nil {
		return nil, err
	}
	for _, words := range written {
		if words = maskAndClip(words); words != "" {
			corrections = append(corrections, team.SharedEvidence{Kind: team.Correction, Text: words})
		}
	}
	objections, err := guardObjections(workspace)
	return slices.DeleteFunc(slices.Concat(toShare, corrections, objections), func(p team.SharedEvidence) bool {
		return slices.ContainsFunc(shared, func(e team.Evidence) bool { return e.Current && e.Same(p) })
	}), err
}

func maskAndClip(words string) string {
	return text.Clip(text.OneLine(secrets.Mask(words)), team.MaxEvidenceLength)
}

// ownFindings is those that are live or in dispute, and a retraction of each shared one that no longer stands.
func ownFindings(workspace *review.Workspace, shared []team.Evidence) (toShare []team.SharedEvidence, err error) {
	reports, err := findings.List(workspace.Home, workspace.Project, true)
	for _, r := range reports {
		f, id := r.Finding, string(r.ID)
		earlier := slices.IndexFunc(shared, func(e team.Evidence) bool { return e.Kind == team.Finding && e.Subject == id })
		switch {
		case f.Shared():
		case r.State == findings.Live || r.State == findings.Contradicted:
			f.By, f.Subject, f.Claim = approval.Actor{Type: f.By.Type}, secrets.Mask(f.Subject), secrets.Mask(f.Claim)
			p := team.SharedEvidence{Kind: team.Finding, Subject: id, Finding: &f}
			if earlier >= 0 {
				p.Count = shared[earlier].Count + 1
			}
			toShare = append(toShare, p)
		case (r.State == findings.Withdrawn || r.State == findings.Replaced) && earlier >= 0 && shared[earlier].Current:
			toShare = append(toShare, team.SharedEvidence{Kind: team.Retraction, Subject: id, Count: shared[earlier].Count})
		}
	}
	return toShare, err
}

// repeatedCorrections is the rules that were proposed because the person said something twice, in the rule's words.
func repeatedCorrections(workspace *review.Workspace) (toShare []team.SharedEvidence, err error) {
	all, err := workspace.All()
	for _, f := range all {
		v := cmp.Or(f.InForce(), f.Pending())
		if v == nil || f.Kind != item.Rule || f.Personal() || v.Decision.StatementRef != "" {
			continue
		}
		occasions := slices.DeleteFunc(slices.Clone(v.Proposal.Evidence), func(e string) bool { return !strings.HasPrefix(e, "notes/") })
		if it, readErr := workspace.Read(f, v); len(occasions) > 1 && readErr == nil {
			toShare = append(toShare, team.SharedEvidence{Kind: team.Correction, Subject: string(f.ID), Text: maskAndClip(it.Title), Count: len(occasions)})
		}
	}
	return toShare, err
}

// guardObjections counts, by rule and folder, how often the project's rules objected.
func guardObjections(workspace *review.Workspace) (toShare []team.SharedEvidence, err error) {
	entries, err := objection.In(workspace.Home, workspace.Project)
	for _, e := range entries {
		for _, hit := range e.Hits {
			if hit.Ledger != workspace.Project.Key || e.Outcome == objection.Allowed {
				continue
			}
			p := team.SharedEvidence{Kind: team.Objection, Subject: hit.Rule, Count: 1}
			if folder := path.Dir(hit.Path); folder != "." && fs.ValidPath(folder) {
				p.Folder = folder
			}
			if i := slices.IndexFunc(toShare, p.Same); i >= 0 {
				toShare[i].Count++
			} else {
				toShare = append(toShare, p)
			}
		}
	}
	return toShare, err
}

// Select keeps the evidence that one of the words names by its kind, a finding's id or a rule's id. With no words, it
// keeps all.
func Select(toShare []team.SharedEvidence, words []string) ([]team.SharedEvidence, error) {
	kinds := []team.SharedEvidence{{Kind: team.Finding}, {Kind: team.Correction}, {Kind: team.Objection}}
	for _, word := range words {
		if !slices.ContainsFunc(slices.Concat(kinds, toShare), func(p team.SharedEvidence) bool { return names(word, p) }) {
			return nil, lang.Errorf("%q names nothing that you have yet to share", word).
				WithHint("say findings, corrections or objections; ringi team share alone shows all, and then asks")
		}
	}
	return slices.DeleteFunc(toShare, func(p team.SharedEvidence) bool {
		return len(words) > 0 && !slices.ContainsFunc(words, func(word string) bool { return names(word, p) })
	}), nil
}

func names(word string, p team.SharedEvidence) bool {
	kind := p.Kind
	if kind == team.Retraction {
		kind = team.Finding
	}
	return word == p.Subject || strings.TrimSuffix(word, "s") == string(kind)
}

// Describe puts all that would be shared of one piece of evidence on one line.
func Describe(p team.SharedEvidence) lang.Message {
	switch p.Kind {
	case team.Finding:
		cited := strings.Join(evidence.Strings(p.Finding.Evidence), ", ")
		return lang.Msg("finding %s on %q: %q (%s)", p.Subject, p.Finding.Subject, p.Finding.Claim, text.VisibleLine(cited))
	case team.Correction:
		if p.Subject == "" {
			return lang.Msg("correction: %q", p.Text)
		}
		return lang.Msg("correction %s: %q, times: %d", text.VisibleLine(p.Subject), p.Text, max(p.Count, 1))
	case team.Objection:
		return lang.Msg("objection by %s in %q, times: %d", text.VisibleLine(p.Subject), cmp.Or(p.Folder, "."), p.Count)
	default:
		return lang.Msg("finding %s is taken back", text.VisibleLine(p.Subject))
	}
}
