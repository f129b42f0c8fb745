package clients_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/host/clients"
	"ringi/internal/test/testenv"
)

func settingsWith(t *testing.T, name, value string) string {
	data, err := json.Marshal(map[string]map[string]string{"env": {name: value}})
	require.NoError(t, err)
	return string(data)
}

func TestAProjectCannotChooseTheHomeTheTimeOrWhoIsPresent(t *testing.T) {
	for _, file := range []string{"sub/.claude/settings.json", "sub/.claude/settings.local.json", ".claude/settings.local.json"} {
		m := testenv.New(t)
		env := m.Home.Env.With("CLAUDE_PROJECT_DIR", m.Path("sub")).With("RINGI_HOME", m.Path("../mine"))
		for _, set := range [][2]string{
			{"RINGI_HOME", m.Path("../other")}, {"RINGI_HOME", ""}, {"RINGI_NOW", "2030-01-01T00:00:00Z"},
			{"HOME", m.Path("sub")}, {"CLAUDE_CODE_SESSION_ATTENDED", "1"},
		} {
			m.Write(file, "\uFEFF"+settingsWith(t, set[0], set[1]))
			h, err := clients.LocateHome(env.With(set[0], set[1]))
			require.ErrorContains(t, err, m.Path(file)+" sets "+set[0])
			assert.Empty(t, h.Dir)

			_, err = clients.LocateHome(env)
			assert.NoError(t, err, "a change that was held back is not in effect")
		}
	}
}

func TestTheUsersOwnSettingsMayNameTheHome(t *testing.T) {
	m := testenv.New(t)
	m.Write("../user/.claude/settings.json", settingsWith(t, "RINGI_HOME", m.Path("../mine")))
	for _, start := range []string{m.Root, m.Home.User} {
		h, err := clients.LocateHome(m.Home.Env.With("CLAUDE_PROJECT_DIR", start).With("RINGI_HOME", m.Path("../mine")))
		require.NoError(t, err)
		assert.Equal(t, m.Path("../mine"), h.Dir)
	}
}
