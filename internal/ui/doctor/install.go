package doctor

import (
	"cmp"
	"os"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/agents/belta"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/plugin"
)

// programs checks that each hook is there, since the host lets every call through when one is not.
func (c *checkup) programs(bin string) {
	var missing []string
	for _, name := range []string{"rule-guard", "approval-clerk", "notes-recorder", "agent-checker", "knowledge-courier", "repeat-detector"} {
		if _, err := os.Stat(plugin.Program(bin, name)); err != nil {
			missing = append(missing, name)
		}
	}
	if len(missing) > 0 {
		c.add(Programs, Problem, lang.Msg("%s lacks %s", bin, strings.Join(missing, ", ")).WithHint("install ringi again"))
		return
	}
	c.add(Programs, OK, lang.Msg("%s", bin))
}

// plugin reads the settings that decide whether Claude Code calls the hooks here.
func (c *checkup) plugin(p project.Project) {
	folder := cmp.Or(p.Root, c.home.User)
	settings, err := permissions.Load(c.home, folder)
	if err != nil {
		c.add(Plugin, Warning, lang.Msg("%s", err))
	}
	_, enabledIn, enabled := settings.Plugin(func(id string) bool { return id == plugin.ID })
	switch silencedIn := silencer(settings); {
	case silencedIn != "":
		c.add(Plugin, Problem, lang.Msg("%s sets disableAllHooks, so nothing is enforced", silencedIn).
			WithHint("remove that key"))
	case enabled:
		c.add(Plugin, OK, lang.Msg("enabled in %s", enabledIn))
	default:
		c.add(Plugin, Warning, lang.Msg("no settings file enables %s here, so nothing is enforced unless Claude Code is given --plugin-dir", plugin.ID).
			WithHint("install ringi"))
	}
	if belta.Unclaimed(c.home) {
		c.add(Plugin, Warning, lang.Msg("~/.belta is there: %s init --from-belta takes it over", c.home.Command()))
	} else if warning := belta.StillEnabled(c.home, folder); !warning.IsZero() {
		c.add(Plugin, Warning, warning)
	}
}

// silencer is the settings file that turns all hooks off, or "". A later layer overrides an earlier.
func silencer(settings permissions.Settings) (file string) {
	for _, layer := range settings.Layers {
		if value := layer.JSON.Get("disableAllHooks"); value.Bool() {
			file = layer.File
		} else if value.Exists() {
			file = ""
		}
	}
	return file
}

// agents checks that Claude Code can load each adopted agent.
func (c *checkup) agents(p project.Project) {
	roster, err := agents.Open(c.home, p)
	if c.failed(Agents, err) {
		return
	}
	c.failed(Agents, roster.Problem)
	for _, row := range roster.Rows {
		if row.Active() {
			health, _ := roster.Examine(row.Slug) // faulty settings are reported with the plugin
			c.failed(Agents, health.Broken)
		}
	}
}
