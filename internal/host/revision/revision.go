// Package revision finds the items that a session's environment puts in force, for a machine on which nobody can approve.
//
// RINGI_RULES_FROM names a revision. It is resolved once, and the result is kept as the session's [Pin]. The ringi
// program stores the revision's items under a key, which the guard, delivery and search then read like any ledger.
package revision

import (
	"errors"
	"path/filepath"
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
)

// The variables that name what is in force.
const (
	Variable        = "RINGI_RULES_FROM"
	TeamKeyVariable = "RINGI_TEAM_KEY"
)

// A Pin is what a session's variables came to when it first started.
type Pin struct {
	Commit  string
	Key     project.Key // "" if no item could be stored
	Items   int         // how many the revision has, whatever the ledger says of them
	Problem string      // why rules that were meant to be in force are not
	Skipped string      // why other items are not
	Ledger  string      // the state of the project's ledger for which Key was made
}

// Err is the pin's problem, or nil.
func (pin Pin) Err() error {
	if pin.Problem == "" {
		return nil
	}
	return errors.New(pin.Problem)
}

// Named reports whether the environment has either variable. An empty one counts, since it may hide the real value.
func Named(h home.Home) bool { return h.Env.Has(Variable) || h.Env.Has(TeamKeyVariable) }

// ProjectOf is the project of a hook's session, with the revision's items. The pin is zero if no revision is named.
func ProjectOf(call hookio.Invocation) (project.Project, Pin, error) {
	p, err := call.Project()
	if err != nil || !Named(call.Home) {
		return p, Pin{}, err
	}
	r := resolver{call.Home, p, call.Client(), call.StartDir()}
	var pin Pin
	if pin, _ = r.file().Read(call.Session()); !r.isCurrent(pin) {
		// The hooks of one event run at once, and must all get the same commit.
		err := errors.Join(call.Home.Ensure(), safefile.Locked(call.Home.Path("revisions", ".lock"), func() (err error) {
			pin, err = r.pinSession(call)
			return err
		}))
		if err != nil && pin.Problem == "" {
			pin.Problem = call.Home.Language().Explain(err)
		}
	}
	p.Revision = pin.Key
	return p, pin, nil
}

// Apply adds the revision's items to a project, for a command or an MCP tool. It pins nothing, since an agent chooses their
// environment. In an agent's shell it also resolves nothing, so that a proposal cannot be made to look approved.
func Apply(h home.Home, p project.Project, id session.ID, mayResolve bool) (project.Project, Pin) {
	if !Named(h) {
		return p, Pin{}
	}
	r := resolver{h, p, clients.Running(h.Env), clients.StartDir(h.Env, p.Root)}
	pin, found := r.first(append([]session.Session{session.Of(h, id)}, r.sharedStates()...))
	if found || mayResolve {
		pin = r.update(pin)
	}
	p.Revision = pin.Key
	return p, pin
}

type resolver struct {
	home    home.Home
	project project.Project
	client  host.Client
	start   string // the folder in which the session started
}

// file depends on the variables, so that a session that is resumed with other values gets those.
func (r resolver) file() session.File[Pin] {
	env := r.home.Env
	return session.NewFile[Pin]("revision").For(text.Digest(env.Get(Variable) + "\x00" + env.Get(TeamKeyVariable) + "\x00" + r.project.Folder())[:16])
}

// sharedStates hold the last pin of the client's process, if that is known, and the last pin of all.
// They serve a conversation that goes on under a new id, as after /clear.
func (r resolver) sharedStates() []session.Session {
	states := []session.Session{session.Of(r.home, "revision")}
	if process := r.client.Session(r.home.Env).Process; process != "" {
		states = append([]session.Session{session.Of(r.home, session.ID("revision-"+process))}, states...)
	}
	return states
}

func (r resolver) first(states []session.Session) (Pin, bool) {
	for _, state := range states {
		if pin, ok := r.file().Read(state); ok {
			return pin, true
		}
	}
	return Pin{}, false
}

func (r resolver) pinSession(call hookio.Invocation) (Pin, error) {
	states := append([]session.Session{call.Session()}, r.sharedStates()...)
	earlier := states
	if call.Name == host.SessionStart && call.Start != host.Compacted && !call.Follows {
		earlier = states[:1]
	}
	pin, _ := r.first(earlier)
	pin = r.update(pin)
	var err error
	for _, state := range states {
		err = errors.Join(err, r.file().Write(state, pin))
	}
	return pin, err
}

// isCurrent is false for the zero pin, and after a change to the ledger, which may have rejected or retired an item.
func (r resolver) isCurrent(pin Pin) bool {
	return pin.Ledger == r.ledgerState() && (pin.Key == "" || safefile.Exists(pin.Key.Ledger(r.home)))
}

// update resolves the revision for the zero pin. Any other keeps its commit, or its failure to find one.
func (r resolver) update(pin Pin) Pin {
	if r.isCurrent(pin) {
		return pin
	}
	state, name := r.ledgerState(), r.home.Env.Get(Variable)
	var err error
	switch {
	case pin.Commit != "":
		name = pin.Commit
	case pin.Ledger != "":
		name = ""
	default:
		err = r.checkVariables()
	}
	if err == nil && name != "" {
		var stored Pin
		if stored, err = r.store(name); err == nil {
			pin = stored
		}
	}
	if pin.Ledger = state; err != nil {
		pin.Problem = r.home.Language().Explain(err)
	}
	return pin
}

func (r resolver) checkVariables() error {
	for _, folder := range []string{r.start, r.project.Root, r.project.Folder()} {
		for _, layer := range r.client.SettingsLayers(r.home, folder) {
			if variable := variableIn(layer); variable != "" && r.isInCheckout(layer.File) {
				return lang.Errorf("%s sets %s, which counts for nothing, since a repository cannot approve its own rules. It also hides any real value",
					text.VisibleLine(layer.File), variable).WithHint("remove it there, and set it in the environment that starts %s", r.client.Name())
			}
		}
	}
	switch env := r.home.Env; {
	case env.Get(Variable) == "" && env.Get(TeamKeyVariable) != "":
		return lang.Errorf("RINGI_TEAM_KEY is set without RINGI_RULES_FROM").WithHint("name the revision too, such as RINGI_RULES_FROM=origin/main")
	case env.Get(Variable) != "" && !r.project.InGit():
		return lang.Errorf("RINGI_RULES_FROM is set, but %s is not in a git repository", text.VisibleLine(r.start)).
			WithHint("start the session in the repository, or unset it")
	}
	return nil
}

// isInCheckout does not follow the links of the file and its folder, since a repository may point those anywhere.
func (r resolver) isInCheckout(settingsFile string) bool {
	above := project.Resolve(filepath.Dir(filepath.Dir(settingsFile)))
	return project.Within(r.project.Root, above) || project.Within(r.project.Folder(), above)
}

func variableIn(layer host.SettingsLayer) string {
	for _, variable := range []string{Variable, TeamKeyVariable} {
		for _, setting := range layer.Switches {
			if strings.EqualFold(setting.Variable, variable) {
				return variable
			}
		}
	}
	return ""
}
