package host

import (
	"slices"
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// A Workflow is a script that starts subagents by itself, with no tool call for each.
type Workflow struct {
	Agents   []string // the types that it names
	AnyAgent bool     // it may start others too
}

// MayStartAgents reports whether the call could start any agent of a named type.
func (c Call) MayStartAgents() bool {
	return c.StartsSubagent() || c.Workflow.AnyAgent || len(c.Workflow.Agents) > 0
}

// MayStart reports whether the call could start the agent of that name.
func (c Call) MayStart(agent string) bool {
	same := func(spelled string) bool { return SameAgent(spelled, agent) }
	return c.Workflow.AnyAgent || same(c.Subagent.Type) || slices.ContainsFunc(c.Workflow.Agents, same)
}

// SameAgent reports whether two names start the same agent. A client ignores case, width and what divides the words.
func SameAgent(a, b string) bool { return a == b || foldAgentName(a) == foldAgentName(b) }

func foldAgentName(name string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.White_Space, unicode.Pd, unicode.Pc, unicode.Cf) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFKC.String(name))
}
