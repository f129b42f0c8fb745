// Package setup holds the commands that set ringi up and keep it working: init, config, doctor, mcp and compile.
package setup

import (
	"cmp"
	"strings"

	"github.com/spf13/cobra"

	"ringi/internal/agents/belta"
	"ringi/internal/agents/dedicated"
	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/item/packs"
	"ringi/internal/review/proposing"
	"ringi/internal/ui/cli/app"
)

type initOptions struct {
	agentHome             string
	fromBelta, allowTools bool
}

// A setupStep says what it would change, and changes it once a person has agreed.
type setupStep interface {
	lang.Translatable
	Apply(home.Home) error
}

// InitCommand returns `ringi init`.
func InitCommand(a *app.App) *cobra.Command {
	var o initOptions
	cmd := &cobra.Command{
		Use:     "init",
		Short:   a.Lang.Translate("Propose the ready rules, and set up optional features"),
		Example: "  ringi init\n  ringi init --agent-home ~/my-agents --allow-tools",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			p, err := a.Project()
			if err != nil {
				return err
			}
			if err := setUp(a, p, o); err != nil {
				return err
			}
			if err := proposePacks(a, p); err != nil {
				return err
			}
			suggest(a, p)
			return nil
		},
	}
	a.PersonalFlag(cmd)
	cmd.Flags().StringVar(&o.agentHome, "agent-home", "", a.Lang.Translate("set up `DIR` as the one folder for generated agents"))
	cmd.Flags().BoolVar(&o.fromBelta, "from-belta", false, a.Lang.Translate("use the notes and agents in ~/.belta, without moving them"))
	cmd.Flags().BoolVar(&o.allowTools, "allow-tools", false, a.Lang.Translate("let Claude call ringi's own tools without asking"))
	return cmd
}

func setUp(a *app.App, p project.Project, o initOptions) error {
	steps, err := plan(a, p, o)
	if err != nil || len(steps) == 0 {
		return err
	}
	changes := make([]string, len(steps))
	for i, step := range steps {
		changes[i] = step.In(a.Lang)
	}
	if _, err := a.Confirm(strings.Join(changes, "\n\n"), lang.Msg("Go ahead?")); err != nil {
		return err
	}
	for _, step := range steps {
		if err := step.Apply(a.Home); err != nil {
			return err
		}
	}
	return nil
}

func plan(a *app.App, p project.Project, o initOptions) (steps []setupStep, err error) {
	if o.fromBelta {
		takeover, err := belta.Plan(a.Home, cmp.Or(p.Root, a.Home.User))
		if err != nil {
			return nil, err
		}
		steps = append(steps, takeover)
	}
	if o.agentHome != "" {
		setup, err := dedicated.Plan(a.Home, o.agentHome)
		if err != nil {
			return nil, err
		}
		steps = append(steps, setup)
	}
	if o.allowTools {
		steps = append(steps, allowOwnTools(permissions.UserFile(a.Home)))
	}
	return steps, nil
}

// allowOwnTools is the settings file to which the line for ringi's MCP tools is added.
type allowOwnTools string

func (file allowOwnTools) In(l lang.Language) string {
	return l.Sprintf("Add %q to permissions.allow in %s. None of those tools decides anything.", permissions.OwnTools, string(file))
}

func (file allowOwnTools) Apply(home.Home) error {
	return permissions.Addition{Allow: []string{permissions.OwnTools}}.AddTo(string(file))
}

// proposePacks proposes each ready rule that fits the folder and that this person has not yet decided on.
func proposePacks(a *app.App, p project.Project) error {
	workspace, err := a.Workspace()
	if err != nil {
		return err
	}
	folder := p.Root
	if a.Personal { // personal rules apply in every folder
		folder = ""
	}
	for _, id := range proposing.UndecidedReady(workspace, packs.Fitting(folder)) {
		if err := proposing.Ready(workspace, approval.Ringi(approval.CommandLine), id); err != nil {
			return err
		}
	}
	var waiting []string
	for _, id := range packs.IDs() {
		if rec, _ := workspace.Find(id); rec.Pending() != nil { // one that is not found is not waiting
			waiting = append(waiting, string(id))
			a.Say("Proposed %s: %s", id, packs.In(a.Lang, id).Title)
		}
	}
	if len(waiting) == 0 {
		a.Say("You have decided on the ready rules already.")
	} else {
		a.Say("Nothing changes until you approve: %s approve %s", a.Home.Command(), strings.Join(waiting, " "))
	}
	others := proposing.UndecidedReady(workspace, packs.IDs())
	if len(others) > 0 {
		a.Say("\nNothing here calls for these, but %s approve NAME takes them too:", a.Home.Command())
	}
	for _, id := range others {
		a.Say("  %s: %s", id, packs.In(a.Lang, id).Title)
	}
	return nil
}

func suggest(a *app.App, p project.Project) {
	if settings, _ := permissions.Load(a.Home, cmp.Or(p.Root, a.Home.User)); !settings.AllowsOwnTools() {
		a.Say("\nClaude asks before each use of ringi's tools, though none of them decides anything. To spare you that,\nadd %q to permissions.allow, or run: %s init --allow-tools",
			permissions.OwnTools, a.Home.Command())
	}
	if belta.CanTakeOver(a.Home) {
		a.Say("\nTo take over the notes and agents in ~/.belta: %s init --from-belta", a.Home.Command())
	}
}
