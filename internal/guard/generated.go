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
	"ringi/internal/host"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/clients"
	"ringi/internal/host/hookio"
	"ringi/internal/host/toolcall"
	"ringi/internal/host/toollist"
)

// generated is an agent or a skill that ringi wrote, and the file that this session would load for it.
type generated struct {
	snapshot.Generated
	folder string // the folder for which an agent is defined
	file   string // "" if it is gone
}

// exceedsApproval says why a call goes beyond what a person approved: an agent uses a tool that is not
// on its list, or the call comes from or starts an agent or a skill whose file is not approved. Otherwise it is the zero
// message.
func (ps *projects) exceedsApproval(call hookio.Invocation, planned toolcall.Analysis) (lang.Message, error) {
	agent, found, err := ps.generated(snapshot.Agent, call.AgentType)
	if found {
		// No call is seen for an agent that a command line or a computed script starts.
		if why, err := ps.unapprovedFile(snapshot.Agent, agent.ID); err != nil || !why.IsZero() {
			return why, err
		}
		outside := toollist.Check(permissions.ParseList(agent.Tools), call.Tool, planned.Cwd,
			permissions.Anchors{Folder: agent.folder, User: ps.home.User})
		if outside != nil {
			return lang.Msg("for the agent %s, %s.\nDo what the approved tools allow, and report the rest. More tools need a new proposal, which a person approves with /ringi:approve %[1]s.", agent.ID, outside), nil
		}
	}
	if err != nil {
		return lang.Message{}, err
	}
	if call.Tool.MayStartAgents() {
		return ps.startsUnapproved(call.Tool)
	}
	return ps.unapprovedFile(snapshot.Skill, planned.Skill)
}

// startsUnapproved is [projects.unapprovedFile] for each agent that a call could start.
func (ps *projects) startsUnapproved(call host.Call) (lang.Message, error) {
	for _, key := range ps.session.Keys() {
		ids, err := ps.get(key).GeneratedIDs()
		if err != nil {
			return lang.Message{}, err
		}
		for _, id := range ids {
			if !call.MayStart(id) {
				continue
			}
			if why, err := ps.unapprovedFile(snapshot.Agent, id); err != nil || !why.IsZero() {
				return why, err
			}
		}
	}
	return lang.Message{}, nil
}

// unapprovedFile says what to do if the file of an agent or a skill holds a text that nobody approved.
func (ps *projects) unapprovedFile(kind snapshot.GeneratedKind, name string) (lang.Message, error) {
	g, found, err := ps.generated(kind, name)
	if !found || g.file == "" {
		return lang.Message{}, err
	}
	content, err := toolcall.OnDisk(g.file)()
	onceApproved := slices.Contains(g.Digests, text.Digest(content))
	if err != nil || onceApproved && !g.Dormant {
		return lang.Message{}, err
	}
	file := text.VisibleLine(g.file)
	switch {
	case onceApproved:
		return lang.Msg("%s holds a text that a person has retired.\nThe user can put it back in force with /ringi:revert %s. Otherwise, remove the file.", file, g.ID), nil
	case g.Dormant:
		return lang.Msg("%s holds a proposal that no person has approved.\nIf it still waits, the user can approve it with /ringi:approve %s. Otherwise, remove the file.", file, g.ID), nil
	case kind == snapshot.Agent:
		return lang.Msg("%s has changed, and no person has approved it as it is now.\n"+
			"The user can approve the change with /ringi:approve %s, or undo it with /ringi:agents restore %[2]s.", file, g.ID), nil
	}
	return lang.Msg("%s has changed, and no person has approved it as it is now.\n"+
		"The user can approve the change with /ringi:approve %s, or undo it with /ringi:reject %[2]s.", file, g.ID), nil
}

// generated finds an agent or a skill that this session would load, by the name that the host calls it.
func (ps *projects) generated(kind snapshot.GeneratedKind, name string) (generated, bool, error) {
	if name == "" {
		return generated{}, false, nil
	}
	for _, key := range ps.session.Keys() {
		approved, found, err := ps.get(key).Generated(kind, strings.ToLower(name))
		if err != nil {
			return generated{}, false, err
		}
		if !found {
			continue
		}
		g := ps.skill(approved, key)
		if kind == snapshot.Agent {
			g = ps.agent(approved)
		}
		// A personal agent loads in one folder. Elsewhere, an agent of that name is the user's own.
		loads := kind == snapshot.Skill || key != project.Personal || ps.loadsPersonalAgents(g.folder)
		if loads && (!g.Dormant || g.isKnownVersion()) {
			return g, true, nil
		}
	}
	return generated{}, false, nil
}

func (g generated) isKnownVersion() bool {
	content, _ := toolcall.OnDisk(g.file)() // a file that cannot be read matches no version
	return slices.Contains(slices.Concat(g.Digests, g.Unapproved), text.Digest(content))
}

func (ps *projects) skill(approved snapshot.Generated, key project.Key) generated {
	client := clients.Running(ps.home.Env)
	folders := client.ProjectFolders().In(ps.session.Root)
	if key == project.Personal {
		folders = client.UserFolders(ps.home)
	}
	return generated{Generated: approved, file: existingPath(folders.SkillFile(approved.ID))}
}

// agent finds the file that the host would load: the nearest at or above the session's folder.
func (ps *projects) agent(approved snapshot.Generated) generated {
	for dir := project.Resolve(ps.start); ; dir = filepath.Dir(dir) {
		file := existingPath(clients.Running(ps.home.Env).ProjectFolders().In(dir).AgentFile(approved.ID))
		if file != "" || dir == ps.session.Root || !project.Within(ps.session.Root, dir) {
			return generated{approved, dir, file}
		}
	}
}

// existingPath returns the path if there is a file at it, and otherwise "". It follows links,
// since the host passes over a link whose target is missing.
func existingPath(path string) string {
	if _, err := os.Stat(path); err != nil {
		return ""
	}
	return path
}

func (ps *projects) loadsPersonalAgents(folder string) bool {
	config, _ := ps.home.Config() // a bad line does not affect the other settings
	return !ps.session.Exists() || config.AgentHome != "" && folder == project.Resolve(config.AgentHome)
}
