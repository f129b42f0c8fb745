package workday_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/workday"
)

func day(t *testing.T, s string) workday.Day {
	t.Helper()
	d, ok := workday.Parse(s)
	require.True(t, ok, s)
	return d
}

func TestFourteenBusinessDaysLater(t *testing.T) {
	for from, want := range map[string]string{
		"2026-06-03": "2026-06-23", // Wednesday
		"2026-06-05": "2026-06-25", // Friday
		"2026-06-06": "2026-06-25", // Saturday
		"2026-06-07": "2026-06-25", // Sunday
		"2026-06-08": "2026-06-26", // Monday
		"2026-06-09": "2026-06-29", // over three weekends
		"2026-12-18": "2027-01-07", // over a year's end, whose holidays count
		"2028-02-15": "2028-03-06", // over a leap day
	} {
		assert.Equal(t, want, workday.After(day(t, from), 14).String(), from)
	}
}

func TestLastFiveBusinessDays(t *testing.T) {
	for today, want := range map[string]string{
		"2026-06-12": "2026-06-08", // Friday
		"2026-06-13": "2026-06-08", // Saturday
		"2026-06-14": "2026-06-08", // Sunday
		"2026-06-15": "2026-06-09", // Monday
		"2027-01-04": "2026-12-29",
	} {
		assert.Equal(t, want, workday.WindowStart(day(t, today), 5).String(), today)
	}
}

func TestADayIsLocal(t *testing.T) {
	early := time.Date(2026, 6, 9, 0, 30, 0, 0, time.FixedZone("JST", 9*60*60))
	assert.Equal(t, day(t, "2026-06-09"), workday.Of(early))
	assert.Equal(t, day(t, "2026-06-08"), workday.Of(early.UTC()))
}

func TestParseRefusesWhatIsNoDay(t *testing.T) {
	for _, s := range []string{"", "-", "YYYY-MM-DD", "2026-02-30", "2026-06-09x"} {
		_, ok := workday.Parse(s)
		assert.False(t, ok, s)
	}
}
