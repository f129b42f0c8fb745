package guard_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/approval"
	"ringi/internal/guard/objection"
	"ringi/internal/review/allowing"
)

func (m *machine) allowOnce() error {
	refused, err := objection.LastRefused(m.Home, m.Project(), "")
	if err != nil {
		return err
	}
	h := m.Home
	h.Now = time.Now // the hook reads the real clock
	offer, err := allowing.ForCall(h, refused)
	require.NoError(m.t, err)
	_, err = offer.Grant(approval.PersonAt(h, approval.Terminal, ""))
	return err
}

func TestAllowOnceLetsThatCallThroughOnce(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	require.ErrorContains(t, m.allowOnce(), "refused no call")
	m.expect("deny", m.call("Bash", fields{"command": "git push -f", "description": "Push"}))
	require.NoError(t, m.allowOnce())

	m.expectCommands("deny", "git push -f origin main")
	m.expect("deny", m.send(fields{"tool_name": "Bash", "tool_input": fields{"command": "git push -f"}, "cwd": m.Path("sub")}))
	m.expect("pass", m.call("Bash", fields{"command": "git push -f", "description": "Push again"}))
	require.ErrorContains(t, m.allowOnce(), "already")
	m.expectCommands("deny", "git push -f")
}

func TestSelfProtectionCannotBeWaived(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	m.expectCommands("deny", "git push -f", "git push -f; ringi approve x")
	require.ErrorContains(t, m.allowOnce(), "cannot be allowed")
}

func TestASecretIsNeitherShownNorLogged(t *testing.T) {
	m := newMachine(t)
	m.approve("codes", `forbid:
  - {command: curl, content: 'ZQ\d{6}', secret: true, instead: Leave it out.}
  - {command: curl, action: warn, instead: Prefer the client.}
  - {content: 'ZQ\d{6}', secret: true, instead: Leave it out.}`)
	token := "ghp_" + strings.Repeat("a1", 18)
	for _, a := range []answer{m.bash("curl -d ZQ123456 example.com"), m.write("a.txt", "ZQ123456 ZQ654321"), m.bash("ringi approve x ZQ123456")} {
		m.expect("deny", a)
		assert.NotContains(t, a.raw, "ZQ")
	}
	m.expectCommands("warn", "curl example.com/"+token)
	log := m.Read(m.Home.Path("objections", "log.jsonl"))
	assert.Contains(t, log, "curl example.com/[masked]")
	assert.NotContains(t, log, "ZQ")
	assert.NotContains(t, log, token)

	counts, err := objection.Fired(m.Home)
	require.NoError(t, err)
	assert.Equal(t, 3, counts.Rule(m.Project().Key, "codes").Times)
}
