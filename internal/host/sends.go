package host

import (
	"path/filepath"
	"slices"
	"strings"

	"github.com/tidwall/gjson"
)

// MessageCall is the call of a tool that sends a text away.
func MessageCall(text string) Call {
	return Call{Name: mcpPrefix + "example__send", Input: Input{{"text", gjson.Result{Type: gjson.String, Str: text}}}}
}

// Destination reports whether the tool itself sends its input away. The address is "" if the call does not tell it.
func (c Call) Destination() (address string, sends bool) {
	switch c.Name {
	case "WebFetch":
		return c.URL, true
	case "Monitor":
		address = c.Input.Get("ws").Get("url").Str
		return address, address != ""
	case "WebSearch", "Artifact", "ClaudeDesign", "Projects", "PushNotification", "RemoteTrigger", "SendFeedback", "SendUserFile":
		return "", true
	case "ReadMcpResource", "ReadMcpResourceTool", "ReadMcpResourceDir", "ReadMcpResourceDirTool":
		return "", len(c.Accesses) == 0
	case "SendMessage": // to a session on another machine, and not to a subagent
		return "", strings.HasPrefix(c.Input.Text("to"), "bridge:")
	case "Agent", "Task":
		return "", c.Input.Text("isolation") == "remote"
	}
	// Nothing tells where an MCP server runs, unless it is the editor's or is given files of this machine to work on.
	local := len(c.Accesses) > 0 && !slices.ContainsFunc(c.Accesses, func(a Access) bool { return !filepath.IsAbs(a.Path) })
	return "", strings.HasPrefix(c.Name, mcpPrefix) && !c.IsOwn() && !strings.HasPrefix(c.Name, mcpPrefix+"ide__") && !local
}
