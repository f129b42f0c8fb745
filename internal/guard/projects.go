package guard

import (
	"cmp"
	"path/filepath"
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/guard/require"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/hookio"
	"ringi/internal/host/revision"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// projects finds the projects whose rules apply to one call: the session's project, those that contain
// the call's folder or its files, and those around any of them. The personal rules apply in all of them.
type projects struct {
	loader
	session  project.Project
	missing  error                        // why rules that the environment names are not in force
	start    string                       // the folder in which the session started
	byFolder map[string][]project.Project // what containing has found so far
	context  *require.Context
}

func (g Guard) loadProjects(call hookio.Invocation) (*projects, error) {
	session, pin, err := revision.ProjectOf(call)
	var missing error
	if !call.ClientSession().Attended { // a person was told at the start
		missing = pin.Err()
	}
	return &projects{
		loader:   loader{home: call.Home, compile: g.compiler(), open: map[project.Key]*snapshot.Snapshot{}},
		missing:  missing,
		session:  session,
		start:    call.StartDir(),
		context:  contextOf(call),
		byFolder: map[string][]project.Project{},
	}, err
}

// checkComplete reports what would make a project seem to have fewer rules: a revision that failed, or a damaged id.
// To save time, it reads the id only if no rules were found.
func (ps *projects) checkComplete() error {
	if ps.missing != nil || !ps.session.InGit() || !ps.get(ps.session.Key).IsEmpty() {
		return ps.missing
	}
	return ps.session.CheckID(ps.home)
}

// judge applies the rules of every project concerned. unread says why the call may do more than is known.
func (ps *projects) judge(call toolcall.Analysis, unread error) ([]Objection, error) {
	found := &outcome{}
	here := ps.atFolder(call.Cwd)
	concerned := slices.Clone(here)
	evaluations := map[string]*evaluation{}
	for _, file := range call.Files {
		for _, p := range ps.forFile(file, here) {
			if evaluations[p.Root] == nil {
				evaluations[p.Root] = ps.judgeFor(p).evaluate(found)
				if len(call.Script.Commands) == 0 {
					concerned = append(concerned, p)
				}
			}
			evaluations[p.Root].file(file)
			evaluations[p.Root].edit(file)
		}
	}
	ps.judgeFor(concerned...).evaluate(found).toolAndCommands(call, unread)
	ps.judgeOtherFolders(call, here, found)
	ps.judgeGates(call, found)
	return found.result()
}

// judgeOtherFolders applies another project's rules to the commands that run inside it, after a `cd` or by `git -C`.
func (ps *projects) judgeOtherFolders(call toolcall.Analysis, here []project.Project, found *outcome) {
	for commands := call.Script.Commands; len(commands) > 0; {
		dir := commands[0].WorkDir()
		end := slices.IndexFunc(commands, func(command shell.Command) bool { return command.WorkDir() != dir })
		if end < 0 {
			end = len(commands)
		}
		if dir != "" && dir != call.Cwd {
			for _, p := range ps.containing(toolcall.Resolve(dir)) {
				if !slices.ContainsFunc(here, func(other project.Project) bool { return other.Key == p.Key }) {
					ps.judgeFor(p).evaluate(found).match(ps.get(p.Key), part{on: rule.OnCommands, commands: commands[:end]})
				}
			}
		}
		commands = commands[end:]
	}
}

// judgeFor returns a judge with the projects' rules and the personal rules. Its globs start at the first project's root.
func (ps *projects) judgeFor(projects ...project.Project) Judge {
	j := Judge{Home: ps.home, Project: projects[0], Context: ps.context}
	for _, p := range projects {
		if p.Key != j.Project.Key {
			if j.roots == nil {
				j.roots = map[project.Key]string{}
			}
			j.roots[p.Key] = p.Root
		}
		keys := p.Keys()
		if ps.session.Revision != "" && project.Same(p.Folder(), ps.session.Folder()) {
			keys = append(keys, ps.session.Revision)
		}
		for _, key := range keys {
			if s := ps.get(cmp.Or(key, project.Personal)); !slices.Contains(j.Rules, s) {
				j.Rules = append(j.Rules, s)
			}
		}
	}
	return j
}

// atFolder lists the session's project and those that contain the folder in which a call is made.
func (ps *projects) atFolder(cwd string) []project.Project {
	own := ps.session
	if !own.Exists() {
		// Outside a project only the personal rules apply, and their globs start at the session's folder.
		own.Root = project.Resolve(ps.start)
	}
	if cwd == "" || cwd == ps.start || cwd == own.Root {
		return own.WithOuter()
	}
	all := own.WithOuter()
	for _, p := range ps.containing(toolcall.Resolve(cwd)) {
		if !slices.ContainsFunc(all, func(listed project.Project) bool { return listed.Root == p.Root }) {
			all = append(all, p)
		}
	}
	return all
}

// forFile lists the projects that judge an act on a file: those that contain it and, for a folder, those inside it.
func (ps *projects) forFile(f toolcall.File, here []project.Project) []project.Project {
	dir := filepath.Dir(f.Path)
	if f.Folder {
		dir = f.Path
	}
	projects := slices.Clone(ps.containing(dir))
	for _, p := range here {
		// A worktree inside the session's checkout has the same key, and its files are matched only from its own root.
		held := slices.ContainsFunc(projects, func(holder project.Project) bool { return holder.Key == p.Key || p.Key == "" })
		if !held && project.Within(p.Root, f.Path) || f.Folder && p.Root != f.Path && project.Within(f.Path, p.Root) {
			projects = append(projects, p)
		}
	}
	return projects
}

// containing lists the projects that contain a resolved folder, from the nearest outwards.
func (ps *projects) containing(dir string) []project.Project {
	projects, known := ps.byFolder[dir]
	if known {
		return projects
	}
	if ps.onlyInSession(dir) {
		projects = ps.session.WithOuter()
	} else if p, found := project.Holding(ps.home, dir); found {
		projects = p.WithOuter()
		if at := slices.IndexFunc(projects, func(p project.Project) bool { return p.Root == ps.session.Root }); at >= 0 {
			projects[at] = ps.session // it may also have a revision
		}
	}
	ps.byFolder[dir] = projects
	return projects
}

// onlyInSession reports whether a folder is in the session's project and in no project nested in it.
// That is the usual case, and takes the fewest reads of the disk.
func (ps *projects) onlyInSession(dir string) bool {
	for len(dir) > len(ps.session.Root) && project.Within(ps.session.Root, dir) && !project.MayStartAt(ps.home, dir) {
		dir = filepath.Dir(dir)
	}
	return dir == ps.session.Root
}
