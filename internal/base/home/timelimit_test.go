package home_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"

	"ringi/internal/base/home"
)

func TestATimeLimitCanOnlyBeLengthened(t *testing.T) {
	for scale, want := range map[string]int{"": 1, "20": 20, "0": 1, "-3": 1, "0.1": 1, "99999999999999999999": 1000} {
		h := home.Home{Env: home.Env{home.TimeScaleVariable + "=" + scale}}
		assert.Equal(t, want, int(h.TimeLimit(time.Second).Seconds()), scale)
	}
}
