package doctor

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/agents"
	"ringi/internal/base/safefile"
	"ringi/internal/base/workday"
	"ringi/internal/host/claude/version"
	"ringi/internal/host/plugin"
	"ringi/internal/item"
)

func TestAHealthyMachineIsSummarised(t *testing.T) {
	m := newMachine(t)
	m.Propose(item.Memory, "staging", "---\ntitle: Staging is rebuilt at night\n---\n", "")
	assert.Equal(t, []string{
		"ok programs: " + m.bin,
		"ok host: Claude Code " + version.Oldest().String(),
		"ok home: " + m.Home.Dir,
		"ok plugin: enabled in " + m.Path(settingsFile),
		"ok project: " + m.Root,
		"ok ledger: 1 in force, 1 waiting: " + m.stored(""),
	}, m.examine())
}

func TestOutsideAProjectOnlyPersonalItemsApply(t *testing.T) {
	m := newMachine(t)
	m.Root = m.Home.User
	assert.Contains(t, m.examine(), "ok project: none: only personal items apply here")
}

func TestEachMissingHookIsAProblem(t *testing.T) {
	m := newMachine(t)
	for _, name := range hookNames(t) {
		m.remove(plugin.Program(m.bin, name))
		m.assertReports("problem programs: .* lacks " + name + "\nhint: install")
		path := m.Write(plugin.Program(m.bin, name), "")
		if runtime.GOOS != "windows" {
			m.assertReports("problem programs: .* not executable.*: " + name + "\nhint: run chmod")
		}
		require.NoError(t, os.Chmod(path, 0o700))
	}
}

func TestHostVersionsCompareAsNumbers(t *testing.T) {
	m := newMachine(t)
	m.setHostVersion("2.1.99")
	m.assertReports(`warning host: Claude Code 2\.1\.99 is older`)
	m.setHostVersion("2.10.0")
	m.assertHealthy()
}

func TestAHostThatGivesNoVersionIsNotPassed(t *testing.T) {
	m := newMachine(t)
	m.setHostVersion("unknown")
	fake := t.TempDir()
	for _, name := range []string{"claude", "claude.bat"} {
		require.NoError(t, os.WriteFile(filepath.Join(fake, name), []byte("#!/bin/sh\nexit 1\n"), 0o700))
	}
	t.Setenv("PATH", fake+string(os.PathListSeparator)+os.Getenv("PATH"))
	m.assertReports("warning host: .*was not checked")
}

func TestSettingsThatTurnTheHooksOff(t *testing.T) {
	m := newMachine(t)
	m.Write(filepath.Join(m.Home.User, settingsFile), `{"disableAllHooks": true}`)
	m.assertReports("problem plugin: .*user.*sets disableAllHooks")
	m.Write(".claude/settings.local.json", `{"disableAllHooks": false}`)
	m.assertHealthy()

	m.Write(settingsFile, "{}")
	m.assertReports("warning plugin: no settings file enables")
	m.Write(settingsFile, "{")
	m.assertReports(`warning plugin: .*settings\.json`, "warning plugin: no settings file enables")
}

func TestBeltaIsPointedOut(t *testing.T) {
	m := newMachine(t)
	m.Write(".claude/settings.local.json", `{"enabledPlugins": {"belta@example": true}}`)
	m.assertReports("warning plugin: .*belta@example is still enabled")
	m.Write(filepath.Join(m.Home.User, ".belta", "notes", "2026-06-08.md"), "")
	m.assertReports("warning plugin: .*init --from-belta")
}

func TestAMissingHomeIsNoProblem(t *testing.T) {
	m := newMachine(t)
	m.remove(m.Home.Dir)
	m.remove(ruleFile)
	assert.Contains(t, m.examine(), "ok home: "+m.Home.Dir+" will be made when it is first needed")
}

func TestAHomeThatCannotBeWrittenIsAProblem(t *testing.T) {
	m := newMachine(t)
	m.remove(m.Home.Dir)
	m.Write(m.Home.Dir, "a file, which even root cannot write into")
	assert.Regexp(t, "problem home: .*nothing new can be recorded", m.examine())
}

func TestAHomeThatOthersCanReadIsAWarning(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no permission bits")
	}
	m := newMachine(t)
	require.NoError(t, os.Chmod(m.Home.Dir, 0o755))
	m.assertReports("warning home: other users can read")
}

func TestOnlyOldTemporaryFilesAreDeleted(t *testing.T) {
	m := newMachine(t)
	recent := m.Write(m.stored(".recent.ringi-tmp"), "")
	abandoned := []string{m.Write(m.stored(".a.ringi-tmp"), ""), m.Write(".ringi/rules/.b.ringi-tmp", ""), m.Write(".claude/agents/.c.ringi-tmp", "")}
	for _, path := range append(abandoned, m.Path(ruleFile)) {
		require.NoError(t, os.Chtimes(path, time.Time{}, time.Now().Add(-time.Hour)))
	}
	m.assertReports("warning home: deleted the temporary files.*: 3$")
	for _, path := range abandoned {
		assert.NoFileExists(t, path)
	}
	assert.FileExists(t, recent)
	assert.FileExists(t, m.Path(ruleFile))
	m.assertHealthy()
}

func TestALockIsAProblemOnlyWhileItIsHeld(t *testing.T) {
	m := newMachine(t)
	require.NoError(t, safefile.Locked(m.stored("ledger.lock"), func() error {
		m.assertReports(`problem locks: .*ledger\.lock`)
		return nil
	}))
	m.assertHealthy()
}

func TestMistakesInTheConfigAreNamedByLine(t *testing.T) {
	m := newMachine(t)
	for config, want := range map[string]string{
		"name: a\nnotes_retention_days: soon\n": `problem config: .*config\.yaml:2: notes_retention_days cannot be "soon"`,
		"name: a\ncolour: red\n":                `warning config: .*config\.yaml:2: "colour" is not a setting`,
		"name: a\nName: b\n":                    `warning config: .*config\.yaml:1: "Name" is set again on line 2`,
	} {
		m.Write(m.Home.ConfigPath(), config)
		m.assertReports(want)
	}
}

func TestADamagedProjectIDIsPutBack(t *testing.T) {
	m := newMachine(t)
	m.Write(".git/ringi-id", m.Read(".git/ringi-id")[:10])
	m.assertReports("warning project: .*id was missing or changed")
}

func TestAnAgentThatCannotLoadIsAProblem(t *testing.T) {
	m := newMachine(t)
	roster, err := agents.Open(m.Home, m.Project())
	require.NoError(t, err)
	today := workday.Of(m.Home.Now())
	require.NoError(t, roster.Adopt("reporter", "Writes reports", m.Root, today, today))
	m.Write(".claude/agents/reporter.md", "---\nname: reporter\ndescription: Writes reports\ntools: Read\n---\nReport.\n")
	m.assertHealthy()
	m.Write(".claude/agents/reporter.md", "Report.\n")
	m.assertReports(`problem agents: .*reporter\.md`)
}
