package setup

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/check/dryrun"
	"ringi/internal/convert/instructions"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/review/proposing"
)

// trialTime is longer than that of a dialog's preview, since a noisy rule passes if there was no time to try it.
const trialTime = 10 * time.Second

// A Request asks for one draft. The tags are its schema in the MCP tool.
type Request struct {
	proposing.Request
	Statement int    `json:"statement,omitempty" jsonschema:"its number from the setup tool; ringi then fills in the body, the source and the default scope"`
	Through   int    `json:"through,omitempty" jsonschema:"the last of several statements in a row that the item stands for, such as a list"`
	Insist    string `json:"insist,omitempty" jsonschema:"for a draft that was sent back: why it is right as it is"`
}

// A Draft is an item that was tried on the project.
type Draft struct {
	Item     item.Item
	Preview  dryrun.Preview
	SentBack lang.Message // why it was not kept; zero if it was
}

// sentBack holds the ids of the drafts that a session was told to correct. Only for those may the model insist.
var sentBack = session.NewFile[[]string]("returned")

// Draft writes an item, and tries it on the tree and the history. Unless that shows a fault, it is kept for a person to decide on.
func (p *Progress) Draft(by approval.Actor, r Request) (Draft, error) {
	w := *p.workspace // a request may turn it to the personal ledger
	quoted, err := p.quote(&r)
	if err != nil {
		return Draft{}, err
	}
	r.Reason = strings.TrimSpace(r.Reason + " " + r.Insist)
	proposal, err := proposing.Prepare(&w, by, r.Request)
	if err != nil {
		return Draft{}, err
	}
	proposal.Evidence = slices.Concat(proposal.Evidence, quoted)
	if err := proposing.Check(&w, proposal); err != nil {
		return Draft{}, err
	}
	d := Draft{Item: proposal.Item, Preview: dryrun.PreviewFor(trialTime, w.Home, w.Project, proposal.Item)}
	s, id := session.Of(w.Home, w.Session), string(d.Item.ID)
	if told, _ := sentBack.Read(s); r.Insist == "" || !slices.Contains(told, id) {
		d.SentBack = p.faultIn(d, r.Statement)
	}
	if d.SentBack.IsZero() {
		return d, proposing.SaveDraft(&w, proposal)
	}
	return d, sentBack.Update(s, func(ids []string) []string { return append(ids, id) })
}

// quote fills in what a request takes from its statement, and returns the evidence that stands for that statement.
func (p *Progress) quote(r *Request) ([]string, error) {
	if r.Statement == 0 {
		if len(r.Evidence) == 0 {
			return nil, lang.Errorf("a draft needs evidence").WithHint("give its statement's number, or cite the lines that it comes from as FILE:FROM-TO")
		}
		return nil, nil
	}
	run, err := p.findRun(r.Statement, cmp.Or(r.Through, r.Statement))
	if err != nil {
		return nil, err
	}
	quotation, quoted := instructions.Quote(run...), make([]string, len(run))
	for i, s := range run {
		quoted[i] = evidence.OfStatement(s.Digest())
	}
	sources := p.sourcesOf(run, quotation)
	if len(sources) == 0 {
		return nil, lang.Errorf("statements %d to %d are not under one heading", r.Statement, r.Through).WithHint("draft them apart")
	}
	if r.Base == 0 {
		r.Kind = cmp.Or(r.Kind, proposing.KindName(item.Rule))
	}
	if kind, _ := item.ParseKind(string(r.Kind)); kind.LoadedByHost() {
		r.Evidence = append(r.Evidence, sources...) // a skill's body is its steps
		return quoted, nil
	}
	r.Reason, r.Body, r.Source = cmp.Or(r.Reason, r.Body), quotation, sources
	if r.Scope == nil && r.Base == 0 {
		r.Scope = run[0].Scope
	}
	return quoted, nil
}

func (p *Progress) findRun(first, last int) (run []instructions.Statement, err error) {
	for number := min(first, last); number <= max(first, last); number++ {
		s, err := p.find(number)
		if err != nil {
			return nil, err
		}
		run = append(run, s.Statement)
	}
	return run, nil
}

// sourcesOf cites the lines of each file that has all of some statements together.
func (p *Progress) sourcesOf(run []instructions.Statement, quotation string) (sources []string) {
	for _, whole := range run[0].Sources {
		for _, s := range run[1:] {
			if at := slices.IndexFunc(s.Sources, func(c evidence.Citation) bool { return c.Path == whole.Path }); at >= 0 {
				whole.From, whole.To = min(whole.From, s.Sources[at].From), max(whole.To, s.Sources[at].To)
			}
		}
		if cited := []string{whole.String()}; len(run) == 1 || len(p.sources.Holding(cited, quotation)) > 0 {
			sources = append(sources, cited...)
		}
	}
	return sources
}
