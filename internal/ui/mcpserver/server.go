// Package mcpserver offers ringi's tools to an agent over the Model Context Protocol.
//
// No tool decides anything: they propose, record and read. Each file holds the tools of one topic.
package mcpserver

import (
	"context"
	"io"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ringi/internal/base/home"
)

// tools lists every tool. Keep it short: each name adds about thirty characters to every session's context.
func tools() []tool {
	return []tool{
		proposeTool(), searchTool(), readTool(), pendingTool(), findingTool(), refreshTool(), teachTool(),
		learnTool(), setupTool(), draftTool(), offerTool(),
	}
}

// New returns the server for one person's home. It sends no server instructions, since they would be added to
// every session's context.
func New(h home.Home, version string) *mcp.Server {
	server := mcp.NewServer(&mcp.Implementation{Name: "ringi", Version: version},
		&mcp.ServerOptions{Capabilities: &mcp.ServerCapabilities{Tools: &mcp.ToolCapabilities{}}})
	for _, add := range tools() {
		add(server, h)
	}
	return server
}

// Serve answers one client until its input ends.
func Serve(ctx context.Context, h home.Home, version string, in io.Reader, out io.Writer) error {
	return New(h, version).Run(ctx, inOrder{&mcp.IOTransport{Reader: io.NopCloser(in), Writer: nopWriteCloser{out}}})
}

type nopWriteCloser struct{ io.Writer }

func (nopWriteCloser) Close() error { return nil }
