package gemini_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"github.com/tidwall/gjson"

	"ringi/internal/host"
	"ringi/internal/host/clients"
	"ringi/internal/host/gemini"
	"ringi/internal/test/testenv"
)

func TestAnEditMatchesAsLooselyAsTheTool(t *testing.T) {
	for _, c := range [][4]string{ // before, old, new, after
		{"a\n  b\n", "b", "c", "a\n  c\n"},
		{"aX\nb\n", "X", "", "a\nb\n"},
		{"if {\n\tone\n\ttwo\n}\n", "    one\n    two", "    1\n      2", "if {\n\t1\n\t  2\n}\n"},
		{"  f( a,\n b )\n", "f(a, b)", "g($1)", "  g($1)\n"},
		{"a\n  // Licensed under MIT.\nb\n", "// Licenced under MIT.", "// Ours.", "a\n  // Ours.\nb\n"},
		{"let total = price;\nlet x = 1;\nend", "let totals = price;\nlet x = 1\n", "one", "one\nend"},
		{"// Licensed under MIT.\n", "// Written by another.", "new", "// Licensed under MIT.\n\nnew"},
		{"a\n", "missing", "new", "a\n\nnew"},
	} {
		input, err := json.Marshal(map[string]string{"file_path": "a", "old_string": c[1], "new_string": c[2]})
		require.NoError(t, err)
		assert.Equal(t, c[3], gemini.Client{}.DecodeCall("replace", gjson.ParseBytes(input)).Accesses[0].Rewrite(c[0]))
	}
}

func TestAFileThatWasCutShortIsReadOnlyInPart(t *testing.T) {
	event := gemini.Client{}.DecodeEvent(host.InputOf(gjson.Parse(`{"hook_event_name": "AfterTool", "tool_name": "read_file", "tool_input": {"file_path": "a"},
		"tool_response": {"llmContent": "\nIMPORTANT: The file content has been truncated.\nStatus: Showing lines 1-2000 of 5000 total lines.\n"}}`)))
	assert.Equal(t, host.Excerpt{Path: "a", Lines: 2000}, event.Tool.Shows)
}

func TestAProjectsDotenvCannotMoveTheHome(t *testing.T) {
	m, other := testenv.New(t), t.TempDir()
	env := clients.Within(m.Home.Env.With("RINGI_HOME", other), gemini.Client{}.Name(), m.Path("src"))
	m.Write(m.Home.User+"/.gemini/.env", "RINGI_HOME="+other)
	_, err := clients.LocateHome(env)
	require.NoError(t, err)

	m.Write(".env", "\ufeffPORT=1\r\nexport RINGI_HOME='"+other+"'\r\n")
	_, err = clients.LocateHome(env)
	assert.ErrorContains(t, err, ".env sets RINGI_HOME")
}
