package home_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/home"
)

func TestAJumpOfTheClockIsBelievedOnlyADayLater(t *testing.T) {
	start := time.Date(2026, 6, 9, 10, 0, 0, 0, time.UTC)
	for name, uses := range map[string][]struct{ day, want int }{
		"daily use":            {{2, 2}, {5, 5}},
		"one wrong start":      {{400, 1}, {400, 1}, {2, 2}},
		"two wrong starts":     {{400, 1}, {2, 2}, {401, 2}},
		"a holiday":            {{40, 1}, {41, 41}},
		"rare use":             {{40, 1}, {80, 40}},
		"a clock set far back": {{-400, -400}, {2, -400}, {3, 3}},
	} {
		dir := t.TempDir()
		on := func(day int) time.Time {
			return home.Home{Dir: dir, Now: func() time.Time { return start.AddDate(0, 0, day) }}.ConfirmedNow()
		}
		assert.True(t, on(0).Before(start), "a first reading is not confirmed")
		on(1)
		for _, use := range uses {
			assert.Equal(t, start.AddDate(0, 0, use.want), on(use.day), "%s, day %d", name, use.day)
		}
	}
}
