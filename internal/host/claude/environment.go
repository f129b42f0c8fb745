package claude

import (
	"strings"

	"ringi/internal/base/home"
	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/claude/paths"
)

// The variables that Claude Code sets for hooks and for the agent's shell.
const (
	AgentVariable      = "CLAUDECODE"
	PluginRootVariable = "CLAUDE_PLUGIN_ROOT"
	projectVariable    = "CLAUDE_PROJECT_DIR"
	sessionVariable    = "CLAUDE_CODE_SESSION_ID"
	attendedVariable   = "CLAUDE_CODE_SESSION_ATTENDED"
	simpleVariable     = "CLAUDE_CODE_SIMPLE" // like --bare, it loads no plugin's hooks
	safeModeVariable   = "CLAUDE_CODE_SAFE_MODE"
	processVariable    = "CLAUDE_PID"
	entrypointVariable = "CLAUDE_CODE_ENTRYPOINT"
)

// Variables implements [host.Environment].
func (Client) Variables() home.ClientVariables {
	return home.ClientVariables{
		Agent:   []string{AgentVariable},
		Folders: []string{projectVariable, PluginRootVariable, paths.UserDirVariable},
		Shell:   []string{"CLAUDE_CODE_SHELL"},
	}
}

// Session implements [host.Environment].
func (Client) Session(env home.Env) host.Session {
	attended, headless := attendance(env)
	return host.Session{
		ID:         session.ID(env.Get(sessionVariable)),
		ProjectDir: env.Get(projectVariable),
		Process:    env.Get(processVariable),
		PluginRoot: env.Get(PluginRootVariable),
		Attended:   attended,
		Headless:   headless,
		Scripted:   env.Get(entrypointVariable) == "sdk-cli",
	}
}

// TerminalEnv is what Claude Code sets for a hook when a person runs it in a terminal.
func TerminalEnv(id session.ID, projectDir, pluginRoot string) home.Env {
	return home.Env{}.With(AgentVariable, "1").With(entrypointVariable, "cli").With(attendedVariable, "1").
		With(sessionVariable, string(id)).With(projectVariable, projectDir).With(PluginRootVariable, pluginRoot)
}

// IsVariable reports whether a variable is one of Claude Code's.
func IsVariable(name string) bool { return strings.HasPrefix(name, "CLAUDE") }
