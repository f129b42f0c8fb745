package conversation

import (
	"cmp"
	"path/filepath"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/agents/dedicated"
	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/session"
	"ringi/internal/base/text"
	"ringi/internal/host/hookio"
	"ringi/internal/review/repair"
)

const agentsCommand = "ringi:agents"

var shownPlanFile = session.NewFile[string]("agents-shown")

// manageAgents handles /ringi:agents, which lists the agents, sets up their folder, or repairs one.
func manageAgents(call hookio.Invocation, args arguments) (string, error) {
	switch {
	case args.reason != "":
		return "", conditionalYes()
	case len(args.words) == 0:
		return listAgents(call)
	case args.words[0] == "home":
		return setUpAgentHome(call, args)
	}
	action := repair.Action(args.words[0])
	if len(args.words) != 2 || action != repair.Restore && action != repair.Drop {
		return "", lang.Errorf("/ringi:agents takes home, restore NAME or drop NAME").WithHint("/ringi:agents lists your agents")
	}
	agent, err := openAgent(call, args.words[1])
	if err != nil {
		return "", err
	}
	plan, err := agent.Plan(action)
	if err != nil {
		return "", err
	}
	return confirm(call, args, plan.Text, plan.Question, func() (lang.Translatable, error) {
		return plan.Apply(approval.PersonAt(call.Home, approval.SlashCommand, call.SessionID))
	})
}

func openAgent(call hookio.Invocation, slug string) (repair.Agent, error) {
	p, err := call.Project()
	if err != nil {
		return repair.Agent{}, err
	}
	return repair.Open(call.Home, p, slug)
}

// confirm shows what a command would do. If the person has seen just that and says yes, it does it.
func confirm(call hookio.Invocation, args arguments, plan, question lang.Message, apply func() (lang.Translatable, error)) (string, error) {
	l, digest := call.Home.Language(), text.Digest(plan.In(lang.English))
	if shown, _ := shownPlanFile.Read(call.Session()); !args.yes || shown != digest {
		return l.Sprintf("%s\n\n%s To say yes, type: /%s %s yes", plan, question, call.SlashCommand.Name, strings.Join(args.typed, " ")),
			shownPlanFile.Write(call.Session(), digest)
	}
	done, err := apply()
	if err != nil {
		return "", err
	}
	return done.In(l), shownPlanFile.Remove(call.Session())
}

func setUpAgentHome(call hookio.Invocation, args arguments) (string, error) {
	dir := call.Home.ExpandTilde(folderOf(args.typed[1:]))
	if !filepath.IsAbs(dir) {
		dir = filepath.Join(call.StartDir(), dir)
	}
	setup, err := dedicated.Plan(call.Home, dir)
	if err != nil {
		return "", err
	}
	setup.AllowOwnTools()
	return confirm(call, args, setup.Summary(), lang.Msg("Go ahead?"), func() (lang.Translatable, error) {
		done := lang.Msg("This folder is ready. Ask for your everyday work here: when the same work comes up again, Claude offers an agent for it.")
		if setup.Folder != filepath.Clean(call.StartDir()) {
			done = lang.Msg("%s is ready. Open that folder in Claude Code, and ask for your everyday work there.", setup.Folder)
		}
		return done, setup.Apply(call.Home)
	})
}

// folderOf reads a folder's name, in which a Japanese keyboard may have given a full-width tilde or slash.
func folderOf(words []string) string {
	dir := strings.ReplaceAll(strings.Trim(strings.Join(words, " "), `"'「」`), "／", "/")
	if rest := strings.TrimLeft(dir, "～〜"); rest != dir && strings.HasPrefix(rest, "/") {
		return "~" + rest
	}
	return dir
}

func listAgents(call hookio.Invocation) (string, error) {
	p, err := call.Project()
	if err != nil {
		return "", err
	}
	roster, err := agents.Open(call.Home, p)
	if err != nil {
		return "", err
	}
	l := call.Home.Language()
	var lines []string
	for _, row := range roster.Rows {
		if !row.WasAdopted() {
			continue
		}
		health, _ := roster.CheckHealth(row.Slug) // agent-checker reports unreadable settings
		lines = append(lines, text.VisibleLine(l.Sprintf("- %s (%s): %s", row.Slug, roster.StateOf(row, health), row.Description)))
		if agent, err := repair.Open(call.Home, p, row.Slug); err == nil && !agent.Problem().IsZero() {
			lines = append(lines, "  "+text.VisibleLine(agent.Problem().In(l)))
		}
		for _, gap := range health.Gaps {
			lines = append(lines, "  "+gap.In(l))
		}
	}
	return l.Sprintf("%s\n\nTo put one back as you approved it: /ringi:agents restore NAME\nTo approve an edit of its file: /ringi:approve NAME\n"+
		"To stop using one: /ringi:agents drop NAME\nTo keep your agents in this folder: /ringi:agents home",
		cmp.Or(text.Clip(strings.Join(lines, "\n"), maxShown/2), l.Translate("You have no agents yet."))), nil
}
