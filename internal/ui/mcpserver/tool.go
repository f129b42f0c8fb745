package mcpserver

import (
	"context"
	"errors"
	"os"
	"path/filepath"
	"reflect"

	"github.com/google/jsonschema-go/jsonschema"
	"github.com/modelcontextprotocol/go-sdk/mcp"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/host/clients"
	"ringi/internal/host/revision"
	"ringi/internal/review"
	"ringi/internal/review/caller"
	"ringi/internal/review/proposing"
)

// A call holds the caller and project of one tool call. They are looked up for each call, because the server keeps
// running when the session or the branch changes.
type call struct {
	caller.Caller
	Home     home.Home
	Project  project.Project // the caller's own worktree; the zero value outside any project
	Language lang.Language
}

func (c call) author() approval.Actor { return c.Actor(approval.MCP) }

func (c call) workspace() *review.Workspace {
	return &review.Workspace{Home: c.Home, Project: c.Project, Session: c.Session}
}

// A handler answers in plain text, which takes the fewest tokens.
type handler[In any] func(call, In) (string, error)

// A tool adds itself to a server.
type tool func(*mcp.Server, home.Home)

// readOnlyTool makes a tool that only looks. The `json` and `jsonschema` tags of In are its schema.
func readOnlyTool[In any](name, description string, handle handler[In]) tool {
	return newTool(name, description, mcp.ToolAnnotations{ReadOnlyHint: true}, handle)
}

// writingTool makes a tool that stores something.
func writingTool[In any](name, description string, handle handler[In]) tool {
	return newTool(name, description, mcp.ToolAnnotations{DestructiveHint: new(false)}, handle)
}

func newTool[In any](name, description string, hints mcp.ToolAnnotations, handle handler[In]) tool {
	hints.OpenWorldHint = new(false)
	return func(server *mcp.Server, h home.Home) {
		mcp.AddTool(server, &mcp.Tool{Name: name, Description: description, InputSchema: schemaOf[In](), Annotations: &hints},
			func(_ context.Context, request *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
				from := caller.Of(h, clients.CallID(request.Params.Meta, name, request.Params.Arguments))
				reply, err := handle.answer(from.In(h), from, in)
				if err != nil {
					return nil, nil, errors.New(h.Language().Explain(err))
				}
				return &mcp.CallToolResult{Content: []mcp.Content{&mcp.TextContent{Text: reply}}}, nil, nil
			})
	}
}

// schemaOf is the schema that the tags of In give, plus the descriptions that a tag cannot hold because they are computed.
func schemaOf[In any]() *jsonschema.Schema {
	schema, err := jsonschema.For[In](&jsonschema.ForOptions{TypeSchemas: map[reflect.Type]*jsonschema.Schema{
		reflect.TypeFor[proposing.KindName](): {Type: "string", Description: proposableKinds()},
	}})
	if err != nil {
		panic(err) // a mistake in a tag, which any test of the server finds
	}
	return schema
}

// answer turns a panic into an error, since the host does not restart a server that died.
func (handle handler[In]) answer(h home.Home, from caller.Caller, in In) (reply string, err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = lang.Errorf("internal error: %v", cause)
		}
	}()
	p, err := projectOf(h, from)
	if err != nil {
		return "", err
	}
	p, _ = revision.Apply(h, p, from.Session, true) // approval-clerk and the guard report its problems
	return handle(call{Caller: from, Home: h, Project: p, Language: h.Language()}, in)
}

// projectOf is the session's project, in the worktree to which the caller has moved.
func projectOf(h home.Home, from caller.Caller) (project.Project, error) {
	if clients.StartDir(h.Env, from.Cwd) == "." && runsInOwnFolder() {
		return project.Project{}, lang.Errorf("ringi cannot tell which project this is, since its hooks did not see this call").
			WithHint("have the user run %s doctor in a terminal", h.Command())
	}
	p, err := project.Find(h, clients.StartDir(h.Env, from.Cwd))
	if err != nil || from.Cwd == "" || !p.InGit() {
		return p, err
	}
	if moved, ok := project.Holding(h, project.Resolve(from.Cwd)); ok && project.Resolve(moved.CommonDir) == project.Resolve(p.CommonDir) {
		return moved, nil
	}
	return p, nil
}

// runsInOwnFolder reports whether the working folder is the plugin's, where some clients start the server.
func runsInOwnFolder() bool {
	self, err := os.Executable()
	return err == nil && filepath.Base(filepath.Dir(self)) == "bin" && project.Same(project.Resolve(filepath.Dir(filepath.Dir(self))), project.Resolve("."))
}
