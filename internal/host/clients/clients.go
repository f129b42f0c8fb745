// Package clients is the table of the clients that ringi works in.
package clients

import (
	"slices"
	"strings"

	"github.com/tidwall/gjson"

	"ringi/internal/base/home"
	"ringi/internal/host"
	"ringi/internal/host/claude"
)

// All lists every client. The first is the default.
func All() []host.Client {
	return []host.Client{
		claude.Client{},
	}
}

// Default is the client that is assumed where nothing names another.
func Default() host.Client { return All()[0] }

// Sender is the client that sent an event to a hook. The default is asked last.
// [Running] would not do: a client need not give its hooks the variables of its shell.
func Sender(env home.Env, raw gjson.Result) host.Client {
	for _, client := range slices.Backward(All()) {
		if client.Sent(env, raw) {
			return client
		}
	}
	return Default()
}

// IsContextTag reports whether s, which follows a <, opens or closes the element that some client wraps a hook's context in.
func IsContextTag(s string) bool {
	s = strings.TrimLeft(s, "/ \t\n")
	return slices.ContainsFunc(All(), func(client host.Client) bool {
		tag := client.ContextTag()
		return tag != "" && len(s) >= len(tag) && strings.EqualFold(s[:len(tag)], tag)
	})
}
