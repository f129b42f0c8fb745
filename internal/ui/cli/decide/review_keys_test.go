package decide

import (
	"bufio"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/ui/cli/app"
)

// typing is a keyboard on which each string arrives by itself.
func typing(t *testing.T, bursts ...string) keyboard {
	var readers []io.Reader
	for _, readBurst := range bursts {
		readers = append(readers, strings.NewReader(readBurst))
	}
	screen, err := os.Create(filepath.Join(t.TempDir(), "screen"))
	require.NoError(t, err)
	t.Cleanup(func() { screen.Close() })
	return keyboard{&app.Terminal{Input: screen, Output: screen, Answers: bufio.NewReader(io.MultiReader(readers...))}}
}

func TestKeysReadTheSameHoweverTheyArrive(t *testing.T) {
	for name, bursts := range map[string][]string{
		"single keys":         {"s", "r", "Too wide\n", "a"},
		"lines, typed ahead":  {"s\nr\nToo wide\na\n"},
		"Enter comes later":   {"s", "\r", "r", "\n", "Too wide\n", "a", "\r"},
		"CR":                  {"s\rr\rToo wide\ra\r"},
		"CRLF":                {"s\r\n", "r\r\n", "Too wide\r\n", "a\r\n"},
		"words and capitals":  {"Skip\n", "REJECT\n", "Too wide\n", "A"},
		"arrows and a paste":  {"\x1b[A", "\x1bOA", "a rare case\n", "s", "r", "Too wide\n", "aa", "x", "a", "\r", "a"},
		"full-width and gaps": {"ｓ", "\n\n", " r \n", " Too wide \n", "ａ"},
	} {
		t.Run(name, func(t *testing.T) {
			k := typing(t, bursts...)
			assert.Equal(t, skipKey, k.choose(""))
			assert.Equal(t, rejectKey, k.choose(""))
			reason, given := k.line("")
			assert.True(t, given)
			assert.Equal(t, "Too wide", reason)
			assert.Equal(t, approveKey, k.choose(""))
			assert.Equal(t, quitKey, k.choose(""), "at the end of input")
		})
	}
}

func TestInterruptQuitsAndEndOfInputGivesNoReason(t *testing.T) {
	k := typing(t, "\x03", "half a reas")
	assert.Equal(t, quitKey, k.choose(""))
	_, given := k.line("")
	assert.False(t, given)
}

func TestOnlyRingiColoursAView(t *testing.T) {
	view := review.View{Before: "- old\n", Item: item.Item{Text: "- new\x1b[8m\n"}}
	painted := colours(true).view(lang.English, view, view.In(lang.English))
	assert.Contains(t, painted, "│ \x1b[31m-- old\x1b[0m\n│ \x1b[32m+- new<U+001B>[8m\x1b[0m")
	assert.Contains(t, painted, "\x1b[33mTake care: it has hidden characters")

	view.Before = ""
	assert.Contains(t, colours(true).view(lang.English, view, view.In(lang.English)), "\n│ - new", "a list is no deletion")
}

func TestWordsTypedKeyByKeyDecideNothing(t *testing.T) {
	for _, typed := range []string{"/avatar\r", "avatar\r", "release\r\r", "say\r", "today\r", "Bayes\r", "aaaaaa", "a\ra\ra\r", "ay\ray\r"} {
		k := typing(t, strings.Split(typed, "")...)
		for chosen := k.choose(""); chosen != quitKey; chosen = k.choose("") {
			if chosen == rejectKey {
				k.line("")
			}
			if chosen == approveKey || chosen == rejectKey {
				assert.False(t, k.confirm(lang.Msg("Sure?")), "%q", typed)
			}
		}
	}
	k := typing(t, strings.Split("ayes\r", "")...)
	assert.Equal(t, approveKey, k.choose(""))
	assert.True(t, k.confirm(lang.Msg("Sure?")))
}
