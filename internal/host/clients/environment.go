package clients

import (
	"cmp"

	"ringi/internal/base/home"
	"ringi/internal/host"
)

// SharedAgentVariable is set in the shell of several coding agents, including some that ringi has no client for.
const SharedAgentVariable = "AI_AGENT"

// otherAgentVariables are set in the shells of OpenCode and Cursor. A model with a terminal could answer for the person.
func otherAgentVariables() []string { return []string{"OPENCODE", "CURSOR_AGENT"} }

// LocateHome is [home.Locate] with the variables of every client.
func LocateHome(env home.Env) (home.Home, error) {
	all := home.ClientVariables{Agent: append(otherAgentVariables(), SharedAgentVariable)}
	for _, client := range All() {
		own := client.Variables()
		all.Agent, all.Folders = append(all.Agent, own.Agent...), append(all.Folders, own.Folders...)
		all.Shell = append(all.Shell, own.Shell...)
	}
	return refuseProjectVariables(home.Locate(env, all))
}

// Running is the client that started this process, or the default one if none did.
func Running(env home.Env) host.Client {
	named := env.Get(host.ClientVariable)
	for _, client := range All() {
		if named == client.Name() || named == "" && env.First(client.Variables().Agent...) != "" {
			return client
		}
	}
	return Default()
}

// Within returns the environment with the client of that name as the [Running] one, in a session that started in a folder.
func Within(env home.Env, name, startDir string) home.Env {
	return env.With(host.ClientVariable, name).With(host.StartVariable, startDir)
}

// Session is what the running client's variables say about its session.
func Session(env home.Env) host.Session { return Running(env).Session(env) }

// StartDir is the folder in which the session started. If the client does not say, it is cwd, or else ".".
func StartDir(env home.Env, cwd string) string { return cmp.Or(Session(env).ProjectDir, cwd, ".") }
