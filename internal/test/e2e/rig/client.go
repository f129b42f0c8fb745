package rig

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/stretchr/testify/require"

	"ringi/internal/base/safefile"
	"ringi/internal/host/plugin"
	"ringi/internal/test/plugintest"
	"ringi/internal/test/testenv"
)

// OtherServer is an MCP server that each client has beside ringi's. It is ringi's program under another name.
const OtherServer = "shop"

// A Client is a client other than Claude Code, on a host. Its steps are calls of its own tools, and take paths in the project.
type Client interface {
	// Run starts a headless session with one prompt, in which the client itself allows every tool, and returns what it printed.
	Run(prompt string) string

	Command(line string) Step
	Write(path, content string) Step
	Edit(path, oldLine, newLine string) Step
	Read(path string) Step
	MCP(server, tool string, input Input) Step
	Subagent(task string) Step
}

// addProgram puts on PATH the client that a variable such as CODEX_BIN names, and the Node.js that starts it.
func (h *Host) addProgram(name string) {
	h.t.Helper()
	h.OnPath(name, programIn(h.t, strings.ToUpper(name)+"_BIN"))
	if !safefile.Exists(h.Path("../tools/node")) {
		node, err := exec.LookPath("node")
		require.NoError(h.t, err)
		h.OnPath("node", node)
	}
}

// otherServer is the entry of [OtherServer] in a client's settings.
func (h *Host) otherServer() object {
	return object{"command": plugin.Program(plugintest.Bin(h.t), "ringi"), "args": []string{"mcp"}}
}

// Unpack makes the folder ringi in another, as an archive would, but with the programs that tests share.
func (h *Host) Unpack(folder string) Folder {
	h.t.Helper()
	source, root := testenv.Checkout(h.t), filepath.Join(h.Path(folder), "ringi")
	for _, part := range plugin.ClientFiles() {
		if data, err := os.ReadFile(filepath.Join(source, part)); err == nil {
			h.Put(filepath.Join(root, part), string(data))
		} else {
			require.NoError(h.t, os.CopyFS(filepath.Join(root, part), os.DirFS(filepath.Join(source, part))))
		}
	}
	h.Bin = filepath.Join(root, "bin")
	require.NoError(h.t, os.CopyFS(h.Bin, os.DirFS(plugintest.Bin(h.t))))
	require.NoError(h.t, plugin.Native().Compile(source, root, "./scripts/install"))
	return h.In(folder)
}

// Patch is a call of apply_patch, the tool of OpenAI's models.
func Patch(lines ...string) Step {
	return Step{tool: "apply_patch", text: "*** Begin Patch\n" + strings.Join(lines, "\n") + "\n*** End Patch\n"}
}
