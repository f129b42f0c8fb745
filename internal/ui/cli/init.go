package cli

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
	"ringi/internal/review"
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

func initCommand(a *app) *cobra.Command {
	var o initOptions
	cmd := &cobra.Command{
		Use:     "init",
		Short:   a.lang.Translate("Propose the ready rules, and set up what you ask for"),
		Example: "  ringi init\n  ringi init --agent-home ~/my-agents --allow-tools",
		Args:    cobra.NoArgs,
		RunE: func(*cobra.Command, []string) error {
			p, err := a.project()
			if err != nil {
				return err
			}
			if err := a.setUp(p, o); err != nil {
				return err
			}
			if err := a.proposePacks(p); err != nil {
				return err
			}
			a.suggest(p)
			return nil
		},
	}
	a.personalFlag(cmd)
	cmd.Flags().StringVar(&o.agentHome, "agent-home", "", a.lang.Translate("set up `DIR` as the one folder for generated agents"))
	cmd.Flags().BoolVar(&o.fromBelta, "from-belta", false, a.lang.Translate("take over ~/.belta in place"))
	cmd.Flags().BoolVar(&o.allowTools, "allow-tools", false, a.lang.Translate("let Claude call ringi's own tools without asking"))
	return cmd
}

func (a *app) setUp(p project.Project, o initOptions) error {
	steps, err := a.plan(p, o)
	if err != nil || len(steps) == 0 {
		return err
	}
	changes := make([]string, len(steps))
	for i, step := range steps {
		changes[i] = step.In(a.lang)
	}
	if _, err := a.confirm(strings.Join(changes, "\n\n"), lang.Msg("Go ahead?")); err != nil {
		return err
	}
	for _, step := range steps {
		if err := step.Apply(a.home); err != nil {
			return err
		}
	}
	return nil
}

func (a *app) plan(p project.Project, o initOptions) (steps []setupStep, err error) {
	if o.fromBelta {
		takeover, err := belta.Plan(a.home, cmp.Or(p.Root, a.home.User))
		if err != nil {
			return nil, err
		}
		steps = append(steps, takeover)
	}
	if o.agentHome != "" {
		setup, err := dedicated.Plan(a.home, o.agentHome)
		if err != nil {
			return nil, err
		}
		steps = append(steps, setup)
	}
	if o.allowTools {
		steps = append(steps, allowOwnTools(permissions.UserFile(a.home)))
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

// proposePacks proposes each ready rule on which this person has not had their say.
func (a *app) proposePacks(p project.Project) error {
	workspace, err := a.workspace()
	if err != nil {
		return err
	}
	target := &review.Workspace{Home: a.home, Project: workspace.Project, Personal: a.personal || !p.Exists()}
	var waiting []string
	for _, pack := range packs.All() {
		f, err := workspace.Find(pack.ID)
		if err != nil || !f.Live() && f.Latest().Decision.Act == "" {
			receipt, err := target.Propose(review.Proposal{Item: pack, By: approval.Ringi(approval.CommandLine)})
			if err != nil {
				return err
			}
			f = receipt.Filed
		}
		if f.Pending() != nil {
			waiting = append(waiting, string(pack.ID))
			a.say("Proposed %s: %s", pack.ID, pack.Title)
		}
	}
	if len(waiting) == 0 {
		a.say("You have decided on the ready rules already.")
		return nil
	}
	a.say("Nothing changes until you approve: %s approve %s", a.home.Command(), strings.Join(waiting, " "))
	return nil
}

func (a *app) suggest(p project.Project) {
	if settings, _ := permissions.Load(a.home, cmp.Or(p.Root, a.home.User)); !settings.AllowsOwnTools() {
		a.say("\nClaude asks before each use of ringi's tools, though none of them decides anything. To spare you that,\nadd %q to permissions.allow, or run: %s init --allow-tools",
			permissions.OwnTools, a.home.Command())
	}
	if belta.Unclaimed(a.home) {
		a.say("\nTo take over the notes and agents in ~/.belta: %s init --from-belta", a.home.Command())
	}
}
