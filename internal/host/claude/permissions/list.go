package permissions

import "strings"

// A List is the tools of an agent.
type List []Rule

// ParseList reads each of the tools.
func ParseList(tools []string) List {
	list := make(List, len(tools))
	for i, tool := range tools {
		list[i] = ParseRule(tool)
	}
	return list
}

func (l List) String() string {
	tools := make([]string, len(l))
	for i, rule := range l {
		tools[i] = rule.String()
	}
	return strings.Join(tools, ", ")
}
