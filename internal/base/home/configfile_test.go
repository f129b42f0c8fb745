package home_test

import (
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/home"
	"ringi/internal/base/text"
)

func utf16LE(s string) string { return string(text.EncodeLike([]byte{0xFF, 0xFE}, s)) }

func TestConfigIsTheSameHoweverItIsSaved(t *testing.T) {
	const clean = "notes: false\nname: taro\n"
	for how, saved := range map[string]string{
		"UTF-16":               utf16LE(text.BOM + clean),
		"CR":                   strings.ReplaceAll(clean, "\n", "\r"),
		"comment in Shift_JIS": "# \x90\xdd\x92\xe8\nnotes: false # \x82\xa0\nname: taro",
		"indented":             "  notes: false\n  name: taro",
		"document markers":     "---\nnotes: 'off'\n\n\"name\": taro\n...\n",
	} {
		h := newHome(t, saved)
		config, err := h.Config()
		require.NoError(t, err, how)
		assert.Equal(t, "taro", config.Name, how)
		assert.False(t, config.Notes, how)

		name, _ := home.SettingNamed("name")
		require.NoError(t, h.Set(name, "jiro"), how)
		data, err := os.ReadFile(h.ConfigPath())
		require.NoError(t, err)
		want := strings.NewReplacer("taro", "jiro", utf16LE("taro"), utf16LE("jiro")).Replace(saved)
		assert.Equal(t, want, string(data), how)
	}
}

func TestConfigNamesWhatItCannotRead(t *testing.T) {
	for want, saved := range map[string]string{
		":2: this is not UTF-8 text":                         "notes: off\nname: \x91\xbe\x98\x59\n",
		":1: this is not UTF-8 text":                         utf16LE("notes: false\n"),
		`:2: "notes" is nested under "ringi"`:                "ringi:\n  notes: false\n",
		`:1: cannot read "notes：false"`:                      "notes：false\n",
		`:1: cannot read "notes: 'on' 'ly'"`:                 "notes: 'on' 'ly'\n",
		`:2: cannot read "notes:false"`:                      "\nnotes:false\n",
		`:1: cannot read "notes: [a]"`:                       "notes: [a]\n",
		"put 'single quotes' round a value with a backslash": `notes_home: "C:\notes"`,
		"larger than the limit of 64 KB":                     strings.Repeat("#\n", 40_000),
	} {
		config, err := newHome(t, saved).Config()
		require.ErrorContains(t, err, want)
		assert.False(t, config.Notes, "%s: the person may have turned them off", want)
	}
}

func TestAValueMaySpanLines(t *testing.T) {
	h := newHome(t, "name: >-\n  Taro\n  Yamada\nnotes:\n  # for now\n  off # really\nagent_home: ~\n")
	config, err := h.Config()
	require.NoError(t, err)
	assert.Equal(t, "Taro Yamada", config.Name)
	assert.False(t, config.Notes)
	assert.Equal(t, h.User, config.AgentHome)

	for key, value := range map[string]string{"name": "null", "notes": "on", "language": "ja"} {
		setting, _ := home.SettingNamed(key)
		require.NoError(t, h.Set(setting, value))
	}
	data, err := os.ReadFile(h.ConfigPath())
	require.NoError(t, err)
	assert.Equal(t, "name: \"null\"\n  # for now\nnotes: true # really\nagent_home: ~\nlanguage: ja\n", string(data))
}

// Whatever config.yaml holds, a setting reads back as it was set, and no other changes.
func FuzzConfig(f *testing.F) {
	f.Add("\uFEFFLanguage: 'ja' # x\r\nnotes: off\rname: a\n", `"b" #c`)
	f.Add("a:\n  b: 'c\nnotes_retention_days: 9", "null")
	h, err := home.Locate(home.Env{"HOME=" + f.TempDir(), "LANG=C"}, home.ClientVariables{})
	require.NoError(f, err)
	require.NoError(f, h.Ensure())
	name, _ := home.SettingNamed("name")
	f.Fuzz(func(t *testing.T, content, value string) {
		require.NoError(t, os.WriteFile(h.ConfigPath(), []byte(content), 0o600))
		want, err := h.Config()
		if err != nil {
			require.ErrorContains(t, err, "config.yaml")
			return
		}
		if value == "" || len(content)+4*len(value) > 60_000 || h.Set(name, value) != nil {
			return
		}
		got, err := h.Config()
		require.NoError(t, err)
		want.Name = value
		require.Equal(t, want, got)
	})
}

func TestUnevenIndentationHidesNoSetting(t *testing.T) {
	for _, indent := range []string{" ", "    ", "\t", "\u3000", "\u00a0"} {
		config, err := newHome(t, "name: taro\n"+indent+"notes: false\n"+indent+indent+"notes_retention_days: 90\n").Config()
		require.NoError(t, err, "%q", indent)
		assert.Equal(t, "taro", config.Name)
		assert.False(t, config.Notes)
		assert.Equal(t, 90, config.NotesRetentionDays)
	}
}

// With an error no note is deleted, and with Notes false none is written.
func TestAMisreadSettingTurnsNotesOff(t *testing.T) {
	for _, saved := range []string{
		"name: taro\n  notes:false", "name:\n  notes:false", "name: taro\n  notes：false", "name: taro\n notes_retention_days:90",
		"notes: false\nnotes:false\nnotes: true", "notes: !true", "notes: &off",
		`notes_home: "C:\temp"`, `notes_home: "/work\_notes"`, `notes_home: "/work\x64"`, "notes_home: Documents",
	} {
		config, err := newHome(t, saved).Config()
		require.Error(t, err, saved)
		assert.False(t, config.Notes, saved)
	}
}

// Version 0.1.0 wrote a value in double quotes, and escaped only \ and ".
func TestReadsWhatTheFirstReleaseSet(t *testing.T) {
	for _, name := range []string{`C:\notes\new`, `\\server\Users`, `a "b" #c: d`, " 山田\u3000太郎 ", "a\tb", "a\u00a0b", "😀", "null", "~", "*a"} {
		config, err := newHome(t, `name: "`+strings.NewReplacer(`\`, `\\`, `"`, `\"`).Replace(name)+"\" # mine\n").Config()
		require.NoError(t, err, name)
		assert.Equal(t, name, config.Name)
	}
}
