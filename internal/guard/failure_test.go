package guard_test

import (
	"errors"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/project"
	"ringi/internal/guard/snapshot"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/item"
)

func TestTheSnapshotIsCompiledOnlyWhenItMustBe(t *testing.T) {
	m := newMachine(t)
	m.expectCommands("pass", "git push -f")
	assert.Zero(t, m.compiles)
	assert.NoDirExists(t, m.Home.Dir)

	m.approve("no-force-push", noForcePush)
	m.expectCommands("deny", "git push -f", "git push -f")
	assert.Equal(t, 1, m.compiles)
	require.NoError(t, os.Remove(snapshot.Path(m.Home, m.Project().Key)))
	m.expectCommands("deny", "git push -f")
	assert.Equal(t, 2, m.compiles)
}

func TestNoDamageToTheSnapshotChangesAVerdict(t *testing.T) {
	m := newMachine(t)
	m.approve("no-console", noConsole)
	m.expectCommands("pass", "true")
	path := snapshot.Path(m.Home, m.Project().Key)
	intact := m.Read(path)
	for at := 0; at < len(intact); at += 7 + at/4 {
		flipped := []byte(intact)
		flipped[at] ^= 0x10
		for _, damaged := range []string{string(flipped), intact[:at]} {
			m.Write(path, damaged)
			require.Contains(t, m.write("src/api/a.ts", logs).reason, "Use logger.info.", "byte %d", at)
			require.Equal(t, intact, m.Read(path), "byte %d", at)
		}
	}
}

func TestTheGuardJudgesWhereNothingCanBeStored(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	// A folder in the way stops even root, which a read-only mode would not.
	m.Write(filepath.Join(snapshot.Path(m.Home, m.Project().Key), "in-the-way"), "")
	m.Write(m.Home.Path("objections"), "")
	m.expectCommands("deny", "git push -f")
	m.expectCommands("pass", "git push")
}

func TestTheGuardIsNeverSilentlyOff(t *testing.T) {
	for name, c := range map[string]struct {
		breakIt func(*machine)
		cause   string
	}{
		"damaged ledger": {func(m *machine) { m.Write(m.Project().Key.Ledger(m.Home), "{broken\n") }, "ledger.jsonl:1"},
		"lost ledger":    {func(m *machine) { require.NoError(m.t, os.Remove(m.Project().Key.Ledger(m.Home))) }, "ledger.jsonl"},
		"damaged id":     {damageIDAndForgetPath, "ringi-id"},
		"no ringi":       {func(m *machine) { m.guard.Compile, m.guard.Bin = nil, m.t.TempDir() }, "install ringi again"},
		"other version":  {func(m *machine) { m.guard.Compile = compiler("ringi-99", nil) }, "different versions"},
		"failure":        {func(m *machine) { m.guard.Compile = compiler("", errors.New("disk on fire")) }, "disk on fire"},
		"panic":          {func(m *machine) { m.guard.Compile = func(home.Home, project.Key) ([]byte, error) { panic("oops") } }, "oops"},
		"home inside":    {func(m *machine) { m.setenv("RINGI_HOME", m.Path("state")) }, "inside the project"},
		"relative home":  {func(m *machine) { m.setenv("RINGI_HOME", "state") }, "not a full path"},
	} {
		t.Run(name, func(t *testing.T) {
			m := newMachine(t)
			m.approve("no-force-push", noForcePush)
			c.breakIt(m)
			a := m.bash("git status")
			m.expect("ask", a)
			assert.Contains(t, a.reason, c.cause)
			assert.NoDirExists(t, m.Path("state"))
		})
	}
}

// damageIDAndForgetPath does both, since at a known path the id is put back.
func damageIDAndForgetPath(m *machine) {
	m.Write(".git/ringi-id", "")
	require.NoError(m.t, os.RemoveAll(m.Home.Path("projects")))
}

func compiler(output string, err error) func(home.Home, project.Key) ([]byte, error) {
	return func(home.Home, project.Key) ([]byte, error) { return []byte(output), err }
}

func TestOneLostTextLeavesTheOtherRulesInForce(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	m.approve("no-console", noConsole)
	text := filepath.Join(m.Project().Key.Dir(m.Home), "texts", string(item.DigestOf(ruleText(noConsole)))+".md")
	require.NoError(t, os.Remove(text))
	m.expectCommands("deny", "git push -f")
	m.expectCommands("ask", "git push")

	m.Write(text, ruleText(noConsole))
	m.expectCommands("pass", "git push")
}

func TestACutOffEventAsksOnlyWhereThereAreRules(t *testing.T) {
	m := newMachine(t)
	const event = `{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"file_path":"a.ts","content":"conso`
	assert.NotContains(t, m.sendRaw(event).raw, "permissionDecision")
	m.approve("no-console", noConsole)
	m.expect("ask", m.sendRaw(event))
	m.expect("ask", m.sendRaw(""))
}

func TestTheGuardAsksWhenHandlingAFailureHangs(t *testing.T) {
	m := newMachine(t)
	m.approve("no-force-push", noForcePush)
	m.guard.FailureTimeout = time.Millisecond
	call := hookio.Invocation{Event: host.Event{Name: host.PreToolUse, Cwd: m.Root}, Home: m.Home}
	call.Home.Now = func() time.Time { select {} } // hangs while logging, as a disconnected drive would
	reply := m.guard.AskIfConstrained(call, errors.New("too late"))
	assert.Equal(t, host.Ask, reply.Decision)
	assert.Contains(t, reply.Reason, "does not answer")
}
