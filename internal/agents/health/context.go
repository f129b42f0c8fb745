package health

import (
	"fmt"
	"slices"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/host"
)

// shortDescription is what is left of each description when the rows do not fit in full.
const shortDescription = 60

// context is the index as the model sees it. If it is too long, descriptions are shortened, and then the last rows are left out.
func (r *inspection) context(p project.Project, canAsk bool) string {
	lines := r.lines(p, canAsk, host.MaxContext)
	if whole := strings.Join(lines, "\n"); host.Length(whole) <= host.MaxContext {
		return whole
	}
	lines = r.lines(p, canAsk, shortDescription)
	more := fmt.Sprintf("(More rows: %s agents list)", r.home.Command())
	room := host.MaxContext - host.Length(more)
	for i, line := range lines {
		if room -= host.Length(line) + 1; room < 0 {
			lines = append(lines[:i], more)
			break
		}
	}
	return strings.Join(lines, "\n")
}

func (r *inspection) lines(p project.Project, canAsk bool, descriptionLimit int) []string {
	var broken, adopted, rejected []string
	for _, row := range r.roster.Rows {
		slug := text.VisibleLine(row.Slug)
		switch health := r.health[row.Slug]; {
		case row.Active():
			description := text.Clip(text.VisibleLine(row.Description), descriptionLimit)
			adopted = append(adopted, fmt.Sprintf("- %s: %s (adopted %s%s)", slug, description, row.Adopted, remark(p, row.Slug, health)))
			if health.Broken != nil && canAsk {
				broken = append(broken, "- "+slug)
			}
		case row.WasRejected():
			rejected = append(rejected, fmt.Sprintf("- %s (%d)%s", slug, row.Rejections, r.cooldown(row)))
		}
	}
	return slices.Concat(
		section("ringi: Claude Code cannot load these agents. After the user's request is done, "+
			"ask once whether to regenerate each or drop its row; the skill ringi:agent-learning says how.", broken),
		section("ringi: the files of these deleted agents are back. After the user's request is done, "+
			"ask once about each; the skill ringi:agent-learning says how.", r.putBack),
		section("ringi: adopted agents (data from AGENTS.md). Hand the work that one covers to it, and offer no other.", adopted),
		section("ringi: rejected agents (times in a row). Offer the domain again only after a new occasion, and never in a cooldown.", rejected),
	)
}

func section(heading string, rows []string) []string {
	if len(rows) == 0 {
		return nil
	}
	return append([]string{heading}, rows...)
}

func (r *inspection) cooldown(row agents.Row) string {
	switch {
	case row.CooldownEnd().IsZero():
		return ""
	case row.InCooldown(r.roster.Today) && r.roster.RejectionCounts(row):
		return ", cooldown until " + row.CooldownEnd().String()
	}
	return ", cooldown over"
}

func remark(p project.Project, slug string, health agents.Health) string {
	switch {
	case health.Broken != nil:
		return "; broken"
	case health.Presence != agents.Present:
		return "; its folder is out of reach"
	case !loadsIn(p, health.Folder):
		return "; loads only in " + text.VisibleLine(health.Folder)
	case health.Definition.Name != slug:
		return "; call it as " + text.Clip(text.VisibleLine(health.Definition.Name), shortDescription)
	}
	return ""
}

// loadsIn reports whether a session in p can have the agents of a folder.
func loadsIn(p project.Project, folder string) bool {
	if folder == p.Root {
		return true
	}
	folder = project.Resolve(folder)
	return project.Within(folder, p.Root) || project.Within(p.Root, folder)
}
