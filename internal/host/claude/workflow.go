package claude

import (
	"regexp"
	"strings"

	"ringi/internal/host"
)

// workflowOf finds the agents that a Workflow call names. It may start any agent if its script is kept elsewhere, runs
// another workflow, or computes a name.
func workflowOf(in host.Input) host.Workflow {
	const option = "agentType"
	script := in.Text("script")
	var w host.Workflow
	for _, found := range regexp.MustCompile(option+`["']?\s*:\s*["'\x60]([^"'\x60$\\]*)["'\x60]\s*[,}]`).FindAllStringSubmatch(script, -1) {
		w.Agents = append(w.Agents, found[1])
	}
	w.AnyAgent = script == "" || in.Text("scriptPath") != "" || in.Text("name") != "" ||
		strings.Contains(script, "workflow(") || strings.Count(script, option) > len(w.Agents)
	return w
}
