package unread_test

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/session"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/learning/unread"
	"ringi/internal/notes"
	"ringi/internal/test/testenv"
	"ringi/internal/test/transcripttest"
)

func TestTheMentionNeedsEnoughUnreadAndComesOnceAWeek(t *testing.T) {
	m := testenv.New(t)
	pass := func(d time.Duration) { m.SetClock(m.Home.Now().Add(d)) }
	ask := func(id session.ID, requests int) {
		var lines strings.Builder
		for i := range requests {
			pass(time.Minute)
			lines.WriteString(transcripttest.Typed(m.Home.Now(), fmt.Sprint("rename table ", i)))
		}
		path := m.Write(filepath.Join(m.Home.User, string(id)+".jsonl"), lines.String())
		_, err := notes.Record(hookio.Invocation{Home: m.Home, Event: host.Event{SessionID: id, TranscriptPath: path}})
		require.NoError(t, err)
	}
	start := func(attended string) string {
		h := m.Home
		h.Env = h.Env.With("CLAUDE_CODE_SESSION_ATTENDED", attended)
		reply, err := unread.Mention(hookio.Invocation{Home: h})
		require.NoError(t, err)
		assert.Empty(t, reply.Context)
		return reply.Notice
	}

	ask("a", 29)
	assert.Empty(t, start("1"))
	ask("b", 1)
	assert.Empty(t, start("0"))
	assert.Regexp(t, `^ringi: 30 .* /ringi:learn`, start("1"))
	pass(7*24*time.Hour - time.Minute)
	assert.Empty(t, start("1"))
	pass(time.Minute)
	assert.NotEmpty(t, start("1"))

	require.NoError(t, unread.Restart(m.Home, m.Project()))
	pass(7 * 24 * time.Hour)
	ask("c", 29)
	assert.Empty(t, start("1"))
	ask("d", 2)
	assert.Contains(t, start("1"), "31")
}
