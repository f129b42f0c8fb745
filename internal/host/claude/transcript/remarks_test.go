package transcript_test

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host"
	"ringi/internal/host/claude"
	"ringi/internal/test/transcripttest"
)

func remarksIn(t *testing.T, content string) (remarks []host.Remark) {
	path := filepath.Join(t.TempDir(), "transcript.jsonl")
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	_, err := claude.Client{}.ReadRemarks(path, 0, func(r host.Remark) { remarks = append(remarks, r) })
	require.NoError(t, err)
	return remarks
}

func callAndResult(tool, input, result, fields string) string {
	return fmt.Sprintf(`{"type":"assistant","message":{"content":[{"type":"tool_use","id":"t1","name":%q,"input":%s}]}}`+"\n"+
		`{"type":"user","message":{"content":[{"type":"tool_result","tool_use_id":"t1",%s}]}%s}`+"\n", tool, input, result, fields)
}

func TestRemarksAreOnlyWhatThePersonDid(t *testing.T) {
	const (
		refused = `"is_error":true,"content":"The user doesn't want to proceed with this tool use. To tell you how to proceed, the user said:\n` +
			`Use pnpm.\n\nNote: The user's next message may contain a correction."`
		interrupted = `{"type":"user","message":{"content":[{"type":"text","text":"[Request interrupted by user]"}]}}` + "\n"
		question    = `"questions":[{"question":"Which?","options":[{"label":"npm"}]}]`
	)
	answer := func(words, fields string) string {
		return callAndResult("AskUserQuestion", "{}", `"content":""`, `,"toolUseResult":{`+question+`,"answers":{"Which?":"`+words+`"}}`+fields)
	}
	type remark struct {
		act        host.Act
		tool, text string
	}
	for name, test := range map[string]struct {
		content string
		want    []remark
	}{
		"a reason":              {transcripttest.Refusal(time.Time{}, "npm i", "Use pnpm."), []remark{{host.Refused, "Bash", "Use pnpm."}}},
		"no reason":             {transcripttest.Refusal(time.Time{}, "npm i", "") + interrupted, []remark{{host.Refused, "Bash", ""}}},
		"an older version":      {callAndResult("Edit", "{}", refused, ""), []remark{{host.Refused, "Edit", "Use pnpm."}}},
		"a running call":        {callAndResult("Bash", "{}", refused, `,"toolDenialKind":"user-rejected"`), []remark{{host.Interrupted, "Bash", ""}}},
		"an interruption":       {interrupted, []remark{{host.Interrupted, "", ""}}},
		"own words":             {answer("Always pnpm", ""), []remark{{host.Answered, "AskUserQuestion", "Always pnpm"}}},
		"an option":             {answer("npm", ""), nil},
		"a hook's answer":       {answer("Always pnpm", `,"permissionDecision":{"source":"hook"}`), nil},
		"an MCP server's error": {callAndResult("mcp__web__get", "{}", refused, ""), nil},
		"a file that was read":  {callAndResult("Read", "{}", refused[len(`"is_error":true,`):], ""), nil},
	} {
		var got []remark
		for _, r := range remarksIn(t, test.content) {
			got = append(got, remark{r.Act, r.Call.Name, r.Text})
		}
		assert.Equal(t, test.want, got, name)
	}
}

func FuzzReadRemarks(f *testing.F) {
	f.Add(transcripttest.Refusal(time.Time{}, "npm i", "Use pnpm.") + transcripttest.Typed(time.Time{}, "go on"))
	f.Fuzz(func(t *testing.T, content string) {
		for _, r := range remarksIn(t, content) {
			assert.Less(t, r.Offset, int64(len(content)))
			assert.True(t, r.Text == "" || r.Act != host.Interrupted)
		}
	})
}
