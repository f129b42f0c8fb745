package transcript

import (
	"strings"
	"testing"

	"ringi/internal/host"
	"ringi/internal/host/jsonl"

	"github.com/stretchr/testify/require"
)

// Reading a transcript in two steps, cut anywhere, finds the same prompts as reading it at once.
func FuzzScan(f *testing.F) {
	f.Add(`{"type":"user","message":{"content":"a <system-reminder>b</system-reminder>"}}`+"\n"+
		`{"type":"attachment","attachment":{"type":"queued_command","prompt":[{"type":"text","text":"[Image #1] c"}]}}`+"\n", 90)
	f.Fuzz(func(t *testing.T, content string, cut int) {
		var whole, parts []host.Message
		end, err := scan(content, 0, func(p host.Prompt) { whole = append(whole, p.Message) })
		require.NoError(t, err)
		require.LessOrEqual(t, end, int64(len(content)))

		cut = min(max(cut, 0), len(content))
		visit := func(p host.Prompt) { parts = append(parts, p.Message) }
		next, err := scan(content[:cut], 0, visit)
		require.NoError(t, err)
		if next > 0 && content[next-1] != '\n' {
			t.Skip("the host writes nothing after a whole value on its line")
		}
		_, err = scan(content[next:], next, visit)
		require.NoError(t, err)
		require.Equal(t, whole, parts)
	})
}

func scan(content string, offset int64, visit func(host.Prompt)) (int64, error) {
	return jsonl.Scan(strings.NewReader(content), offset, promptsFrom(offset, visit))
}
