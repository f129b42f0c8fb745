package guard

import (
	"errors"
	"path/filepath"
	"slices"
	"strings"
	"sync"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// earnings are what a command line earns if it succeeds.
type earnings struct {
	Claims []require.Claim
	Uses   []require.Use
}

// earningsFile is kept from before a call until after it.
var earningsFile = session.NewFile[earnings]("earns")

// earningsOf goes by the line too, so that one that another hook has rewritten earns nothing.
func earningsOf(call hookio.Invocation) session.File[earnings] {
	return earningsFile.For(text.Digest(call.Tool.ID + "\x00" + call.Tool.Command.Line)[:24])
}

// expect notes what a call that may run would earn, and which files it edits.
// It returns advice on each required command that would not count.
func (ps *projects) expect(call hookio.Invocation, planned toolcall.Analysis) string {
	var e earnings
	var advice []lang.Message
	problem := ps.noteEdits(call, planned)
	projects := ps.ofCommands(planned)
	for _, p := range projects {
		ev := ps.judgeFor(p).evaluate(&outcome{})
		claims, hints := ev.claims(planned)
		e.Claims, advice, problem = append(e.Claims, claims...), append(advice, hints...), errors.Join(problem, ev.problem)
	}
	if slices.ContainsFunc(planned.Script.Commands, require.Prints) && ps.judgeFor(projects...).constrains(rule.OnEdit) {
		e.Uses = ps.wanted(projects, require.Shown(planned.Proof()))
	}
	if len(e.Claims)+len(e.Uses) > 0 {
		problem = errors.Join(problem, earningsOf(call).Write(call.Session(), e))
	}
	if problem != nil {
		advice = append(advice, lang.Msg("ringi cannot keep track of this call for the rules that require something: %s", problem))
	}
	return joinAdvice(call, advice)
}

func joinAdvice(call hookio.Invocation, advice []lang.Message) string {
	lines := make([]string, len(advice))
	for i, one := range advice {
		lines[i] = one.In(call.Home.Language())
	}
	return strings.Join(slices.Compact(lines), "\n")
}

// claims works out what a line would earn for each required command that it has.
func (ev *evaluation) claims(call toolcall.Analysis) (claims []require.Claim, advice []lang.Message) {
	runs, scopes := ev.runsIn(call.Script)
	if len(runs) == 0 {
		return nil, nil
	}
	for _, at := range require.Remembered(ev.Home, ev.Project) {
		tree := at.Tree(ev.Home)
		for i, run := range runs {
			claim, hint, err := run.In(tree).Claim(call.Proof(), call.Command.Background, scopes[i])
			if ev.fail(err); claim != nil {
				claims = append(claims, *claim)
			} else if !hint.IsZero() && !at.Nested.Exists() {
				advice = append(advice, hint)
			}
		}
	}
	return claims, advice
}

// runsIn lists the required commands that a script has, each with the scopes of the rules that require it.
func (ev *evaluation) runsIn(script shell.Script) (runs []require.Run, scopes [][]rule.Scope) {
	type choice struct{ dir, source string }
	var choices []choice // each once, since many rules name the same command
	scopesOf := map[choice][]rule.Scope{}
	for _, r := range ev.mayRun(script) {
		for _, source := range r.Run {
			c := choice{r.Dir, source}
			if scopesOf[c] == nil {
				choices = append(choices, c)
			}
			scopesOf[c] = append(scopesOf[c], r.need.Scope)
		}
	}
	tree := sync.OnceValue(func() *require.Tree { return require.TreeOf(ev.Home, ev.Project) })
	for _, c := range choices {
		parsed, err := tree().Runs(c.dir, c.source)
		if ev.fail(err); err == nil && slices.ContainsFunc(script.Commands, parsed[0].Matches) {
			runs, scopes = append(runs, parsed[0]), append(scopes, scopesOf[c])
		}
	}
	return runs, scopes
}

// mayRun lists the requirements that name a program of a script under `run`.
func (ev *evaluation) mayRun(script shell.Script) (requirements []requirement) {
	var cues []snapshot.Cue
	for _, c := range script.Commands {
		if cue := snapshot.RunCue(c); !slices.Contains(cues, cue) {
			cues = append(cues, cue)
		}
	}
	for _, s := range ev.Rules {
		if len(cues) == 0 || !s.Has(rule.RequiredRun) {
			continue
		}
		table := ev.tableOf(s, rule.RequiredRun)
		for _, row := range table.Cued(cues...) {
			if r, ok := ev.requirement(table, row); ok {
				requirements = append(requirements, r)
			}
		}
	}
	return requirements
}

// Earn answers PostToolUse and PostToolUseFailure: it records what a call has done towards a requirement.
// A call earns only if the client says that it succeeded.
func (g Guard) Earn(call hookio.Invocation) (host.Reply, error) {
	var e earnings
	if call.Tool.Runs() {
		e, _ = earningsOf(call).Take(call.Session()) // most lines have none
	}
	if result := call.Tool.Result; !result.Succeeded {
		if !result.StatusUnknown || len(e.Claims)+len(e.Uses) == 0 {
			return host.Reply{}, nil
		}
		if result.Await == nil || !result.Await() {
			return host.Reply{Context: call.Home.Language().Sprintf("ringi: %s did not report that this command succeeded, so it meets no requirement. "+
				"Run it in the foreground, and wait until it ends in the same call.", call.Client().Name())}, nil
		}
	}
	advice, err := require.Earn(call.Home, e.Claims)
	ps, projectErr := g.loadProjects(call)
	if projectErr != nil {
		return host.Reply{}, err // the guard has said so before the call
	}
	here := ps.atFolder(call.Cwd)
	if file := call.Tool.Shows.Path; file != "" {
		here = append(here, ps.containing(filepath.Dir(toolcall.Resolve(toolcall.Native(file))))...)
	}
	if ps.judgeFor(here...).constrains(rule.OnEdit) {
		uses := require.UsesOf(call.Tool, call.Cwd)
		if loader, ok := call.Client().(host.Loader); ok && call.Tool.Shows.Path != "" {
			uses = append(uses, require.Reads(loader.LoadedWith(call.Recipient(), call.Tool.Shows.Path)...)...)
		}
		uses = append(uses, ps.skillReadBy(call.Tool)...)
		e.Uses = append(e.Uses, ps.wanted(here, uses)...)
	}
	if isRead := func(u require.Use) bool { return u.Kind == rule.RequiredRead }; call.Tool.Result.CutShort && slices.ContainsFunc(e.Uses, isRead) {
		e.Uses = slices.DeleteFunc(e.Uses, isRead)
		advice = append(advice, lang.Msg("ringi: this output was too long to be shown whole, so it does not count as a required read. Read the file in smaller parts."))
	}
	return host.Reply{Context: joinAdvice(call, advice)}, errors.Join(err, require.Remember(call.Session(), call.AgentID, e.Uses))
}

// skillReadBy is the use of an approved skill that a call gets from ringi's own tool, as in a client that does not load it.
func (ps *projects) skillReadBy(call host.Call) []require.Use {
	if skill, found, _ := ps.generated(snapshot.Skill, call.ItemRead()); found && !skill.Dormant { // after an error it earns nothing
		return []require.Use{{Kind: rule.RequiredSkill, Name: skill.ID}}
	}
	return nil
}

// wanted keeps the uses that some rule requires, so that the others cost no write.
func (ps *projects) wanted(projects []project.Project, uses []require.Use) (wanted []require.Use) {
	for _, p := range projects {
		ev := ps.judgeFor(p).evaluate(&outcome{})
		for _, u := range uses {
			kinds := []rule.Kind{u.Kind}
			if u.Kind == rule.RequiredRead {
				kinds = append(kinds, rule.RequiredSkill)
			}
			for _, kind := range kinds {
				ev.eachRequirement(kind, nil, func(_ *matcher, r requirement) {
					if ev.meets(u, r.Constraint) && !slices.Contains(wanted, u) {
						wanted = append(wanted, u)
					}
				})
			}
		}
	}
	return wanted
}

// contextOf is what the agent that makes a call has seen.
func contextOf(call hookio.Invocation) *require.Context {
	return require.ContextOf(call.Session(), call.AgentID, func() []string {
		if loader, ok := call.Client().(host.Loader); ok {
			return loader.LoadedAtStart(call.Recipient())
		}
		return nil
	})
}
