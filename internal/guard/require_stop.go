package guard

import (
	"errors"
	"slices"
	"strings"

	"ringi/internal/guard/objection"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
)

// BeginSession answers SessionStart: it notes how the session finds the files, and that a new context has read nothing.
func (g Guard) BeginSession(call hookio.Invocation) (host.Reply, error) {
	var err error
	if call.Start != host.Resumed {
		err = require.Forget(call.Session(), call.AgentID)
	}
	if ps, projectErr := g.loadProjects(call); projectErr == nil { // the first call reports it
		err = errors.Join(err, ps.mark(call, require.PlacesAmong(ps.atFolder(call.Cwd)), false))
	}
	return host.Reply{}, err
}

// BeginTurn answers UserPromptSubmit: it notes how the turn finds the files, and what the prompt brings into the context.
// A prompt that no person typed starts no turn, or a background task could have the agent sent back without end.
func (g Guard) BeginTurn(call hookio.Invocation) (host.Reply, error) {
	ps, projectErr := g.loadProjects(call)
	if projectErr != nil || call.Automatic || call.TaskReport {
		return host.Reply{}, nil //nolint:nilerr // the first call reports it
	}
	here := ps.atFolder(call.Cwd)
	followed, err := require.NewTurn(call.Session())
	places := require.PlacesAmong(here)
	followed = slices.DeleteFunc(followed, func(at require.Place) bool {
		return slices.ContainsFunc(places, func(other require.Place) bool {
			return other.Project.Root == at.Project.Root && other.Nested.Root == at.Nested.Root
		})
	})
	err = errors.Join(err, ps.mark(call, append(followed, places...), true))
	if loader, ok := call.Client().(host.Loader); ok && ps.judgeFor(here...).constrains(rule.OnEdit) {
		files, skill := loader.LoadedBy(call.Prompt, call.Cwd)
		uses := append(require.Reads(files...), require.Use{Kind: rule.RequiredSkill, Name: skill})
		err = errors.Join(err, require.Remember(call.Session(), call.AgentID, ps.wanted(here, uses)))
	}
	return host.Reply{}, err
}

func (ps *projects) mark(call hookio.Invocation, places []require.Place, newTurn bool) (err error) {
	for _, at := range places {
		if w := ps.judgeFor(at.Project).evaluate(&outcome{}).watch(); len(w.Scopes) > 0 && at.CountsAtStop() {
			err = errors.Join(err, at.Tree(ps.home).Mark(call.Session(), w, newTurn))
		}
	}
	return err
}

// watch says which files the requirements before a stop look at.
func (ev *evaluation) watch() (w require.Watch) {
	for table := range ev.requirementTables(rule.OnGate) {
		for _, row := range table.Cued(snapshot.AtStop) {
			r, _ := ev.requirement(table, row) // the stop reports a problem
			w.Scopes, w.Lines = append(w.Scopes, r.need.Scope), w.Lines || r.If != ""
			if r.Kind == rule.RequiredChange {
				w.Scopes = append(w.Scopes, rule.Scope{r.Path})
			}
		}
	}
	return w
}

// noteEdits keeps the state of the files that a call writes, in each project whose state was not noted at the prompt.
func (ps *projects) noteEdits(call hookio.Invocation, planned toolcall.Analysis) (err error) {
	written := map[require.Place][]string{}
	for _, f := range planned.Files {
		if f.Act == rule.Read || f.Folder {
			continue
		}
		for _, at := range require.PlacesAmong(ps.forFile(f, ps.atFolder(planned.Cwd))) {
			if path, within := at.Project.Rel(f.Path); within {
				written[at] = append(written[at], path)
			}
		}
	}
	for at, paths := range written {
		err = errors.Join(err, ps.remember(at))
		ev := ps.judgeFor(at.Project).evaluate(&outcome{})
		if !ev.isCued(rule.OnGate, snapshot.AtStop) || !at.CountsAtStop() {
			continue
		}
		if tree := at.Tree(ps.home); !tree.IsMarked(call.Session()) {
			err = errors.Join(err, tree.NoteEdits(call.Session(), ev.watch(), paths))
		}
	}
	return err
}

// EndTurn answers Stop: it sends the agent back once in a turn if a requirement is unmet, and then tells the user.
func (g Guard) EndTurn(call hookio.Invocation) (host.Reply, error) {
	followed := require.Followed(call.Session())
	if len(followed) == 0 {
		return host.Reply{}, nil
	}
	ps, err := g.loadProjects(call)
	if err != nil {
		return host.Reply{}, err
	}
	v := verdict{call: call, project: ps.session.Key}
	problem := ps.retryIfCorrupt(func() (err error) {
		found := &outcome{}
		for _, at := range followed {
			if gate, ok := at.Tree(ps.home).Stop(call.Session()); ok {
				ps.judgeFor(at.Project).evaluate(found).gate(gate)
			}
		}
		v.objections, err = found.result()
		return err
	})
	if problem = errors.Join(problem, ps.problem); len(v.objections) == 0 {
		return host.Reply{}, problem
	}
	count, err := require.CountStop(call.Session())
	l := call.Home.Language()
	v.call.Tool.Name, v.planned.Target = string(host.Stop), l.Translate("the end of the turn") // for the log
	// If the count cannot be kept, sending the agent back could go on for ever.
	if count == 1 && err == nil && Strongest(v.objections) > rule.Warn {
		v.record(objection.Entry{Outcome: objection.Reported, Cause: objection.Constraint}) // not a refusal, which allow-once would pick
		return host.Reply{Block: l.Sprintf("ringi: before you finish, an approved rule requires more.\n%s\n\n"+
			"Do that now. If you cannot, tell the user why.", v.reasons(l))}, problem
	}
	v.record(objection.Entry{Outcome: objection.Warned, Cause: objection.Constraint})
	undone := []string{l.Translate("ringi: the agent has finished, and left this undone:")}
	for _, o := range v.objections[:min(len(v.objections), maxShown)] {
		undone = append(undone, l.Sprintf("  %s: %s", o.Rule.ID, o.Breach()))
	}
	if more := len(v.objections) - maxShown; more > 0 {
		undone = append(undone, l.Sprintf("And %d more.", more))
	}
	return host.Reply{Notice: strings.Join(undone, "\n")}, errors.Join(problem, err)
}
