package delivery

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/base/project"
	"ringi/internal/item"
)

func TestSkillsThatTheClientDoesNotLoadAreListed(t *testing.T) {
	w := newFixture(t)
	t.Chdir(w.Root)
	skill := func(id string) item.Item {
		return w.item(item.Skill, id, "name: "+id+"\ndescription: Use it for the "+id+".", "Its steps.")
	}
	w.approve(skill("release"))
	require.NoError(t, w.act(project.Personal, []item.Item{skill("diary")}, approval.Propose, approval.Approve))
	require.NoError(t, w.act(w.Project().Key, []item.Item{skill("waiting")}, approval.Propose))

	assert.NotContains(t, w.conversation("claude").start("startup"), "Use it")
	told := w.conversation("copilot").with(fields{"timestamp": "2026-06-09T10:00:00Z"}).start("new")
	assert.Contains(t, told, "diary: skill: Use it for the diary.")
	assert.NotContains(t, told, "release")

	codex := w.conversation("codex").with(fields{"turn_id": "1"})
	told = codex.start("startup")
	assert.Equal(t, 2, strings.Count(told, "Use it"), told)
	assert.NotContains(t, told, "waiting")
	w.approve(skill("audit"))
	assert.Equal(t, titlesHeading+"audit: skill: Use it for the audit.", codex.ask("thanks"))
}
