package conversation

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/revision"
	"ringi/internal/item"
	"ringi/internal/knowledge/refresh"
	"ringi/internal/review"
	"ringi/internal/review/deciding"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/teamsync"
	"ringi/internal/review/upkeep"
)

// maxNamed keeps the announcement to one line.
const maxNamed = 3

// Announce handles SessionStart. It runs upkeep, and tells the user in one line what needs their attention. It tells
// the model nothing, since none of that is approved, except that rules are off in a run that nobody watches.
func Announce(call hookio.Invocation) (host.Reply, error) {
	if call.Start == host.Compacted {
		return host.Reply{}, nil
	}
	workspace, err := openWorkspace(call)
	if err != nil {
		return host.Reply{}, err
	}
	ignored, err := upkeep.Run(workspace)
	updated := upkeep.UpdateExports(workspace)
	ignored = slices.DeleteFunc(ignored, func(file review.IgnoredFile) bool { return slices.Contains(updated, file.Path) })
	pending, listErr := deciding.Awaiting(workspace)
	if listErr != nil {
		return host.Reply{}, listErr
	}
	stale, refreshErr := refresh.Detect(call.Home, workspace.Project)
	config, configErr := call.Home.Config()

	standing := standingOf(call, workspace, pending)
	pending, ignored = standing.uncovered(pending), append(ignored, upkeep.PackageFiles(workspace, call.StartDir())...)

	var parts []string
	say := func(m lang.Message) { parts = append(parts, m.In(config.Language)) }
	for _, m := range slices.Concat(standing.off, standing.remarks) {
		say(m)
	}
	if len(updated) > 0 {
		say(exportsUpdated(updated))
	}
	if teamsync.Untrusted(workspace) && call.Home.Env.Get(revision.Variable) == "" {
		say(lang.Msg("this project has a team, whose approvals are not in force for you. Run %s team trust in a terminal.", call.Home.Command()))
	}
	if len(pending) > 0 {
		say(lang.Msg("waiting for your decision, and not in force: %s. Type /ringi:approve %s to read it.",
			summarize(pending, func(rec review.Record) string { return proposalName(rec).In(config.Language) }), pending[0].ID))
	}
	for _, m := range notInForce(workspace, ignored) {
		say(m)
	}
	if len(stale) > 0 {
		say(lang.Msg("may be out of date: %s. Ask Claude to recheck what ringi has marked.",
			summarize(stale, func(r refresh.Request) string { return string(r.Item) })))
	}
	reply := host.Reply{Context: standing.forModel(call)}
	if len(parts) > 0 {
		reply.Notice = text.VisibleLine("ringi: " + strings.Join(parts, " | "))
	}
	return reply, errors.Join(err, refreshErr, configErr, session.DeleteExpired(call.Home))
}

// notInForce names the files that are neither in force nor waiting, and what to type about them.
func notInForce(workspace *review.Workspace, ignored []review.IgnoredFile) (messages []lang.Message) {
	var others []review.IgnoredFile
	for _, file := range ignored {
		if file.Kind != item.Agent {
			others = append(others, file)
		} else if loads(workspace, file) { // agent-checker reports one that does not load
			messages = append(messages, lang.Msg("the file of the agent %s is not as you approved it, so the agent does not work. "+
				"To repair it, type /ringi:agents restore %[1]s", file.ID))
		}
	}
	names := summarize(others, func(file review.IgnoredFile) string { return file.Path })
	switch {
	case len(others) > 0 && !slices.ContainsFunc(others, func(file review.IgnoredFile) bool { return file.ID == "" }):
		return append(messages, lang.Msg("present but not in force: %s. Type /ringi:approve %s to see why.", names, others[0].ID))
	case len(others) > 0:
		return append(messages, lang.Msg("present but not in force: %s. %s doctor says why.", names, workspace.Home.Command()))
	}
	return messages
}

func loads(workspace *review.Workspace, file review.IgnoredFile) bool {
	rec, _, _ := workspace.Agent(string(file.ID)) // upkeep has read the ledger
	definition, err := agents.Load(itemfile.In(workspace).Path(rec))
	return err == nil && definition.EncodingProblem == nil
}

// CatchUp handles UserPromptSubmit, so that a team's decisions are in force from the first prompt after a pull.
func CatchUp(call hookio.Invocation) (host.Reply, error) {
	workspace, err := openWorkspace(call)
	if err != nil {
		return host.Reply{}, err
	}
	synced, err := teamsync.CatchUp(workspace)
	if !synced {
		return host.Reply{}, err
	}
	if updated := upkeep.UpdateExports(workspace); len(updated) > 0 {
		return host.Reply{Notice: text.VisibleLine("ringi: " + exportsUpdated(updated).In(call.Home.Language()))}, err
	}
	return host.Reply{}, err
}

func exportsUpdated(files []string) lang.Message {
	return lang.Msg("updated, since it had a text that is no longer in force: %s. Commit the change.", summarize(files, func(file string) string { return file }))
}

// proposalName tells a change from a new item, since the approved version of a changed item is still in force.
func proposalName(rec review.Record) lang.Message {
	if rec.InForce() != nil {
		return lang.Msg("a change to %s", rec.ID)
	}
	return lang.Msg("%s", rec.ID)
}

// summarize names the first few, and counts the rest.
func summarize[T any](all []T, name func(T) string) lang.Message {
	var names []string
	for _, one := range all[:min(len(all), maxNamed)] {
		names = append(names, name(one))
	}
	if len(all) > maxNamed {
		return lang.Msg("%s and %d more", strings.Join(names, ", "), len(all)-maxNamed)
	}
	return lang.Msg("%s", strings.Join(names, ", "))
}
