package home_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/home"
)

func TestTheEnvironmentCannotChangeATimeLimit(t *testing.T) {
	t.Setenv("RINGI_TIME_SCALE", "7")
	h := home.Home{Env: home.Env{"RINGI_TIME_SCALE=7"}}
	defer func(old string) { home.TimeScale = old }(home.TimeScale)
	for scale, want := range map[string]time.Duration{"1": time.Second, "100": 100 * time.Second} {
		home.TimeScale = scale
		assert.Equal(t, want, h.TimeLimit(time.Second))
	}
}
