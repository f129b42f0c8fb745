package mcpserver_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/test/testenv"
	"ringi/internal/ui/mcpserver"
)

func TestPipedRequestsAreAllAnsweredInOrder(t *testing.T) {
	const requests = `{"jsonrpc":"2.0","id":0,"method":"server/discover"}
{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"protocolVersion":"2025-11-25","capabilities":{},"clientInfo":{"name":"t","version":"1"}}}
{"jsonrpc":"2.0","method":"notifications/initialized"}
{"jsonrpc":"2.0","id":"2","method":"tools/call","params":{"name":"approve"}}
{"jsonrpc":"2.0","id":3,"method":"tools/call","params":{"name":"propose","arguments":{"kind":"memory","id":"sen","body":"Prices are in sen."}}}
{"jsonrpc":"2.0","id":4,"method":"tools/call","params":{"name":"pending"}}
`
	var out strings.Builder
	require.NoError(t, mcpserver.Serve(t.Context(), testenv.New(t).Home, "test", strings.NewReader(requests), &out))

	answers := gjson.Parse("[" + strings.ReplaceAll(strings.TrimSpace(out.String()), "\n", ",") + "]")
	assert.JSONEq(t, `[0, 1, "2", 3, 4]`, answers.Get("#.id").Raw)
	assert.Contains(t, answers.Get("2.error.message").Str, "unknown tool")
	assert.Equal(t, "sen (memory, version 1)", answers.Get("4.result.content.0.text").Str)
}
