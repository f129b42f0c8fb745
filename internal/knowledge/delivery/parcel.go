package delivery

import (
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/codec"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/knowledge/search"
	"ringi/internal/rule"
)

// Finding stands beside the kinds of item, for what an agent concluded and nobody approved.
const Finding item.Kind = "finding"

// A Name identifies an item or a finding. A project and the person may each have one of the same id.
type Name struct {
	ID       string `json:"id"`
	Personal bool   `json:"personal"`
}

// A route is how something reaches an agent.
type route byte

const (
	always   route = 'a' // rules and preferences with no scope
	byPath   route = 'p' // rules and preferences with one; by search too
	bySearch route = 's' // memories, patterns and findings; by path too, if they have a scope
	byHost   route = 'h' // skills and agents, which Claude Code loads itself
)

// A card is enough of a parcel to decide whether to send it, and when.
type card struct {
	Name
	Kind     item.Kind
	Version  string
	Priority item.Priority
}

// A parcel is what can be delivered. Only approved text or a finding makes one.
type parcel struct {
	card
	title    string // "" if there is only the id
	body     string
	scope    rule.Scope
	evidence []evidence.Citation // of a finding
	cites    []string            // of an item; searched, and not stored
}

func parcelOfItem(verified approval.Verified) parcel {
	it := verified.Item()
	p := parcel{
		card:  card{Name: Name{ID: string(it.ID)}, Kind: it.Kind, Version: it.Digest.Short(), Priority: it.Priority},
		title: it.Title, body: Wording(it), scope: it.Scope, cites: it.Evidence,
	}
	if p.route() == byHost {
		p.title, p.body = string(it.Kind)+": "+text.OneLine(it.Description), strings.TrimSpace(it.Body)
	} else if p.title == p.ID {
		p.title = ""
	}
	return p
}

func parcelOfFinding(f findings.Finding) parcel {
	return parcel{card: card{Name: Name{ID: string(f.ID)}, Kind: Finding}, title: f.Subject, body: f.Claim, evidence: f.Evidence}
}

// Wording is what an agent is told of an item below its title: the body, then what each constraint wants instead.
func Wording(it item.Item) string {
	lines := []string{it.Description, strings.TrimSpace(it.Body)}
	for _, c := range it.Forbid {
		line := c.Instead
		// A regular expression tells an agent less than the rule's own words do, and may spell out a secret.
		if description := c.Describe(); !description.HasRegexp() {
			line = "Avoid " + description.In(lang.English) + ". " + line
		}
		if !strings.Contains(it.Body, line) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (p parcel) route() route {
	switch delivery := p.Kind.Traits().Delivery; {
	case delivery == item.ByHost:
		return byHost
	case delivery == item.AsFact || p.Kind == Finding:
		return bySearch
	case p.scope.Everywhere() || slices.Contains(p.scope, "**") || slices.Contains(p.scope, "**/*"):
		return always
	}
	return byPath
}

// places are the globs under which the parcel is filed. A finding is filed under its evidence.
func (p parcel) places() []string {
	places := p.scope.Included()
	for _, c := range p.evidence {
		places = append(places, c.Path)
	}
	return places
}

func (p parcel) document() search.Document {
	doc := search.Document{Title: p.title, Body: p.body, Paths: append(p.places(), p.cites...)}
	if p.Kind != Finding {
		doc.Paths = append(doc.Paths, p.ID)
	}
	return doc
}

func (c card) write(w *codec.Writer) {
	w.Text(c.ID)
	w.Text(string(c.Kind))
	w.Text(c.Version)
	w.Int(int(c.Priority - item.Low))
}

func readCard(r *codec.Reader, personal bool) card {
	return card{Name{r.Text(), personal}, item.Kind(r.Text()), r.Text(), item.Priority(r.Int()) + item.Low}
}

func (p parcel) encode() string {
	var w codec.Writer
	p.write(&w)
	w.Text(p.title)
	w.Text(p.body)
	w.Texts(p.scope)
	for _, c := range p.evidence {
		w.Text(c.Path)
		w.Int(c.From)
		w.Int(c.To)
		w.Text(c.Digest)
	}
	return string(w)
}

func readParcel(r codec.Reader, personal bool) parcel {
	p := parcel{card: readCard(&r, personal)}
	p.title, p.body, p.scope = r.Text(), r.Text(), r.Texts()
	for r.More() {
		p.evidence = append(p.evidence, evidence.Citation{Path: r.Text(), From: r.Int(), To: r.Int(), Digest: r.Text()})
	}
	return p
}
