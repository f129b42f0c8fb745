// Package workday counts in local days and business days. A business day is Monday to Friday; there are no holidays.
package workday

import (
	"time"

	"github.com/rickb777/date"
)

// Day is a date with no time and no zone. Days compare with ==, Before and After, and print as 2026-06-09.
// The zero value, 1970-01-01, stands for no day.
type Day = date.Date

// Of is the day on which t falls in its own zone.
func Of(t time.Time) Day { return date.NewAt(t) }

// Parse reads YYYY-MM-DD, and only a day that the calendar has.
func Parse(s string) (Day, bool) {
	t, err := time.Parse(time.DateOnly, s)
	if err != nil {
		return Day{}, false
	}
	return Of(t), true
}

// IsBusiness reports whether day is a Monday to Friday.
func IsBusiness(day Day) bool {
	return day.Weekday() != time.Saturday && day.Weekday() != time.Sunday
}

// After is the nth business day after day.
func After(day Day, n int) Day {
	for n > 0 {
		if day = day.Add(1); IsBusiness(day) {
			n--
		}
	}
	return day
}

// WindowStart is the first of the last n business days, counting today if it is one.
func WindowStart(today Day, n int) Day {
	day := today.Add(1)
	for n > 0 {
		if day = day.Add(-1); IsBusiness(day) {
			n--
		}
	}
	return day
}
