package offer

import (
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"slices"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/notes"
)

// reasonNotToOffer says why no agent is to be offered for some work. It is zero if one may be.
func (m *Maker) reasonNotToOffer(w work) lang.Message {
	covered := func(name string) lang.Message {
		return lang.Msg("%s covers this work already; point to it", name)
	}
	related := m.related(w)
	for _, row := range related {
		if row.Active() && project.Resolve(m.roster.FolderOf(row.Slug)) == project.Resolve(m.roster.Folder) {
			return covered(row.Slug)
		}
	}
	if why := m.declined(w, related); !why.IsZero() {
		return why
	}
	// An agent's file cites only days, not requests, and its description could resemble another just by common phrases.
	if w.occasions[0].Text == "" {
		return lang.Message{}
	}
	for _, row := range related {
		if record := m.roster.Records[row.Slug]; row.WasAdopted() && !row.Active() && !w.askedSince(row.Deleted, record.Offered, record.Occasions) {
			return lang.Msg("the agent for this work, %s, was deleted on %s, so it needs a new occasion", row.Slug, row.Deleted)
		}
	}
	installed := m.installed()
	for _, name := range slices.Sorted(maps.Keys(installed)) {
		if w.resembles(installed[name]) {
			return covered(name)
		}
	}
	return lang.Message{}
}

// declined explains that the person rejected this work, if it is in a cooldown or has not been asked for since.
func (m *Maker) declined(w work, related []agents.Row) lang.Message {
	related = slices.DeleteFunc(slices.Clone(related), func(row agents.Row) bool { return !m.roster.RejectionCounts(row) })
	for _, row := range related {
		if row.InCooldown(m.roster.Today) {
			return lang.Msg("this work was rejected %d times in a row, as %s, and is in a cooldown until %s",
				row.Rejections, row.Slug, row.CooldownEnd())
		}
	}
	for _, row := range related {
		if record := m.roster.Records[row.Slug]; !w.askedSince(row.Rejected, record.Offered, record.Occasions) {
			return lang.Msg("this work was rejected on %s, as %s, and needs a new occasion", row.Rejected, row.Slug)
		}
	}
	return lang.Message{}
}

// related lists the rows that are about the same work, so that a new slug or a new name for the domain does not reset its
// rejections.
func (m *Maker) related(w work) []agents.Row {
	var related []agents.Row
	for _, row := range m.roster.Rows {
		if m.isAbout(w, row) {
			related = append(append(related, row), m.roster.InDomain(m.roster.DomainOf(row.Slug))...)
		}
	}
	return related
}

func (m *Maker) isAbout(w work, row agents.Row) bool {
	cited := m.roster.Records[row.Slug].RequestDigests
	return row.Slug == w.slug || agents.SameDomain(w.domain, m.roster.DomainOf(row.Slug)) ||
		agents.SameDomain(w.domain, row.Description) || agents.SameDomain(w.description, row.Description) ||
		slices.ContainsFunc(w.occasions, func(o occasion) bool { return slices.Contains(cited, o.wording()) }) ||
		(row.WasRejected() || w.occasions[0].Text != "") && w.resembles(row.Description)
}

// domainOf is the name under which the work's rejections are counted: the one that it had before, if any.
func (m *Maker) domainOf(w work) string {
	domain, most := w.domain, 0
	for _, row := range m.related(w) {
		if m.roster.RejectionCounts(row) && row.Rejections > most {
			domain, most = m.roster.DomainOf(row.Slug), row.Rejections
		}
	}
	return domain
}

// installed is the description of each agent and skill of this project and of the user, by name.
func (m *Maker) installed() map[string]string {
	found := map[string]string{}
	client := clients.Default()
	all := []host.Folders{client.UserFolders(m.home)}
	if m.workspace.Project.Exists() {
		for _, dir := range slices.Compact([]string{m.workspace.Project.Root, m.dir}) {
			all = append(all, client.ProjectFolders().In(dir))
		}
	}
	for _, folders := range all {
		for _, definition := range agents.Installed(folders.Agents) {
			found[definition.Name] = definition.Description
		}
		skills, _ := fs.Glob(os.DirFS(folders.Skills), "*/SKILL.md") // the pattern is sound
		for _, skill := range skills {
			found[path.Base(path.Dir(skill))] = agents.DescriptionIn(filepath.Join(folders.Skills, skill))
		}
	}
	return found
}

// A Candidate is repeated work, found without a model.
type Candidate struct {
	Domain    string // "" if the model has not named it
	Occasions []notes.Request
	Held      lang.Message // why it is not to be offered; zero if it may be
}

// Candidates lists this project's repeated work, the most frequent first.
func (m *Maker) Candidates() []Candidate {
	var candidates []Candidate
	for _, c := range m.window.Candidates() {
		held := m.reasonNotToOffer(work{domain: c.Domain, occasions: occasionsOf(c.Occasions)})
		candidates = append(candidates, Candidate{c.Domain, c.Occasions, held})
	}
	return candidates
}
