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
	w := newMachine(t)
	w.commands("pass", "git push -f")
	assert.Zero(t, w.compiles)
	assert.NoDirExists(t, w.Home.Dir)

	w.approve("no-force-push", noForcePush)
	w.commands("deny", "git push -f", "git push -f")
	assert.Equal(t, 1, w.compiles)
	require.NoError(t, os.Remove(snapshot.Path(w.Home, w.Project().Key)))
	w.commands("deny", "git push -f")
	assert.Equal(t, 2, w.compiles)
}

func TestNoDamageToTheSnapshotChangesAVerdict(t *testing.T) {
	w := newMachine(t)
	w.approve("no-console", noConsole)
	w.commands("pass", "true")
	path := snapshot.Path(w.Home, w.Project().Key)
	sound := w.Read(path)
	for at := 0; at < len(sound); at += 7 + at/4 {
		flipped := []byte(sound)
		flipped[at] ^= 0x10
		for _, damaged := range []string{string(flipped), sound[:at]} {
			w.Write(path, damaged)
			require.Contains(t, w.write("src/api/a.ts", logs).reason, "Use logger.info.", "byte %d", at)
			require.Equal(t, sound, w.Read(path), "byte %d", at)
		}
	}
}

func TestTheGuardJudgesWhereNothingCanBeStored(t *testing.T) {
	w := newMachine(t)
	w.approve("no-force-push", noForcePush)
	// A folder in the way stops even root, which a read-only mode would not.
	w.Write(filepath.Join(snapshot.Path(w.Home, w.Project().Key), "in-the-way"), "")
	w.Write(w.Home.Path("objections"), "")
	w.commands("deny", "git push -f")
	w.commands("pass", "git push")
}

func TestTheGuardIsNeverSilentlyOff(t *testing.T) {
	for name, c := range map[string]struct {
		spoil func(*machine)
		cause string
	}{
		"damaged ledger": {func(w *machine) { w.Write(w.Project().Key.Ledger(w.Home), "{broken\n") }, "ledger.jsonl:1"},
		"lost ledger":    {func(w *machine) { require.NoError(w.t, os.Remove(w.Project().Key.Ledger(w.Home))) }, "ledger.jsonl"},
		"damaged id":     {func(w *machine) { w.Write(".git/ringi-id", "") }, "ringi-id"},
		"no ringi":       {func(w *machine) { w.guard.Compile, w.guard.Bin = nil, w.t.TempDir() }, "install ringi again"},
		"other version":  {func(w *machine) { w.guard.Compile = compiler("ringi-99", nil) }, "different versions"},
		"failure":        {func(w *machine) { w.guard.Compile = compiler("", errors.New("disk on fire")) }, "disk on fire"},
		"panic":          {func(w *machine) { w.guard.Compile = func(home.Home, project.Key) ([]byte, error) { panic("oops") } }, "oops"},
		"home inside":    {func(w *machine) { w.setenv("RINGI_HOME", w.Path("state")) }, "inside the project"},
		"relative home":  {func(w *machine) { w.setenv("RINGI_HOME", "state") }, "not a full path"},
	} {
		t.Run(name, func(t *testing.T) {
			w := newMachine(t)
			w.approve("no-force-push", noForcePush)
			c.spoil(w)
			a := w.bash("git status")
			w.expect("ask", a)
			assert.Contains(t, a.reason, c.cause)
			assert.NoDirExists(t, w.Path("state"))
		})
	}
}

func compiler(output string, err error) func(home.Home, project.Key) ([]byte, error) {
	return func(home.Home, project.Key) ([]byte, error) { return []byte(output), err }
}

func TestOneLostTextLeavesTheOtherRulesInForce(t *testing.T) {
	w := newMachine(t)
	w.approve("no-force-push", noForcePush)
	w.approve("no-console", noConsole)
	text := filepath.Join(w.Project().Key.Dir(w.Home), "texts", string(item.DigestOf(ruleText(noConsole)))+".md")
	require.NoError(t, os.Remove(text))
	w.commands("deny", "git push -f")
	w.commands("ask", "git push")

	w.Write(text, ruleText(noConsole))
	w.commands("pass", "git push")
}

func TestACutOffEventAsksOnlyWhereThereAreRules(t *testing.T) {
	w := newMachine(t)
	const event = `{"hook_event_name":"PreToolUse","tool_name":"Write","tool_input":{"file_path":"a.ts","content":"conso`
	assert.NotContains(t, w.sendRaw(event).raw, "permissionDecision")
	w.approve("no-console", noConsole)
	w.expect("ask", w.sendRaw(event))
	w.expect("ask", w.sendRaw(""))
}

func TestTheGuardAsksWhenEvenFailingHangs(t *testing.T) {
	w := newMachine(t)
	w.approve("no-force-push", noForcePush)
	w.guard.Patience = time.Millisecond
	call := hookio.Call{Event: host.Event{Name: host.PreToolUse, Cwd: w.Root}, Home: w.Home}
	call.Home.Now = func() time.Time { select {} } // as a drive that has gone away would, on the way to the log
	reply := w.guard.AskIfConstrained(call, errors.New("too late"))
	assert.Equal(t, host.Ask, reply.Decision)
	assert.Contains(t, reply.Reason, "does not answer")
}
