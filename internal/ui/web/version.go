package web

import (
	"cmp"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/secrets"
	"ringi/internal/base/text"
	"ringi/internal/check"
	"ringi/internal/check/dryrun"
	"ringi/internal/guard/objection"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/review"
	"ringi/internal/rule"
	"ringi/internal/ui/inbox"
)

// A shownItem is all that a page shows of one version of an item.
type shownItem struct {
	inbox.Case
	Ref          ref
	Text, Diff   []line
	Summary      review.Summary
	Effects      []effectView
	Reason       string // that the person has typed and not sent
	Evidence     []citation
	Preview      dryrun.Preview
	SimilarItems []entry
}

func (v *request) viewOf(c inbox.Case) (s shownItem, err error) {
	s = shownItem{Case: c, Ref: ref{c.ID, c.Personal}, Text: linesOf(c.Item.Text, 1)}
	s.Summary = c.Summary()
	for i, effect := range s.Summary.Effects {
		if s.Effects = append(s.Effects, effectView{Description: effect}); i < len(c.Item.Constraints) {
			s.Effects[i].Constraint = &c.Item.Constraints[i]
		}
	}
	s.Reason, _ = inbox.ReasonOf(v.home, c.Record, c.Digest).Load()
	for _, cited := range evidence.Readable(c.Proposal.Evidence) {
		if said, shared := c.Shared[cited]; shared {
			s.Evidence = append(s.Evidence, citation{Said: said})
		} else {
			s.Evidence = append(s.Evidence, v.citationOf(cited))
		}
	}
	for _, f := range c.Similar {
		s.SimilarItems = append(s.SimilarItems, v.entryOf(f))
	}
	if c.Act.Enacts() {
		s.Preview = dryrun.PreviewOf(v.home, v.workspace.Project, c.Item)
	}
	if c.Before != "" {
		s.Diff, err = diffOf(c.Before, c.Item.Text)
	}
	return s, err
}

// Question is the question that the confirmation page asks.
func (s shownItem) Question() lang.Message { return review.Question(s.View) }

// CanReconsider reports whether the version can be put back in the inbox.
func (s shownItem) CanReconsider() bool {
	return inbox.CanReconsider(s.Record, s.Record.Version(s.Digest))
}

// OmitsLines reports whether the diff leaves lines out.
func (s shownItem) OmitsLines() bool {
	return slices.ContainsFunc(s.Diff, func(l line) bool { return l.Change == skipped })
}

// An entry is an item in a list.
type entry struct {
	review.Record
	Ref   ref
	Title string
	text  string // for the filter
}

// entryOf lists an item by its version in force, else by the one that waits, else by the latest.
func (v *request) entryOf(f review.Record) entry {
	return v.entryAt(f, cmp.Or(f.InForce(), f.Pending(), f.Latest()))
}

// entryAt lists an item by one of its versions. The title is the id where that text is lost or erased.
func (v *request) entryAt(f review.Record, version *approval.Version) entry {
	if known, read := v.entries[version]; read {
		return known
	}
	it, _ := v.workspace.Read(f, version)
	v.entries[version] = entry{f, refOf(f), cmp.Or(it.Title, string(f.ID)), it.Text}
	return v.entries[version]
}

// An effectView is one of a summary's effects.
type effectView struct {
	Description rule.Description
	Constraint  *rule.Constraint // nil unless it is a constraint's effect
	Fired       *objection.Count // nil unless the rule is in force
}

// A citation is one piece of evidence, with the lines that it cites if they are in the project.
type citation struct {
	Said  lang.Translatable // set if a teammate shared the evidence
	Cited string
	Lines []line
}

func (v *request) citationOf(written string) citation {
	const mostLines, longest = 8, 200
	e := citation{Cited: written}
	cited, err := evidence.Cite(v.workspace.Project, v.workspace.Project.Root, []string{written})
	if err != nil || len(cited) != 1 || cited[0].From == 0 {
		return e // evidence need not be a file
	}
	content, _ := check.ReadText(v.workspace.Project, cited[0].Path) // what cannot be read has no lines to show
	// The whole file is masked, since a cited line may be the middle of a key.
	masked := secrets.Mask(content)
	if strings.Count(masked, "\n") != strings.Count(content, "\n") {
		return e
	}
	e.Lines = slices.DeleteFunc(linesOf(masked, 1), func(l line) bool {
		return l.Number < cited[0].From || l.Number > max(cited[0].From, cited[0].To)
	})
	if len(e.Lines) > mostLines {
		e.Lines = append(e.Lines[:mostLines], line{Change: skipped})
	}
	for i := range e.Lines {
		e.Lines[i].Head = text.Clip(e.Lines[i].Head, longest)
	}
	return e
}
