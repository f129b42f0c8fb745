package home

import (
	"strconv"
	"time"
)

// TimeScale multiplies time limits, so that no test depends on how busy the machine is. Only test helpers set it, and
// it is a string so that the linker can. It must never come from the environment: a repository's settings could then
// move the guard's deadline past the client's timeout, and the client lets a call through when a hook times out.
var TimeScale = "1"

// TimeLimit returns how long to allow for work whose usual limit is given.
func (Home) TimeLimit(usual time.Duration) time.Duration {
	scale, _ := strconv.Atoi(TimeScale) // what is not a number gives 0, and so the usual limit
	return usual * time.Duration(max(scale, 1))
}
