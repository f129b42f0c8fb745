package home_test

import (
	"os"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/lang"
)

func newHome(t *testing.T, config string, env ...string) home.Home {
	t.Helper()
	h, err := home.Locate(append(home.Env{"HOME=" + t.TempDir(), "LANG=C"}, env...), home.ClientVariables{})
	require.NoError(t, err)
	if config != "" {
		require.NoError(t, h.Ensure())
		require.NoError(t, os.WriteFile(h.ConfigPath(), []byte(config), 0o600))
	}
	return h
}

func TestTheClockIsSetOnlyBesideRingiHome(t *testing.T) {
	const fixed = "RINGI_NOW=2001-06-09T10:00:00+09:00"
	assert.NotEqual(t, 2001, newHome(t, "", fixed).Now().Year())
	assert.Equal(t, 2001, newHome(t, "", fixed, "RINGI_HOME="+t.TempDir()).Now().Year())
}

func TestLocateRefusesWhatItCannotUse(t *testing.T) {
	for want, env := range map[string]home.Env{
		"set HOME":        {},
		"not a full path": {"RINGI_HOME=elsewhere"},
		"not a time":      {"RINGI_HOME=" + t.TempDir(), "RINGI_NOW=yesterday"},
	} {
		_, err := home.Locate(env, home.ClientVariables{})
		assert.ErrorContains(t, err, want)
	}
}

func TestHomeIsPrivateAndIgnoredByGit(t *testing.T) {
	h := newHome(t, "")
	require.NoError(t, h.Ensure())
	assert.FileExists(t, h.Path(".gitignore"))
	if info, err := os.Stat(h.Dir); assert.NoError(t, err) && runtime.GOOS != "windows" {
		assert.EqualValues(t, 0o700, info.Mode().Perm())
	}
}

func TestFirstTime(t *testing.T) {
	h := newHome(t, "")
	assert.True(t, h.FirstTime("x"))
	assert.False(t, h.FirstTime("x"))
	assert.True(t, h.FirstTime("y"))
}

func TestConfigReadsAsPeopleWriteIt(t *testing.T) {
	h := newHome(t, "\uFEFF# mine\r\n\r\nLanguage: 'JA' # 日本語\r\nnotes: Off\r\nnotes_retention_days: 3\r\n"+
		"agent_home: ~/my agent\r\nname: \"C:\\\\new \\\"x\\\"\"\r\nunknown: 1")
	config, err := h.Config()
	require.NoError(t, err)
	assert.Equal(t, home.Config{
		AgentHome: filepath.Join(h.User, "my agent"), NotesHome: h.Dir, NotesRetentionDays: 7,
		ProposalExpiryDays: 30, Language: lang.Japanese, Name: `C:\new "x"`,
	}, config)
}

func TestConfigNamesEachBadLineAndReadsTheRest(t *testing.T) {
	config, err := newHome(t, "notes: flase\nlanguage: ja\nname：taro\n").Config()
	require.ErrorContains(t, err, "config.yaml:1: notes cannot be \"flase\"\nhint: write true or false")
	require.ErrorContains(t, err, "config.yaml:3: cannot read")
	assert.Equal(t, lang.Japanese, config.Language)
	assert.False(t, config.Notes)
}

func TestSetKeepsEveryOtherByte(t *testing.T) {
	h := newHome(t, "\uFEFFLanguage: en  # mine\r\n# a comment\r\nother: 1")
	set := func(key, value string) error {
		setting, _ := home.SettingNamed(key)
		return h.Set(setting, value)
	}
	require.NoError(t, set("language", "ja"))
	require.NoError(t, set("name", `A "B": #c`))
	require.Error(t, set("name", "a\nnotes: false"))

	data, err := os.ReadFile(h.ConfigPath())
	require.NoError(t, err)
	assert.Equal(t, "\uFEFFLanguage: ja  # mine\r\n# a comment\r\nother: 1\r\nname: 'A \"B\": #c'\r\n", string(data))
	config, err := h.Config()
	require.NoError(t, err)
	assert.Equal(t, `A "B": #c`, config.Name)
}
