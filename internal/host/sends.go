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
	elsewhere := func(a Access) bool { return a.MaybeRemote || !filepath.IsAbs(a.Path) }
	local := len(c.Accesses) > 0 && !slices.ContainsFunc(c.Accesses, elsewhere) && !c.Uploads()
	return "", strings.HasPrefix(c.Name, mcpPrefix) && !c.IsOwn() && !strings.HasPrefix(c.Name, mcpPrefix+"ide__") && !local
}

// Uploads reports whether a tool that sends something away also sends the files that it reads.
func (c Call) Uploads() bool {
	if !strings.HasPrefix(c.Name, mcpPrefix) {
		return !c.Runs()
	}
	return wordsOf(c.Name[strings.LastIndex(c.Name, "__")+2:]).has("upload attach send")
}
