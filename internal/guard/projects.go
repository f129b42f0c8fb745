package guard

import (
	"cmp"
	"path/filepath"
	"slices"

	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/rule"
	"ringi/internal/rule/shell"
)

// A projects is every project that has a say in one call: the session's, the one
// that holds the call's folder, those that hold its files, and the person.
type projects struct {
	snapshots
	session project.Project
	start   string // the folder in which the session started
	holders map[string][]project.Project
}

func (g Guard) loadProjects(call hookio.Call) (*projects, error) {
	session, err := call.Project()
	return &projects{
		snapshots: snapshots{home: call.Home, compile: g.compiler(), open: map[project.Key]*snapshot.Snapshot{}},
		session:   session,
		start:     call.StartDir(),
		holders:   map[string][]project.Project{},
	}, err
}

// damagedID looks at the project's id only where it seems to have no rules, so that other calls need not.
func (c *projects) damagedID() error {
	if !c.session.InGit() || !c.get(c.session.Key).IsEmpty() {
		return nil
	}
	return c.session.CheckID(c.home)
}

// judge hears a call. unread is why it may do more than is known.
func (c *projects) judge(call toolcall.Call, unread error) ([]Objection, error) {
	found := &outcome{}
	present := c.present(call.Cwd)
	concerned := slices.Clone(present)
	evaluations := map[string]*evaluation{}
	for _, file := range call.Files {
		for _, p := range c.over(file, present) {
			if evaluations[p.Root] == nil {
				evaluations[p.Root] = c.judgeIn(p).evaluate(found)
				if len(call.Script.Commands) == 0 {
					concerned = append(concerned, p)
				}
			}
			evaluations[p.Root].file(file)
		}
	}
	c.judgeIn(concerned...).evaluate(found).toolAndCommands(call, unread)
	c.judgeAway(call, present, found)
	return found.result()
}

// judgeAway lets a project that the line changes into judge the commands that it runs there.
func (c *projects) judgeAway(call toolcall.Call, present []project.Project, found *outcome) {
	for commands := call.Script.Commands; len(commands) > 0; {
		dir := commands[0].Dir
		end := slices.IndexFunc(commands, func(command shell.Command) bool { return command.Dir != dir })
		if end < 0 {
			end = len(commands)
		}
		if dir != "" && dir != call.Cwd {
			for _, p := range c.holding(toolcall.Resolve(dir)) {
				if !slices.ContainsFunc(present, func(other project.Project) bool { return other.Key == p.Key }) {
					c.judgeIn(p).evaluate(found).match(c.get(p.Key), part{on: rule.OnCommands, commands: commands[:end]})
				}
			}
		}
		commands = commands[end:]
	}
}

// judgeIn has the rules of the projects and the personal ones, with globs from the root of the first.
func (c *projects) judgeIn(projects ...project.Project) Judge {
	j := Judge{Home: c.home, Project: projects[0]}
	for _, p := range projects {
		for _, key := range p.Keys() {
			if s := c.get(cmp.Or(key, project.Personal)); !slices.Contains(j.Rules, s) {
				j.Rules = append(j.Rules, s)
			}
		}
	}
	return j
}

// present lists the session's project and those that hold the folder in which a call is made.
func (c *projects) present(cwd string) []project.Project {
	own := c.session
	if !own.Exists() {
		// No project, so no key: personal rules alone apply, from where the session started.
		own.Root = project.Resolve(c.start)
	}
	if cwd == "" || cwd == c.start || cwd == own.Root {
		return []project.Project{own}
	}
	others := slices.DeleteFunc(slices.Clone(c.holding(toolcall.Resolve(cwd))), func(p project.Project) bool { return p.Root == own.Root })
	return append([]project.Project{own}, others...)
}

// over lists the projects that judge an act: those that hold the file, and those that a folder holds.
func (c *projects) over(f toolcall.File, present []project.Project) []project.Project {
	dir := filepath.Dir(f.Path)
	if f.Folder {
		dir = f.Path
	}
	projects := slices.Clone(c.holding(dir))
	for _, p := range present {
		// A worktree inside the session's checkout is matched from its own root alone.
		held := slices.ContainsFunc(projects, func(holder project.Project) bool { return holder.Key == p.Key || p.Key == "" })
		if !held && project.Within(p.Root, f.Path) || f.Folder && p.Root != f.Path && project.Within(f.Path, p.Root) {
			projects = append(projects, p)
		}
	}
	return projects
}

// holding lists the projects around a resolved folder, from the nearest out to the session's.
func (c *projects) holding(dir string) []project.Project {
	if c.inSessionAlone(dir) {
		return []project.Project{c.session}
	}
	projects, known := c.holders[dir]
	if known {
		return projects
	}
	if p, found := project.Holding(c.home, dir); found {
		projects = []project.Project{p}
		if p.Key != c.session.Key && project.Within(c.session.Root, p.Root) {
			projects = append(projects, c.holding(filepath.Dir(p.Root))...)
		}
	}
	c.holders[dir] = projects
	return projects
}

// inSessionAlone answers the usual case with the fewest looks at the disk.
func (c *projects) inSessionAlone(dir string) bool {
	for c.session.InGit() && len(dir) > len(c.session.Root) && project.Within(c.session.Root, dir) && ifThere(filepath.Join(dir, ".git")) == "" {
		dir = filepath.Dir(dir)
	}
	return dir == c.session.Root
}
