// Package offer turns repeated work into a proposal: an agent, or else a rule, a skill or a pointer.
//
// The model says what is repeated and drafts the text. This package checks what it
// cites, and whether now is the time to ask. Only a person's answer decides.
package offer

import (
	"cmp"
	"errors"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/learning/repeats"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/proposing"
)

// Route is what repeated work should become.
type Route string

// The routes.
const (
	ToAgent   Route = "agent"
	ToSkill   Route = "skill"
	ToRule    Route = "rule"
	ToPointer Route = "pointer"
)

// A Draft is the model's idea of an offer. The tags are also its schema in the MCP tool.
type Draft struct {
	Route        Route    `json:"route,omitempty" jsonschema:"agent (default): a domain with its own behaviour and tools; skill: a procedure inside the main work; rule: a repeated correction; pointer: an installed skill or agent covers it"`
	Slug         string   `json:"slug" jsonschema:"kebab case; for a pointer, the name of the skill or agent"`
	Domain       string   `json:"domain,omitempty" jsonschema:"the kind of work, in a few words; reuse a label that the digest shows"`
	Occasions    []string `json:"occasions,omitempty" jsonschema:"the user's own words, one quote for each occasion; a request made twice is quoted twice"`
	Quote        string   `json:"quote,omitempty" jsonschema:"agent: only if the user asked for an agent, their exact words; then no occasions are needed"`
	Description  string   `json:"description,omitempty" jsonschema:"one sentence: when to use it; for a rule, the rule"`
	Instructions string   `json:"instructions,omitempty" jsonschema:"under 800 characters: what to do, the form of the result, what never to do"`
	Tools        []string `json:"tools,omitempty" jsonschema:"agent: the fewest that do the work, such as Read or Bash(gh pr view:*); the folder's settings must allow each"`
	Model        string   `json:"model,omitempty" jsonschema:"agent: haiku to extract and list, sonnet for ordinary work, inherit (default) for design and judgement; in doubt the higher"`
	Labels       []Label  `json:"labels,omitempty" jsonschema:"the other domains that you saw in the digest"`
}

func (d Draft) domain() string { return cmp.Or(text.VisibleLine(d.Domain), d.Slug) }

// A Label names the domain of some requests.
type Label struct {
	Domain   string   `json:"domain"`
	Requests []string `json:"requests" jsonschema:"quotes"`
}

// An Offer is what now waits for the person.
type Offer struct {
	proposing.Result              // empty for a pointer
	Pointer          string       // the skill or agent that covers the work
	Caution          lang.Message // that the personal-data rule is not in force, and how to change that
}

// A Maker makes the offers of one session.
type Maker struct {
	home      home.Home
	dir       string // where the session started
	from      caller.Caller
	by        approval.Actor
	workspace *review.Workspace
	roster    *agents.Roster
	window    *repeats.Window

	// Unread says which notes could not be read. The rest are used.
	Unread error
}

// Open reads what an offer depends on, for a session that started in dir.
func Open(h home.Home, dir string, from caller.Caller, by approval.Actor) (*Maker, error) {
	workspace, err := review.Open(h, dir)
	if err != nil {
		return nil, err
	}
	m := &Maker{home: h, dir: dir, from: from, by: by, workspace: workspace}
	if m.roster, err = agents.Open(h, workspace.Project); err != nil {
		return nil, err
	}
	m.window, m.Unread = repeats.Open(h, workspace.Project, from.Session, from.Transcript)
	return m, nil
}

// Make checks a draft, and stores it as a proposal.
func (m *Maker) Make(d Draft) (Offer, error) {
	if m.from.Headless {
		return Offer{}, repeats.ErrHeadless
	}
	labels := make([]repeats.Label, len(d.Labels))
	for i, label := range d.Labels {
		labels[i] = repeats.Label(label)
	}
	if err := m.window.SaveLabels(labels); err != nil {
		return Offer{}, err
	}
	switch Route(strings.ToLower(string(d.Route))) {
	case ToAgent, "":
		return m.agent(d)
	case ToSkill:
		return m.knowledge(item.Skill, d)
	case ToRule:
		return m.knowledge(item.Rule, d)
	case ToPointer:
		return m.pointer(d)
	}
	return Offer{}, lang.Errorf("the route %q is not agent, skill, rule or pointer", d.Route)
}

// verify checks the occasions that a draft cites.
func (m *Maker) verify(d Draft) (work, error) {
	w := work{slug: d.Slug, domain: d.domain(), description: d.Description}
	requests, err := m.window.Verify(w.domain, d.Occasions)
	if err != nil {
		return w, errors.Join(err, m.Unread)
	}
	w.occasions = occasionsOf(requests)
	return w, nil
}

// knowledge offers a skill or a rule, or revises the offer of one.
func (m *Maker) knowledge(kind item.Kind, d Draft) (Offer, error) {
	id, err := item.ParseID(d.Slug)
	if err != nil {
		return Offer{}, err
	}
	f, _ := m.workspace.Find(id) // a ledger that cannot be read fails the proposal
	if f.InForce() != nil {
		// A rule that was rewritten from a draft would lose its constraints.
		return Offer{}, lang.Errorf("%s is in force already", id).WithHint("point to it, or change it with the tool propose")
	}
	p, waiting := proposing.Proposal{By: m.by}, f.Pending()
	var base item.Item
	if waiting != nil {
		p.Reason, p.Evidence = waiting.Proposal.Reason, waiting.Proposal.Evidence
		if base, err = m.workspace.Read(f, waiting); err != nil {
			return Offer{}, err
		}
	}
	if len(base.Constraints) > 0 {
		return Offer{}, lang.Errorf("a rule with constraints waits under the id %s", id).
			WithHint("ask about that one, or choose another id")
	}
	fields := compose.Fields{Description: cmp.Or(d.Description, base.Description, base.Title), Body: cmp.Or(d.Instructions, base.Body)}
	if kind == item.Rule {
		fields.Title, fields.Description = fields.Description, ""
	}
	if p.Item, err = compose.New(kind, id, fields); err != nil {
		return Offer{}, err
	}
	if waiting == nil {
		return m.firstOffer(d, p)
	}
	result, err := proposing.Propose(m.workspace, p)
	return Offer{Result: result}, err
}

// firstOffer proposes a skill or a rule for the first time, which needs verified occasions.
func (m *Maker) firstOffer(d Draft, p proposing.Proposal) (Offer, error) {
	w, err := m.verify(d)
	// A rule may be offered even if an agent for the same work was rejected.
	if err == nil && p.Item.Kind == item.Skill {
		err = m.refuse(w, m.declined(w, m.related(w)))
	}
	if err != nil {
		return Offer{}, err
	}
	p.Reason, p.Evidence = w.reason().In(m.home.Language()), w.marks()
	// The person's answer to an agent may have been "make it a skill". That revises the offer, and is no second one.
	agent := m.waitingIn(w.domain)
	reroutes := agent.Record != nil && agent.Pending().Proposal.Actor.Session == m.by.Session
	if !reroutes {
		if err := m.claim(w, p); err != nil {
			return Offer{}, err
		}
	}
	result, err := proposing.Propose(m.workspace, p)
	if err == nil && reroutes {
		err = proposing.Withdraw(m.workspace, agent.ID, m.by)
	}
	return Offer{Result: result}, err
}

// claim uses up the one offer that this pause allows. If the proposal fails its checks, the offer is postponed instead.
func (m *Maker) claim(w work, p proposing.Proposal) error {
	if err := proposing.Check(m.workspace, p); err != nil {
		return errors.Join(err, m.window.Postpone(w.domain, repeats.Postponed{Requested: w.requested}))
	}
	if w.requested {
		return m.window.MarkOffered(w.domain)
	}
	return m.window.ClaimOffer(w.domain)
}

func (m *Maker) pointer(d Draft) (Offer, error) {
	// A plugin's skills and agents have a colon in their names, and ringi cannot check that they are installed.
	if _, installed := m.installed()[d.Slug]; !installed && !strings.Contains(d.Slug, ":") {
		return Offer{}, lang.Errorf("no skill or agent named %q is installed here", d.Slug).
			WithHint("if it comes with Claude Code, just tell the user of it")
	}
	w, err := m.verify(d)
	if err != nil {
		return Offer{}, err
	}
	return Offer{Pointer: d.Slug}, m.window.ClaimOffer(w.domain)
}
