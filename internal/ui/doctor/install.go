package doctor

import (
	"cmp"
	"os"
	"os/exec"
	"strings"

	"ringi/internal/agents"
	"ringi/internal/agents/belta"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host"
	"ringi/internal/host/claude/permissions"
	"ringi/internal/host/plugin"
)

func (e *examination) programs(bin string) {
	if problem := faultyPrograms(bin); problem.IsZero() {
		e.add(Programs, OK, lang.Msg("%s", bin))
	} else {
		e.add(Programs, Problem, problem)
	}
}

// faultyPrograms names the hooks that are missing or cannot be started, since a client may then let every call through.
func faultyPrograms(bin string) lang.Message {
	var missing, unusable []string
	for _, name := range host.HookPrograms() {
		path := plugin.Program(bin, name)
		if _, err := os.Stat(path); err != nil {
			missing = append(missing, name)
		} else if _, err := exec.LookPath(path); err != nil {
			unusable = append(unusable, name)
		}
	}
	if len(missing) > 0 {
		return lang.Msg("%s lacks %s", bin, strings.Join(missing, ", ")).WithHint("install ringi again")
	}
	if len(unusable) > 0 {
		return lang.Msg("in %s, these are not executable, so their hooks do nothing: %s", bin, strings.Join(unusable, ", ")).
			WithHint("run chmod +x on them, or install ringi again")
	}
	return lang.Message{}
}

// plugin reads the settings that decide whether Claude Code calls the hooks here.
func (e *examination) plugin(p project.Project) {
	folder := cmp.Or(p.Root, e.home.User)
	settings, err := permissions.Load(e.home, folder)
	if err != nil {
		e.add(Plugin, Warning, lang.Msg("%s", err))
	}
	_, enabledIn, enabled := settings.Plugin(func(id string) bool { return id == plugin.ID })
	switch disabledIn := settings.HooksDisabledBy(); {
	case disabledIn != "":
		e.add(Plugin, Problem, lang.Msg("%s sets disableAllHooks, so nothing is enforced", disabledIn).
			WithHint("remove that key"))
	case enabled:
		e.add(Plugin, OK, lang.Msg("enabled in %s", enabledIn))
	default:
		e.add(Plugin, Warning, lang.Msg("no settings file enables %s here, so nothing is enforced unless Claude Code is given --plugin-dir", plugin.ID).
			WithHint("install ringi"))
	}
	if belta.CanTakeOver(e.home) {
		e.add(Plugin, Warning, lang.Msg("found ~/.belta; to use its notes and agents, run %s init --from-belta", e.home.Command()))
	} else if warning := belta.StillEnabled(e.home, folder); !warning.IsZero() {
		e.add(Plugin, Warning, warning)
	}
}

// agents checks that Claude Code can load each adopted agent.
func (e *examination) agents(p project.Project) {
	roster, err := agents.Open(e.home, p)
	if e.failed(Agents, err) {
		return
	}
	e.failed(Agents, roster.Problem)
	for _, row := range roster.Rows {
		if row.Active() {
			health, _ := roster.CheckHealth(row.Slug) // faulty settings are reported with the plugin
			e.failed(Agents, health.Broken)
		}
	}
}
