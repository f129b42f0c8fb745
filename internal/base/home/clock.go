package home

import (
	"fmt"
	"os"
	"time"

	"ringi/internal/base/safefile"
)

const (
	// longestGap is how far the clock may move on between two uses and be believed at once: a long weekend.
	longestGap = 4 * 24 * time.Hour
	// confirmAfter is how long the clock must go on from a jump before that is believed.
	confirmAfter = 24 * time.Hour
	clockFormat  = "%d %d\n"
)

// ConfirmedNow is the time by which to delete or expire things. It is Now, unless the clock has jumped ahead since
// ringi last ran. Then it stays at the time before the jump for a day, since the clock may be wrong.
func (h Home) ConfirmedNow() time.Time {
	now, path := h.Now(), h.Path("clock")
	var confirmedUnix, seenUnix int64
	if data, err := os.ReadFile(path); err == nil {
		_, _ = fmt.Sscanf(string(data), clockFormat, &confirmedUnix, &seenUnix) // without a record, nothing is confirmed yet
	}
	confirmed, seen := time.Unix(confirmedUnix, 0), time.Unix(seenUnix, 0)
	if now.Sub(seen) >= confirmAfter {
		confirmed, seen = seen, now
	}
	if now.Before(seen) {
		seen = now
	}
	if now.Sub(confirmed) <= longestGap {
		confirmed, seen = now, now
	}
	if seen.Sub(time.Unix(seenUnix, 0)).Abs() >= time.Hour && h.Dir != "" && safefile.Exists(h.Dir) {
		_ = safefile.WriteDerived(path, fmt.Appendf(nil, clockFormat, confirmed.Unix(), seen.Unix())) // things are only kept longer
	}
	return confirmed.In(now.Location())
}
