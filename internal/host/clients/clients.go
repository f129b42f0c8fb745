// Package clients is the table of the clients that ringi works in.
package clients

import (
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
