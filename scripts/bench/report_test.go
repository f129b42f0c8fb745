package main

import (
	"errors"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReportJudgesEachLimit(t *testing.T) {
	for want, s := range map[string]*series{
		"within 3×":                     {scenario: scenario{target: 3}},
		"MISSED 2.5×":                   {scenario: scenario{target: 2.5}},
		"MISSED 30 MB":                  {scenario: scenario{maxMB: 30}, peakMB: 31},
		`MISSED 1.25× of "few" (1.50×)`: {scenario: scenario{baseline: "few", baselineTime: 1.25}},
		"FAILED: no reply":              {err: errors.New("no reply")},
	} {
		s.best = 3 * time.Millisecond
		var out strings.Builder
		passed := report(&out, []*series{{best: time.Millisecond}, {scenario: scenario{name: "few"}, best: 2 * time.Millisecond}, s})
		assert.Contains(t, out.String(), want)
		assert.Equal(t, strings.HasPrefix(want, "within"), passed, want)
	}
}

func TestChooseBringsTheScenarioComparedWith(t *testing.T) {
	all := []scenario{{name: "few"}, {name: "many", baseline: "few"}, {name: "other"}}
	chosen, err := choose(all, "many")
	require.NoError(t, err)
	assert.Equal(t, all[:2], chosen)

	_, err = choose(all, "none")
	assert.ErrorContains(t, err, "no scenario")
}
