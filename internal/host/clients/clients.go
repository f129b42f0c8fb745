// Package clients is the table of the clients that ringi works in.
package clients

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/host/codex"
	"ringi/internal/host/copilot"
	"ringi/internal/host/gemini"
	"ringi/internal/host/hookjson"
)

// All lists every client. The first is the default.
func All() []host.Client {
	return []host.Client{
		claude.Client{},
		codex.Client{},
		copilot.Client{},
		gemini.Client{},
	}
}

// Default is the client that is assumed where nothing names another.
func Default() host.Client { return claude.Client{} }

// Sender is the client that sent an event to a hook, or one for which [IsUnknown] holds. whole is false if the event is damaged.
// [Running] would not do: a client need not give its hooks the variables of its shell, and may pass on another's.
func Sender(env home.Env, raw host.Input, whole bool) host.Client {
	for _, client := range slices.Backward(All()) {
		if client.Sent(env, raw) {
			return client
		}
	}
	if !whole {
		return Default()
	}
	return unknown{}
}

// IsContextTag reports whether s, which follows a <, opens or closes the element that some client wraps a hook's context in.
func IsContextTag(s string) bool {
	s = strings.TrimLeft(s, "/ \t\n")
	return slices.ContainsFunc(All(), func(client host.Client) bool {
		tag := client.ContextTag()
		return tag != "" && len(s) >= len(tag) && strings.EqualFold(s[:len(tag)], tag)
	})
}

// CallID is the id by which hooks know a call of one of ringi's MCP tools, given the request's _meta and its arguments.
func CallID(meta map[string]any, tool string, arguments []byte) string {
	for _, client := range All() {
		if id, _ := meta[client.CallIDKey()].(string); id != "" {
			return id
		}
	}
	return hookjson.CallID(host.OwnToolPrefix+tool, host.InputOf(gjson.ParseBytes(arguments)))
}
