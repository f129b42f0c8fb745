package guard

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/host/toollist"
)

// A generated is an agent or a skill that ringi wrote, as this session finds it.
type generated struct {
	snapshot.Generated
	folder string // of an agent: the one that holds its .claude
	file   string // "" if it is gone
}

// leaves says how a call leaves what a person approved of an agent or a skill. It is the zero message if it does not.
func (c *projects) leaves(call hookio.Call, planned toolcall.Call) (lang.Message, error) {
	agent, found, err := c.generated(snapshot.Agent, call.AgentType)
	if found {
		outside := toollist.Check(permissions.ParseList(agent.Tools), call.Tool, planned.Cwd,
			permissions.Anchors{Folder: agent.folder, User: c.home.User})
		if outside != nil {
			return lang.Msg("for the agent %s, %s.\nDo what the approved tools allow, and report the rest. More tools need a new proposal, which a person approves with /ringi:approve %[1]s.", agent.ID, outside), nil
		}
	}
	if err != nil {
		return lang.Message{}, err
	}
	if planned.StartsSubagent() {
		return c.altered(snapshot.Agent, planned.Subagent.Type)
	}
	return c.altered(snapshot.Skill, planned.Skill)
}

func (c *projects) altered(kind snapshot.GeneratedKind, name string) (lang.Message, error) {
	g, found, err := c.generated(kind, name)
	if !found || g.file == "" {
		return lang.Message{}, err
	}
	content, err := toolcall.OnDisk(g.file)()
	if err != nil || slices.Contains(g.Digests, text.Digest(content)) {
		return lang.Message{}, err
	}
	file, ringi := text.VisibleLine(g.file), c.home.Command()
	switch {
	case g.Dormant:
		return lang.Msg("%s holds a proposal that no person has approved.\nIf it still waits, the user can approve it with /ringi:approve %s. Otherwise, remove the file.", file, g.ID), nil
	case kind == snapshot.Agent:
		return lang.Msg("%s has changed, and no person has approved it as it is now.\n"+
			"To approve the change, run `%s agents propose %[1]s`, and the user types /ringi:approve %[3]s. To undo it, the user runs `%[2]s agents restore %[3]s`.", file, ringi, g.ID), nil
	}
	return lang.Msg("%s has changed, and no person has approved it as it is now.\n"+
		"To approve the change, run `%s propose skill %[1]s`, and the user types /ringi:approve %[3]s.", file, ringi, g.ID), nil
}

// generated finds an agent or a skill that this session would load, by the name that the host calls it.
func (c *projects) generated(kind snapshot.GeneratedKind, name string) (generated, bool, error) {
	if name == "" {
		return generated{}, false, nil
	}
	for _, key := range c.session.Keys() {
		approved, found, err := c.get(key).Generated(kind, strings.ToLower(name))
		if err != nil {
			return generated{}, false, err
		}
		if !found {
			continue
		}
		g := c.skill(approved, key)
		if kind == snapshot.Agent {
			g = c.agent(approved)
		}
		// A personal agent loads in one folder. Elsewhere, an agent of that name is somebody's own.
		loads := kind == snapshot.Skill || key != project.Personal || c.housesAgents(g.folder)
		if loads && (!g.Dormant || g.isKnownVersion()) {
			return g, true, nil
		}
	}
	return generated{}, false, nil
}

func (g generated) isKnownVersion() bool {
	content, _ := toolcall.OnDisk(g.file)() // what cannot be read is no version
	return slices.Contains(slices.Concat(g.Digests, g.Unapproved), text.Digest(content))
}

func (c *projects) skill(approved snapshot.Generated, key project.Key) generated {
	client := clients.Running(c.home.Env)
	folders := client.ProjectFolders().In(c.session.Root)
	if key == project.Personal {
		folders = client.UserFolders(c.home)
	}
	return generated{Generated: approved, file: ifThere(folders.SkillFile(approved.ID))}
}

// agent finds the file that the host would load: the nearest at or above the session's folder.
func (c *projects) agent(approved snapshot.Generated) generated {
	for dir := project.Resolve(c.start); ; dir = filepath.Dir(dir) {
		file := ifThere(clients.Running(c.home.Env).ProjectFolders().In(dir).AgentFile(approved.ID))
		if file != "" || dir == c.session.Root || !project.Within(c.session.Root, dir) {
			return generated{approved, dir, file}
		}
	}
}

func ifThere(path string) string {
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

func (c *projects) housesAgents(folder string) bool {
	config, _ := c.home.Config() // a faulty line leaves the other settings
	return !c.session.Exists() || config.AgentHome != "" && folder == project.Resolve(config.AgentHome)
}
