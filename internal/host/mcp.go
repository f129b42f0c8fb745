package host

import "strings"

const mcpPrefix = "mcp__"

// OwnToolPrefix starts the name of each tool of ringi's MCP server.
const OwnToolPrefix = mcpPrefix + "plugin_ringi_ringi__"

// IsMCP reports whether the tool belongs to an MCP server.
func (c Call) IsMCP() bool { return strings.HasPrefix(c.Name, mcpPrefix) }

// IsOwn reports whether the call goes to ringi's MCP server.
func (c Call) IsOwn() bool { return strings.HasPrefix(c.Name, OwnToolPrefix) }

// serverFiles decodes the tools of the reference MCP file server, whatever the user has named that server.
func serverFiles(tool string, in Input) []Access {
	file := Access{Path: in.Text("path"), MaybeRemote: true}
	switch tool[strings.LastIndex(tool, "__")+2:] {
	case "read_file", "read_text_file", "read_media_file":
		file.Operation = Read
	case "read_multiple_files":
		var files []Access
		for _, path := range in.Get("paths").Array() {
			files = append(files, Access{Operation: Read, Path: path.Str, MaybeRemote: true})
		}
		return files
	case "write_file":
		file.Operation, file.Content = Write, in.Text("content")
	case "edit_file":
		file.Operation = Edit
		for _, one := range in.Get("edits").Array() {
			edit := InputOf(one)
			file.Replacements = append(file.Replacements, Replacement{Old: edit.Text("oldText"), New: edit.Text("newText")})
		}
	case "move_file":
		file.Operation, file.Path, file.To = Move, in.Text("source"), in.Text("destination")
	default:
		return nil
	}
	return []Access{file}
}
