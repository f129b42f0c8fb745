package conversation

import (
	"errors"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/teamsync"
	"ringi/internal/review/upkeep"
)

// mostNamed keeps the announcement to one line.
const mostNamed = 3

// Announce answers SessionStart: it tends the ledgers, and tells the user in one line what waits.
// The model is told nothing, since none of it is approved.
func Announce(call hookio.Call) (host.Reply, error) {
	if call.Start == host.Compacted {
		return host.Reply{}, nil
	}
	workspace, err := openWorkspace(call)
	if err != nil {
		return host.Reply{}, err
	}
	strays, err := upkeep.Run(workspace)
	pending, listErr := deciding.Awaiting(workspace)
	if listErr != nil {
		return host.Reply{}, listErr
	}
	stale, refreshErr := refresh.Notice(call.Home, workspace.Project)
	config, configErr := call.Home.Config()

	var parts []string
	say := func(m lang.Message) { parts = append(parts, m.In(config.Language)) }
	if teamsync.Untrusted(workspace) {
		say(lang.Msg("this project has a team, whose approvals are not in force for you. Run %s team trust in a terminal.", call.Home.Command()))
	}
	if len(pending) > 0 {
		say(lang.Msg("waiting for your decision, and not in force: %s. Type /ringi:approve %s to read it.",
			some(pending, func(f review.Record) string { return string(f.ID) }), pending[0].ID))
	}
	if len(strays) > 0 {
		say(lang.Msg("present but not in force: %s. %s doctor says why.",
			some(strays, func(s review.IgnoredFile) string { return s.Path }), call.Home.Command()))
	}
	if len(stale) > 0 {
		say(lang.Msg("may be out of date: %s. See %s refresh list.",
			some(stale, func(r refresh.Request) string { return string(r.Item) }), call.Home.Command()))
	}
	var reply host.Reply
	if len(parts) > 0 {
		reply.Notice = text.VisibleLine("ringi: " + strings.Join(parts, " | "))
	}
	return reply, errors.Join(err, refreshErr, configErr, session.DeleteExpired(call.Home))
}

// CatchUp answers UserPromptSubmit, so that what a team has signed is in force from the prompt after a pull.
func CatchUp(call hookio.Call) (host.Reply, error) {
	workspace, err := openWorkspace(call)
	if err != nil {
		return host.Reply{}, err
	}
	return host.Reply{}, teamsync.CatchUp(workspace)
}

// some names the first few, and counts the rest.
func some[T any](all []T, name func(T) string) lang.Message {
	var names []string
	for _, one := range all[:min(len(all), mostNamed)] {
		names = append(names, name(one))
	}
	if len(all) > mostNamed {
		return lang.Msg("%s and %d more", strings.Join(names, ", "), len(all)-mostNamed)
	}
	return lang.Msg("%s", strings.Join(names, ", "))
}
