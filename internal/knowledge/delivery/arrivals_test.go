package delivery

import (
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestArrivalsCountEveryContextAndOutlastCompaction(t *testing.T) {
	w := newFixture(t)
	w.approve(w.rule("api", "src/**"), w.rule("db", "db/**"), w.rule("web", "web/**"))
	first, second := w.conversation("first"), w.conversation("second")
	first.read("src/a.go")
	first.start("compact")
	second.ask("hello")
	second.with(fields{"agent_id": "a1"}).read("db/1.sql")
	w.conversation("opened and closed").start("startup")

	arrivals, err := ArrivalsIn(w.Home, w.Project())
	require.NoError(t, err)
	before, after := time.Unix(0, 0), time.Date(3000, 1, 1, 0, 0, 0, 0, time.UTC)
	assert.Equal(t, Arrival{1, 2}, arrivals.Of(Name{ID: "api"}, before))
	assert.Equal(t, Arrival{1, 2}, arrivals.Of(Name{ID: "db"}, before))
	assert.True(t, arrivals.Of(Name{ID: "web"}, before).Never())
	assert.False(t, arrivals.Of(Name{ID: "web"}, after).Never(), "it has had no chance yet")
}
