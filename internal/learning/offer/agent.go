package offer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/base/workday"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/item"
	"ringi/internal/item/compose"
	"ringi/internal/item/packs"
	"ringi/internal/learning/repeats"
	"ringi/internal/review"
	"ringi/internal/review/proposing"
)

func (m *Maker) agent(d Draft) (Offer, error) {
	id, err := item.ParseID(d.Slug)
	if err != nil {
		return Offer{}, err
	}
	d.Slug = string(id)
	place, err := m.place(d.Slug)
	if err != nil {
		return Offer{}, err
	}
	base, revises, err := m.earlier(d)
	if err != nil {
		return Offer{}, err
	}
	w, fields := work{slug: d.Slug}, d.over(base)
	if !revises {
		if w, err = m.newWork(d); err != nil {
			return Offer{}, err
		}
		fields.SourceNotes = w.sources()
	}
	if len(fields.Tools) == 0 {
		return Offer{}, lang.Errorf("an agent needs at least one tool that its folder allows").
			WithHint(`list what it needs; to allow reading, the user types /permissions and adds the line "Read" to permissions.allow in %s`,
				permissions.LocalFile(place))
	}
	fields.Created = m.createdAt(d.Slug, base)
	it, err := compose.Agent(id, fields)
	if err != nil {
		return Offer{}, err
	}
	made, err := m.proposeAgent(it, place, w)
	if err == nil && base.ID != "" && base.ID != id {
		err = errors.Join(proposing.Withdraw(m.workspace, base.ID, m.by), m.roster.Rename(string(base.ID), d.Slug))
	}
	return made, err
}

// newWork checks the work of a first offer, and that now is the time to offer it.
func (m *Maker) newWork(d Draft) (work, error) {
	if d.Quote != "" || m.window.WasRequested(d.domain()) {
		return m.requestedWork(d)
	}
	w, err := m.verify(d)
	if err != nil {
		return w, err
	}
	return w, m.refuse(w, m.reasonNotToOffer(w))
}

// createdAt is today for a new agent. A change keeps the day of the version before it, or else that of the adoption.
func (m *Maker) createdAt(slug string, base item.Item) workday.Day {
	if day, ok := workday.Parse(base.Created); ok {
		return day
	}
	if row, _ := m.roster.Find(slug); row.Active() {
		return row.Adopted
	}
	return m.roster.Today
}

// over builds an agent's fields from a draft. What the draft leaves out is taken from the version before it.
func (d Draft) over(base item.Item) compose.AgentFields {
	var tools []string
	for _, tool := range permissions.Split(strings.Join(d.Tools, ",")) {
		if !slices.Contains(tools, tool) {
			tools = append(tools, tool)
		}
	}
	if len(tools) == 0 {
		tools = base.Tools
	}
	return compose.AgentFields{
		Description: cmp.Or(d.Description, base.Description), Instructions: cmp.Or(d.Instructions, base.Body),
		Model: cmp.Or(strings.ToLower(d.Model), base.Model, "inherit"), Tools: tools, SourceNotes: base.SourceNotes,
	}
}

// File proposes an agent's file exactly as it is. Its source_notes stand for the occasions.
func (m *Maker) File(it item.Item, domain string) (Offer, error) {
	slug := string(it.ID)
	place, err := m.place(slug)
	if err != nil {
		return Offer{}, err
	}
	w := work{slug: slug}
	known, _, _ := m.workspace.Agent(slug) // earlier reports the error
	if _, revises, err := m.earlier(Draft{Slug: slug}); err != nil {
		return Offer{}, err
	} else if revises || known.WasApproved(it.Digest) {
		return m.proposeAgent(it, place, w)
	}
	if m.from.Headless {
		return Offer{}, repeats.ErrHeadless
	}
	if err := proposing.Check(m.workspace, proposing.Proposal{Item: it, By: m.by, Place: place}); err != nil {
		return Offer{}, err
	}
	if len(it.SourceNotes) < 2 {
		return Offer{}, proposing.TooFewOccasions(it)
	}
	w.domain, w.description = cmp.Or(text.VisibleLine(domain), slug), it.Description
	if w.occasions, err = m.occasionsInNotes(it); err != nil {
		return Offer{}, err
	}
	if err := m.refuse(w, m.reasonNotToOffer(w)); err != nil {
		return Offer{}, err
	}
	return m.proposeAgent(it, place, w)
}

// place is the folder in which an agent will live, if this session is one in which it would load.
func (m *Maker) place(slug string) (string, error) {
	if f, _, _ := m.workspace.Agent(slug); f.InForce() != nil { // a ledger that cannot be read fails the proposal
		return f.Place(), nil
	}
	folder := m.roster.Folder
	if folder == "" {
		return "", lang.Errorf("your home directory is no place for an agent").
			WithHint("give agents a folder of their own: type /ringi:agents home ~/my-agents")
	}
	home, err := project.Find(m.home, folder)
	if err == nil && (home.Key != m.workspace.Project.Key || !project.Within(project.Resolve(folder), project.Resolve(m.dir))) {
		err = lang.Errorf("agents are offered only in %s (agent_home), where they will load", folder).
			WithHint("work there, or make this a skill")
	}
	return folder, err
}

// earlier finds what a draft revises: a version that waits or is in force, or an adopted agent that has none.
// Such a proposal needs no new occasions, and is no new offer.
func (m *Maker) earlier(d Draft) (base item.Item, revises bool, err error) {
	f, _, err := m.workspace.Agent(d.Slug)
	if err != nil {
		return base, false, err
	}
	row, _ := m.roster.Find(d.Slug)
	if !f.Live() && !row.Active() {
		f = m.waitingIn(d.Domain) // the person's answer may have been another name
	}
	switch {
	case f.Pending() != nil:
		base, err = m.workspace.Read(f, f.Pending())
		return base, true, err
	case len(d.Occasions) > 0 || d.Quote != "" && f.InForce() == nil && !row.Active():
		// A draft that cites occasions is a new offer. If an adopted agent covers the work, it is refused in favour of a pointer.
		return base, false, nil
	case f.InForce() != nil:
		base, err = m.workspace.Read(f, f.InForce())
		return base, true, err
	case row.Active():
		health, _ := m.roster.CheckHealth(d.Slug) // the settings are checked with the proposal
		base.SourceNotes = agents.SourceNotes(health.File)
	}
	return base, row.Active(), nil
}

// waitingIn is the offer for a domain that has no answer yet, if there is one.
func (m *Maker) waitingIn(domain string) review.Record {
	pending, _ := m.workspace.Pending() // the caller has read the ledgers
	for _, f := range pending {
		record := m.roster.Records[string(f.ID)]
		if f.Kind == item.Agent && f.InForce() == nil && agents.SameDomain(domain, record.Domain) {
			return f
		}
	}
	return review.Record{}
}

// refuse returns an error if there is a reason not to offer. It also saves the model's label, so that the digest need not
// list the work again.
func (m *Maker) refuse(w work, why lang.Message) error {
	if why.IsZero() {
		return nil
	}
	return errors.Join(lang.Errorf("no offer is made: %s", why),
		m.window.SaveLabels([]repeats.Label{{Domain: m.domainOf(w), Requests: w.words()}}))
}

// proposeAgent stores the proposal. Work with no occasions is a revision.
func (m *Maker) proposeAgent(it item.Item, place string, w work) (made Offer, err error) {
	p := proposing.Proposal{Item: it, By: m.by, Place: place, AskedFor: w.requested}
	domain := ""
	if len(w.occasions) == 0 {
		err = proposing.Check(m.workspace, p)
	} else if err = m.awaitTools(it, place, w); err == nil {
		domain, p.Reason, err = m.domainOf(w), w.reason().In(m.home.Language()), m.claim(w, p)
	}
	if err != nil {
		return Offer{}, err
	}
	made.Caution = m.offerPack()
	if made.Result, err = proposing.Propose(m.workspace, p); err != nil {
		return Offer{}, err
	}
	return made, m.roster.UpdateRecord(w.slug, func(r *agents.Record) {
		if r.Offered = m.home.Now(); domain != "" {
			r.Domain, r.Occasions, r.Requested = domain, w.marks(), w.requested
			r.AddRequestDigests(w.each(occasion.wording))
		}
	})
}

// awaitTools postpones an offer until the folder allows its tools, and says how to allow them.
func (m *Maker) awaitTools(it item.Item, place string, w work) error {
	settings, _ := permissions.Load(m.home, place) // the proposal's checks report the error
	tools := permissions.ParseList(it.Tools)
	gaps := settings.Gaps(tools)
	if len(gaps) == 0 || slices.ContainsFunc(tools, func(tool permissions.Rule) bool { return tool.Grantable() != nil }) {
		return nil
	}
	kept := repeats.Postponed{Requested: w.requested}
	var cures error
	for _, gap := range gaps {
		kept.Needs, cures = append(kept.Needs, gap.Tool.String()), errors.Join(cures, lang.Errorf("%s", gap))
	}
	refusal := lang.Errorf("the agent for \"%s\" will be offered once this folder allows its tools.\n%w", w.domain, cures)
	err := errors.Join(m.window.Postpone(w.domain, kept), m.window.TellAtStop(refusal))
	if allowed := settings.Allowed(); len(allowed) > 0 {
		return errors.Join(refusal.WithHint("the folder allows %s", text.Clip(allowed.String(), 1500)), err)
	}
	return errors.Join(refusal, err)
}

// offerPack warns that the personal-data rule is not in force, and proposes it unless the person has already decided on
// it.
func (m *Maker) offerPack() lang.Message {
	f, _ := m.workspace.Find(packs.PersonalData) // not found is neither in force nor decided
	if f.InForce() != nil {
		return lang.Message{}
	}
	caution := lang.Msg("The rule %s is not in force, so nothing stops card numbers, My Numbers or address lists from being sent out.", packs.PersonalData)
	if f.Pending() == nil {
		if f.Record != nil && f.Latest().State.Decided() {
			return lang.Msg("%s To turn it on after all: /ringi:revert %s %d", caution, f.ID, f.Latest().Number)
		}
		pack := packs.In(m.home.Language(), packs.PersonalData)
		if _, err := proposing.Propose(m.workspace, proposing.Proposal{Item: pack, By: approval.Ringi(m.by.Channel)}); err != nil {
			return caution
		}
	}
	return lang.Msg("%s It is proposed too: /ringi:approve %s", caution, packs.PersonalData)
}
