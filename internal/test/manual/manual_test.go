package manual_test

import (
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/test/manual"
)

func TestSnippetsOfAPage(t *testing.T) {
	page := strings.ReplaceAll(`Run ´ringi
list´.
´´´sh
# a remark
ringi check \
  --all
´´´
´´´console
$ ringi list
no-console
´´´
´´´
ringi hidden
´´´

| Table |
|---|
| ´a\|b´ |`, "´", "`")
	assert.Equal(t, []manual.Snippet{
		{1, manual.Prose, "ringi list"}, {5, manual.Shell, "ringi check \\\n  --all"},
		{9, manual.Shell, "ringi list"}, {10, manual.OtherBlock, "no-console"}, {12, manual.Unlabelled, ""},
		{18, manual.Prose, "a|b"},
	}, manual.Snippets(page))
}

func TestWhatATestscriptCountsAsRunning(t *testing.T) {
	for script, runs := range map[string]map[string]bool{
		`exec ringi me teach 'Don''t guess' # why`: {`ringi me teach "Don't guess"  # a remark`: true, `ringi me teach Dont guess`: false},
		`person y ringi approve a`:                 {"ringi approve \\\n a": true, "ringi approve b": false, "ringi approve a >log": false},
		`exec sh -c 'ringi list|wc -l'`:            {"ringi list | wc -l": true, "ringi list; wc -l": false, "ringi list": false},
		`status 1 ringi check`:                     {"ringi check": true, "LANG=ja ringi check": false},
		`status 2 ringi check`:                     {"ringi check": false},
		`! exec ringi check`:                       {"ringi check": false},
		`[windows] exec ringi check`:               {"ringi check": false},
		"stop\nexec ringi check":                   {"ringi check": false},
		"-- file --\nexec ringi check":             {"ringi check": false},
	} {
		run := manual.RunByTestscript([]byte(script))
		for line, want := range runs {
			shown, err := manual.Parse(line)
			require.NoError(t, err)
			assert.Equal(t, want, len(run) == 1 && run[0].Equal(shown), "%s\n%s", script, line)
		}
	}
}

func TestWhatAGoTestCountsAsRunning(t *testing.T) {
	run, err := manual.RunByGo([]byte(`package x
func f() { h.In(dir).Shell("make install"); t.Log("make clean"); h.Shell("make " + target) /* h.Shell("make dist") */ }`))
	require.NoError(t, err)
	assert.Equal(t, []manual.Command{{Calls: [][]string{{"make", "install"}}}}, run)
}

func TestAMentionMustNameARealCommandAndFlag(t *testing.T) {
	root, get, set := &cobra.Command{Use: "ringi"}, &cobra.Command{Use: "get"}, &cobra.Command{Use: "set"}
	get.Flags().Bool("json", false, "")
	root.AddCommand(get, set)

	uses, err := manual.Mentioned(root, `ringi get "--not a flag" [--json] | jq --tab`)
	require.NoError(t, err)
	assert.Equal(t, []manual.Use{"ringi get", "ringi", "ringi get --json"}, uses)
	_, err = manual.Mentioned(root, "ringi get|set KEY --json")
	require.EqualError(t, err, "ringi set has no flag --json")
	_, err = manual.Mentioned(root, "ringi get|put")
	require.EqualError(t, err, `ringi has no command "put"`)
}
