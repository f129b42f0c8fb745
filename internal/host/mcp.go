package host

import "strings"

const mcpPrefix = "mcp__"

// OwnToolPrefix starts the name of each tool of ringi's MCP server.
const OwnToolPrefix = mcpPrefix + "plugin_ringi_ringi__"

// IsMCP reports whether the tool belongs to an MCP server.
func (c Call) IsMCP() bool { return strings.HasPrefix(c.Name, mcpPrefix) }

// IsOwn reports whether the call goes to ringi's MCP server.
func (c Call) IsOwn() bool { return strings.HasPrefix(c.Name, OwnToolPrefix) }
