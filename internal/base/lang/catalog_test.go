package lang_test

import (
	"bytes"
	"encoding/json"
	"flag"
	"maps"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/lang"
)

var update = flag.Bool("update", false, "sort each catalogue, drop its unused texts, and add the missing ones empty")

func TestEachCatalogIsCompleteAndItsVerbsAgree(t *testing.T) {
	used := map[string]string{}
	for _, u := range usesInSource(t) {
		if hasWords(u.text) {
			used[u.text] = u.at
		}
	}
	require.NotEmpty(t, used)
	for _, l := range lang.All()[1:] {
		file := "catalogs/" + l.Code() + ".json"
		stored, err := os.ReadFile(file)
		require.NoError(t, err)
		var catalog map[string]string
		require.NoError(t, json.Unmarshal(stored, &catalog), file)

		maps.DeleteFunc(catalog, func(english, _ string) bool { return !isUsed(t, english) })
		for english, at := range used {
			if catalog[english] == "" {
				catalog[english] = ""
				t.Errorf("%s: %s has no translation of %q", at, file, english)
			}
		}
		for english, translated := range catalog {
			if translated != "" {
				assert.Equal(t, verbsOf(english), verbsOf(translated), "%s: the verbs of %q", file, english)
			}
		}
		if tidy := encode(t, catalog); *update {
			require.NoError(t, os.WriteFile(file, tidy, 0o644))
		} else if !bytes.Equal(tidy, stored) {
			t.Errorf("%s is unsorted, or has unused or missing texts: run `make catalogs`", file)
		}
	}
}

// go vet does not follow a format through a translation, so this test stands in for it.
func TestEachFormatTakesTheArgumentsGiven(t *testing.T) {
	for _, u := range usesInSource(t) {
		if u.args >= 0 {
			assert.Len(t, verbsOf(u.text), u.args, "%s: %q", u.at, u.text)
		}
		assert.NotContains(t, u.text, "\nhint:", "%s: use WithHint", u.at)
		assert.Equal(t, strings.HasPrefix(u.text, "{"), contextPattern.MatchString(u.text), "%s: a leading brace starts a context", u.at)
	}
}

func isUsed(t *testing.T, english string) bool {
	for _, u := range usesInSource(t) {
		if u.text == english {
			return true
		}
	}
	return false
}

func encode(t *testing.T, catalog map[string]string) []byte {
	var out bytes.Buffer
	encoder := json.NewEncoder(&out)
	encoder.SetEscapeHTML(false)
	encoder.SetIndent("", "  ")
	require.NoError(t, encoder.Encode(catalog))
	return out.Bytes()
}

var (
	verbPattern    = regexp.MustCompile(`%[-+# 0]*\d*(?:\.\d+)?(?:\[(\d+)\])?([a-zA-Z%])`)
	contextPattern = regexp.MustCompile(`^\{[a-zA-Z ]+\}`)
	letterPattern  = regexp.MustCompile(`\pL`)
)

// hasWords is false for a format such as "%s: %s", which a catalogue may translate but need not.
func hasWords(text string) bool {
	return letterPattern.MatchString(verbPattern.ReplaceAllString(text, ""))
}

// verbsOf maps each argument's position to the verb that prints it.
func verbsOf(format string) map[int]string {
	verbs, next := map[int]string{}, 1
	for _, m := range verbPattern.FindAllStringSubmatch(format, -1) {
		if m[2] == "%" {
			continue
		}
		if m[1] != "" {
			next, _ = strconv.Atoi(m[1])
		}
		verbs[next] = m[2]
		next++
	}
	return verbs
}
