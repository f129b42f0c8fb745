package delivery

import (
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/codec"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/item"
	"ringi/internal/knowledge/evidence"
	"ringi/internal/knowledge/findings"
	"ringi/internal/knowledge/search"
	"ringi/internal/rule"
)

// Finding is used in place of an item's kind for a finding, which an agent concluded and nobody approved.
const Finding item.Kind = "finding"

// A Name identifies an item or a finding. A project and the person may each have one of the same id.
type Name struct {
	ID       string `json:"id"`
	Personal bool   `json:"personal"`
}

// A route is how something reaches an agent.
type route byte

const (
	always  route = 'a' // rules and preferences with no scope
	byPath  route = 'p' // rules and preferences with one; by rank too
	general route = 'g' // memories and patterns with no scope: all of them if they fit, or else by rank
	local   route = 'l' // those with one: likewise, from the first touch
	byAsk   route = 'f' // findings, when a request is about them or names their evidence
	byHost  route = 'h' // skills and agents, which the client loads itself
)

// binds reports whether a route is that of rules and preferences, which stand outside the budget.
func (r route) binds() bool { return r == always || r == byPath }

// A header is the part of a document that decides whether and when it is sent.
type header struct {
	Name
	Kind     item.Kind
	Version  string
	Priority item.Priority
	Route    route
	Size     int // of its entry in a reply
}

// A document is something that can be delivered. It is made only from an approved text or from a finding.
type document struct {
	header
	title         string // "" if there is only the id
	body          string
	scope         rule.Scope
	evidence      []evidence.Citation // of a finding
	newer         []string            // of a finding: see [findings.Set.Newer]
	commands      []string            // the patterns of an item's on
	quoted        quotation
	topics, cites []string // of an item; searched, and not stored
}

func documentOfItem(verified approval.Verified) document {
	it := verified.Item()
	d := document{
		header: header{Name: Name{ID: string(it.ID)}, Kind: it.Kind, Version: it.Digest.Short(), Priority: it.Priority},
		title:  it.Title, body: Wording(it), scope: it.Scope, cites: it.Evidence, commands: it.On.Commands, topics: it.On.Topics,
		quoted: quotationOf(it),
	}
	if it.Kind.LoadedByHost() {
		d.title, d.body = string(it.Kind)+": "+text.OneLine(it.Description), strings.TrimSpace(it.Body)
	} else if d.title == d.ID {
		d.title = ""
	}
	return d.measured()
}

func documentOfFinding(all findings.Set, f findings.Finding) document {
	d := document{header: header{Name: Name{ID: string(f.ID)}, Kind: Finding}, title: f.Subject, body: f.Claim, evidence: f.Evidence}
	for _, id := range all.Newer(f.ID) {
		d.newer = append(d.newer, string(id))
	}
	d.Version = strings.Join(d.newer, ",") // an index reads a document again only if its version changes
	return d.measured()
}

// measured fills in the parts of the header that follow from the rest.
func (d document) measured() document {
	entry, _ := d.entry(false, longestEntry(host.MaxContext))
	d.Route, d.Size = d.route(), host.Length(entry)
	return d
}

// Wording is what an agent is told of an item below its title: the body, then what each constraint does and wants instead.
func Wording(it item.Item) string {
	lines := []string{it.Description, strings.TrimSpace(it.Body)}
	if len(it.Source) > 0 && len(it.Constraints) > 0 {
		lines[1] += "\n" // so that the quotation is a paragraph by itself, and is recognised in an export
	}
	for _, c := range it.Constraints {
		line := c.Effect().WithoutSecrets().Brief().In(lang.English) + "."
		if c.Instead != "" && !strings.Contains(it.Body, c.Instead) {
			line += " " + c.Instead
		}
		if !strings.Contains(it.Body, line) && !slices.Contains(lines, line) {
			lines = append(lines, line)
		}
	}
	return strings.Join(slices.DeleteFunc(lines, func(line string) bool { return line == "" }), "\n")
}

func (d document) route() route {
	anywhere := d.scope.Everywhere() || slices.Contains(d.scope, "**") || slices.Contains(d.scope, "**/*")
	switch delivery := d.Kind.Traits().Delivery; {
	case delivery == item.ByHost:
		return byHost
	case d.Kind == Finding:
		return byAsk
	case delivery == item.AsFact && anywhere:
		return general
	case delivery == item.AsFact:
		return local
	case anywhere:
		return always
	}
	return byPath
}

// places are the globs under which the document is indexed. A finding is indexed under the files that it cites.
func (d document) places() []string {
	places := d.scope.Included()
	for _, c := range d.evidence {
		places = append(places, c.Path)
	}
	return places
}

func (d document) searchable() search.Document {
	title := strings.Join(slices.Concat([]string{d.title}, d.topics, d.commands), "\n")
	doc := search.Document{Title: title, Body: d.body, Scope: d.places(), Paths: slices.Clip(d.cites)}
	if d.Kind != Finding {
		doc.Paths = append(doc.Paths, d.ID)
	}
	return doc
}

func (h header) write(w *codec.Writer) {
	w.Text(h.ID)
	w.Text(string(h.Kind))
	w.Text(h.Version)
	w.Int(int(h.Priority - item.Low))
	w.Int(int(h.Route))
	w.Int(h.Size)
}

func readHeader(r *codec.Reader, personal bool) header {
	return header{Name{r.Text(), personal}, item.Kind(r.Text()), r.Text(), item.Priority(r.Int()) + item.Low, route(r.Int()), r.Int()}
}

func (d document) encode() string {
	var w codec.Writer
	d.write(&w)
	w.Text(d.title)
	w.Text(d.body)
	w.Texts(d.scope)
	w.Texts(d.commands)
	w.Texts(d.newer)
	w.Text(d.quoted.text)
	w.Text(d.quoted.rest)
	for _, c := range d.evidence {
		w.Text(c.Path)
		w.Int(c.From)
		w.Int(c.To)
		w.Text(c.Digest)
	}
	return string(w)
}

func readDocument(r codec.Reader, personal bool) document {
	d := document{header: readHeader(&r, personal)}
	d.title, d.body, d.scope, d.commands, d.newer = r.Text(), r.Text(), r.Texts(), r.Texts(), r.Texts()
	d.quoted = quotation{r.Text(), r.Text()}
	for r.More() {
		d.evidence = append(d.evidence, evidence.Citation{Path: r.Text(), From: r.Int(), To: r.Int(), Digest: r.Text()})
	}
	return d
}
