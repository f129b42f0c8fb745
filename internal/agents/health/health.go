// Package health looks over the adopted agents at the start of a session.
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

// A round is one look at every agent.
type round struct {
	home     home.Home
	roster   *agents.Roster
	health   map[string]agents.Health
	news     []lang.Message // told once
	problems []lang.Message // told at each start, until they are mended
}

// Check records the agents whose files are gone, reports those that are broken, and shows the model the index.
func Check(call hookio.Call) (host.Reply, error) {
	p, err := call.Project()
	if err != nil {
		return host.Reply{}, err
	}
	roster, err := agents.Open(call.Home, p)
	if err != nil {
		return host.Reply{}, err
	}
	r := &round{home: call.Home, roster: roster, health: map[string]agents.Health{}}
	problems := roster.Problem
	for _, row := range roster.Rows {
		if row.Active() {
			problems = errors.Join(problems, r.examine(row.Slug))
		}
	}
	for _, slug := range slices.Sorted(maps.Keys(roster.Book)) {
		problems = errors.Join(problems, r.catchUp(slug))
	}
	if !call.ClientSession().Headless && belta.Unclaimed(call.Home) && call.Home.FirstTime("belta") {
		r.news = append(r.news, lang.Msg("found belta's notes and agents in ~/.belta. To take them over in place, run: %s init --from-belta", call.Home.Command()))
	}
	// Compaction goes on with a conversation in which the user has heard of the problems, and been asked.
	fresh := call.Start != host.Compacted
	if fresh {
		r.news = append(r.news, r.problems...)
	}
	return host.Reply{Notice: r.notice(), Context: r.context(p, fresh && !call.ClientSession().Headless)}, problems
}

func (r *round) examine(slug string) error {
	health, err := r.roster.Examine(slug)
	r.health[slug] = health
	switch {
	case health.Presence == agents.Gone:
		return r.recordDeletion(slug)
	case health.Broken != nil:
		r.problems = append(r.problems, lang.Msg("Claude Code cannot load the agent %s: %s", slug, health.Broken))
	case health.Definition.Garbled != nil:
		r.problems = append(r.problems, lang.Msg("Claude Code misreads the agent %s: %s", slug, health.Definition.Garbled))
	}
	for _, gap := range health.Gaps {
		r.problems = append(r.problems, lang.Msg("the agent %s has a tool that is no longer allowed. %s", slug, gap))
	}
	// Without this, the next session in another project would take the agent for deleted.
	if health.Presence == agents.Present && r.roster.Book[slug].Folder == "" && !r.roster.HasAgentHome {
		err = errors.Join(err, r.roster.Remember(slug, func(record *agents.Record) { record.Folder = health.Folder }))
	}
	return err
}

// recordDeletion marks the row. Of several sessions that start at once, the one that marks it tells the user.
func (r *round) recordDeletion(slug string) error {
	marked := false
	if err := r.roster.Update(func(index *agents.Index) { marked = index.MarkDeleted(slug, r.roster.Today) }); err != nil || !marked {
		return err
	}
	r.news = append(r.news, deletion(slug))
	if !clients.Session(r.home.Env).Headless {
		return nil
	}
	return r.roster.Remember(slug, func(record *agents.Record) { record.Untold = true })
}

func deletion(slug string) lang.Message {
	return lang.Msg("the file of the agent %s is gone, so it is recorded as deleted.", slug)
}

// catchUp tells of a deletion that a headless session found.
func (r *round) catchUp(slug string) error {
	if row, _ := r.roster.Find(slug); !r.roster.Book[slug].Untold || row.Active() || clients.Session(r.home.Env).Headless {
		return nil
	}
	r.news = append(r.news, deletion(slug))
	return r.roster.Remember(slug, func(record *agents.Record) { record.Untold = false })
}

func (r *round) notice() string {
	if len(r.news) == 0 {
		return ""
	}
	language, lines := r.home.Language(), make([]string, len(r.news))
	for i, message := range r.news {
		lines[i] = "ringi: " + text.Visible(message.In(language))
	}
	return strings.Join(lines, "\n")
}

// CountUse counts the start of an adopted agent.
func CountUse(call hookio.Call) (host.Reply, error) {
	p, err := call.Project()
	if err != nil {
		return host.Reply{}, err
	}
	roster, err := agents.Open(call.Home, p)
	if row, _ := roster.Find(call.AgentType); err != nil || !row.Active() || !loadsIn(p, roster.FolderOf(row.Slug)) {
		return host.Reply{}, err
	}
	return host.Reply{}, roster.Remember(call.AgentType, func(record *agents.Record) {
		record.Uses, record.LastUsed = record.Uses+1, call.Home.Now()
	})
}
