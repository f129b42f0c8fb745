package host

import "strings"

const mcpPrefix = "mcp__"

// OwnToolPrefix starts the name of each tool of ringi's MCP server.
const OwnToolPrefix = mcpPrefix + "plugin_ringi_ringi__"

// MCPName is the name that rules use for a tool of an MCP server. Every client is told to call ringi's own server ringi.
func MCPName(server, tool string) string {
	if server == "ringi" {
		return OwnToolPrefix + tool
	}
	return mcpPrefix + server + "__" + tool
}

// IsMCP reports whether the tool belongs to an MCP server.
func (c Call) IsMCP() bool { return strings.HasPrefix(c.Name, mcpPrefix) }

// IsOwn reports whether the call goes to ringi's MCP server.
func (c Call) IsOwn() bool { return strings.HasPrefix(c.Name, OwnToolPrefix) }

// ResourceFile is the read of the file that the address of an MCP resource names, if it names one.
func ResourceFile(uri string) []Access {
	if path, ok := strings.CutPrefix(uri, "file://"); ok {
		return []Access{{Operation: Read, Path: path, MaybeRemote: true}}
	}
	return nil
}

// ItemRead is the id of the item whose version in force the call asks ringi for, or "".
func (c Call) ItemRead() string {
	if c.Name != OwnToolPrefix+"read" || c.Input.Get("pending").Bool() {
		return ""
	}
	return c.Input.Text("id")
}
