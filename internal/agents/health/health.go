// Package health checks the adopted agents at the start of a session, and counts their uses.
package health

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/agents/belta"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
)

// An inspection is one check of every agent.
type inspection struct {
	home     home.Home
	roster   *agents.Roster
	health   map[string]agents.Health
	putBack  []string       // the deleted agents whose files are back
	notices  []lang.Message // shown once
	problems []lang.Message // shown at each start, until they are fixed
}

// Check records the agents whose files are gone, reports those that are broken, and shows the model the index.
func Check(call hookio.Invocation) (host.Reply, error) {
	p, err := call.Project()
	if err != nil {
		return host.Reply{}, err
	}
	roster, err := agents.Open(call.Home, p)
	if err != nil {
		return host.Reply{}, err
	}
	r := &inspection{home: call.Home, roster: roster, health: map[string]agents.Health{}}
	problems := roster.Problem
	for _, row := range roster.Rows {
		if row.Active() {
			problems = errors.Join(problems, r.checkAgent(row.Slug))
		} else if row.WasAdopted() && !call.ClientSession().Headless {
			r.checkPutBack(row)
		}
	}
	for _, slug := range slices.Sorted(maps.Keys(roster.Records)) {
		problems = errors.Join(problems, r.reportEarlierDeletion(slug))
	}
	if !call.ClientSession().Headless && belta.CanTakeOver(call.Home) && call.Home.FirstTime("belta") {
		r.notices = append(r.notices, lang.Msg("found belta's notes and agents in ~/.belta. To take them over in place, run: %s init --from-belta", call.Home.Command()))
	}
	// After a compaction, the user has already seen the problems in this conversation.
	fresh := call.Start != host.Compacted
	if fresh {
		r.notices = append(r.notices, r.problems...)
	}
	return host.Reply{Notice: r.notice(), Context: r.context(p, fresh && !call.ClientSession().Headless)}, problems
}

func (r *inspection) checkAgent(slug string) error {
	health, err := r.roster.CheckHealth(slug)
	r.health[slug] = health
	switch {
	case health.Presence == agents.Gone:
		return r.recordDeletion(slug)
	case health.Broken != nil:
		r.problems = append(r.problems, lang.Msg("Claude Code cannot load the agent %s: %s\n%s", slug, health.Broken, r.hint(slug)))
	case health.Definition.EncodingProblem != nil:
		r.problems = append(r.problems, lang.Msg("Claude Code misreads the agent %s: %s\n%s", slug, health.Definition.EncodingProblem, r.hint(slug)))
	}
	for _, gap := range health.Gaps {
		r.problems = append(r.problems, lang.Msg("the agent %s has a tool that is no longer allowed. %s", slug, gap))
	}
	// Without this, the next session in another project would take the agent for deleted.
	if health.Presence == agents.Present && r.roster.Records[slug].Folder == "" && !r.roster.HasAgentHome {
		err = errors.Join(err, r.roster.UpdateRecord(slug, func(record *agents.Record) { record.Folder = health.Folder }))
	}
	return err
}

func (r *inspection) hint(slug string) lang.Message {
	if r.roster.Records[slug].Generated {
		return lang.Msg("To repair it, ask Claude, or type /ringi:agents restore %s", slug)
	}
	return lang.Msg("Ask Claude to write it again. To stop using it, type /ringi:agents drop %s", slug)
}

// checkPutBack finds the file of a deleted agent. The person is asked once for each deletion.
func (r *inspection) checkPutBack(row agents.Row) {
	if r.roster.FolderOf(row.Slug) == "" {
		return
	}
	if _, err := agents.Load(agents.File(r.roster.FolderOf(row.Slug), row.Slug)); err != nil || !r.home.FirstTime("back-"+row.Slug+"-"+row.Deleted.String()) {
		return
	}
	r.putBack = append(r.putBack, "- "+text.VisibleLine(row.Slug))
	if !r.roster.Records[row.Slug].Generated { // otherwise approval-clerk announces it as a proposal
		r.notices = append(r.notices, lang.Msg("the file of the deleted agent %s is back. To use it again, type /ringi:agents restore %[1]s", row.Slug))
	}
}

// recordDeletion marks the row. Of several sessions that start at once, the one that marks it tells the user.
func (r *inspection) recordDeletion(slug string) error {
	marked := false
	if err := r.roster.Update(func(index *agents.Index) { marked = index.MarkDeleted(slug, r.roster.Today) }); err != nil || !marked {
		return err
	}
	r.notices = append(r.notices, deletionNotice(slug))
	if !clients.Session(r.home.Env).Headless {
		return nil
	}
	return r.roster.UpdateRecord(slug, func(record *agents.Record) { record.DeletionUnreported = true })
}

func deletionNotice(slug string) lang.Message {
	return lang.Msg("the file of the agent %s is gone, so it is recorded as deleted.", slug)
}

// reportEarlierDeletion tells the user of a deletion that a headless session found.
func (r *inspection) reportEarlierDeletion(slug string) error {
	if row, _ := r.roster.Find(slug); !r.roster.Records[slug].DeletionUnreported || row.Active() || clients.Session(r.home.Env).Headless {
		return nil
	}
	r.notices = append(r.notices, deletionNotice(slug))
	return r.roster.UpdateRecord(slug, func(record *agents.Record) { record.DeletionUnreported = false })
}

func (r *inspection) notice() string {
	if len(r.notices) == 0 {
		return ""
	}
	language, lines := r.home.Language(), make([]string, len(r.notices))
	for i, message := range r.notices {
		lines[i] = "ringi: " + text.Visible(message.In(language))
	}
	return strings.Join(lines, "\n")
}

// CountUse counts the start of an adopted agent.
func CountUse(call hookio.Invocation) (host.Reply, error) {
	p, err := call.Project()
	if err != nil {
		return host.Reply{}, err
	}
	roster, err := agents.Open(call.Home, p)
	if row, _ := roster.Find(call.AgentType); err != nil || !row.Active() || !loadsIn(p, roster.FolderOf(row.Slug)) {
		return host.Reply{}, err
	}
	return host.Reply{}, roster.UpdateRecord(call.AgentType, func(record *agents.Record) {
		record.Uses, record.LastUsed = record.Uses+1, call.Home.Now()
	})
}
