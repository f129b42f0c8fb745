package evidence_test

import (
	"testing"

	"github.com/stretchr/testify/assert"

	"ringi/internal/knowledge/evidence"
)

func TestAQuotationSurvivesLayoutButNoChangeOfWords(t *testing.T) {
	for markdown, want := range map[string]bool{
		"Never push to main.":                               true,
		"# Git\n3. Never push\n   to  main.\n4. Rebase.\n":  true,
		"<rules>\n* Never push to main.\n</rules>\n":        true,
		"<!-- a note --> Never push to main.\n":             true,
		"- Never push to main. Except on Fridays.\n":        false,
		"- Never push to main.\n  Except on Fridays.\n":     false,
		"We used to say:\nNever push to main.\n":            false,
		"<!--\n\n- Never push to main.\n\n-->\n- Rebase.\n": false,
		"": false,
	} {
		assert.Equal(t, want, holds(markdown, "Never push to main."), markdown)
	}
	assert.False(t, holds("", ""))
}

func TestAListItemIsQuotedWithWhatIntroducesIt(t *testing.T) {
	for markdown, want := range map[string]bool{
		"## Never ##\n- push\n- edit gen/\n":              true,
		"# Never\n```sh\n# a comment\n```\n* edit gen/\n": true,
		"## Never\n- push\n## Always\n- edit gen/\n":      false,
		"## Always\n- edit gen/\n## Never\n- push\n":      false,
		"## Never\n- push\n## Never\n- edit gen/\n":       true,
	} {
		assert.Equal(t, want, holds(markdown, "### Never\n\n- edit gen/"), markdown)
	}
}

func holds(markdown, quotation string) bool {
	return evidence.WordingOf(markdown).Holds(evidence.WordingOf(quotation))
}
