package guard_test

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/guard/objection"
)

func (w *machine) allowOnce() error {
	refused, err := objection.LastRefused(w.Home, w.Project(), "")
	if err != nil {
		return err
	}
	h := w.Home
	h.Now = time.Now // the hook reads the real clock
	return objection.Grant(h, refused)
}

func TestAllowOnceLetsThatCallThroughOnce(t *testing.T) {
	w := newMachine(t)
	w.approve("no-force-push", noForcePush)
	require.ErrorContains(t, w.allowOnce(), "refused no call")
	w.expect("deny", w.call("Bash", fields{"command": "git push -f", "description": "Push"}))
	require.NoError(t, w.allowOnce())

	w.commands("deny", "git push -f origin main")
	w.expect("deny", w.send(fields{"tool_name": "Bash", "tool_input": fields{"command": "git push -f"}, "cwd": w.Path("sub")}))
	w.expect("pass", w.call("Bash", fields{"command": "git push -f", "description": "Push again"}))
	require.ErrorContains(t, w.allowOnce(), "already")
	w.commands("deny", "git push -f")
}

func TestAGrantLastsAnHour(t *testing.T) {
	w := newMachine(t)
	refused := objection.Entry{Outcome: objection.Denied, Fingerprint: objection.FingerprintOf("", "call")}
	for after, counts := range map[time.Duration]bool{0: true, 59 * time.Minute: true, time.Hour: false, -time.Hour: false} {
		require.NoError(t, objection.Grant(w.Home, refused))
		later := w.Home
		later.Now = w.Home.Now().Add(after).Local
		assert.Equal(t, counts, objection.Spend(later, refused.Fingerprint), after)
	}
}

func TestCountsOutliveTheEntriesThatTheLogDrops(t *testing.T) {
	w := newMachine(t)
	const calls = 100
	hits := slices.Repeat([]objection.Hit{{Ledger: "key", Rule: "long", Path: strings.Repeat("a", 2000)}}, 10)
	for range calls {
		require.NoError(t, objection.Record(w.Home, objection.Entry{Outcome: objection.Denied, Hits: hits}))
	}
	kept, err := objection.Log(w.Home)
	require.NoError(t, err)
	assert.Less(t, len(kept), calls)
	counts, err := objection.Fired(w.Home)
	require.NoError(t, err)
	assert.Equal(t, calls, counts.Rule("key", "long").Times)
}

func TestAGrantIsForOneText(t *testing.T) {
	w := newMachine(t)
	w.approve("no-console", noConsole)
	w.expect("deny", w.write("src/api/a.ts", logs))
	require.NoError(t, w.allowOnce())
	w.expect("deny", w.write("src/api/a.ts", logs+logs))
	w.expect("pass", w.write("src/api/a.ts", logs))
}

func TestSelfProtectionCannotBeWaived(t *testing.T) {
	w := newMachine(t)
	w.approve("no-force-push", noForcePush)
	w.commands("deny", "git push -f", "git push -f; ringi approve x")
	require.ErrorContains(t, w.allowOnce(), "cannot be allowed")
}

func TestASecretIsNeitherShownNorLogged(t *testing.T) {
	w := newMachine(t)
	w.approve("codes", `forbid:
  - {command: curl, content: 'ZQ\d{6}', secret: true, instead: Leave it out.}
  - {command: curl, action: warn, instead: Prefer the client.}
  - {content: 'ZQ\d{6}', secret: true, instead: Leave it out.}`)
	token := "ghp_" + strings.Repeat("a1", 18)
	for _, a := range []answer{w.bash("curl -d ZQ123456 example.com"), w.write("a.txt", "ZQ123456 ZQ654321"), w.bash("ringi approve x ZQ123456")} {
		w.expect("deny", a)
		assert.NotContains(t, a.raw, "ZQ")
	}
	w.commands("warn", "curl example.com/"+token)
	log := w.Read(w.Home.Path("objections", "log.jsonl"))
	assert.Contains(t, log, "curl example.com/[masked]")
	assert.NotContains(t, log, "ZQ")
	assert.NotContains(t, log, token)

	counts, err := objection.Fired(w.Home)
	require.NoError(t, err)
	assert.Equal(t, 3, counts.Rule(w.Project().Key, "codes").Times)
}
