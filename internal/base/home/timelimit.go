package home

import (
	"strconv"
	"time"
)

// TimeScaleVariable names a whole number, up to 1000, by which time limits are multiplied.
// Tests set it, so that their results do not depend on how busy the machine is.
const TimeScaleVariable = "RINGI_TIME_SCALE"

// TimeLimit returns how long to allow for work whose usual limit is given. It is never less than usual.
func (h Home) TimeLimit(usual time.Duration) time.Duration {
	const maxScale = 1000
	given := h.Env.Get(TimeScaleVariable)
	if given == "" {
		return usual
	}
	scale, _ := strconv.Atoi(given) // what is not a number gives 0, and so the usual limit
	return usual * time.Duration(min(max(scale, 1), maxScale))
}
