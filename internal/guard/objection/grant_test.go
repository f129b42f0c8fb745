package objection_test

import (
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"ringi/internal/base/project"
	"ringi/internal/guard/objection"
	"ringi/internal/test/testenv"
)

var shop = project.Project{Key: "shop"}

func refused(call string) objection.Entry {
	return objection.Entry{
		Project: shop.Key, Session: "s1", Call: call, Outcome: objection.Denied, Cause: objection.Constraint,
		Fingerprint: objection.FingerprintOf(shop.Key, call),
	}
}

func TestAFingerprintIsOfOneCallInOneProject(t *testing.T) {
	fingerprint := objection.FingerprintOf("shop", "Bash", "git push")
	assert.Equal(t, fingerprint, objection.FingerprintOf("shop", "Bash", "git push"))
	assert.NotEqual(t, fingerprint, objection.FingerprintOf("blog", "Bash", "git push"))
	assert.NotEqual(t, fingerprint, objection.FingerprintOf("shop", "Bashgit", " push"))
}

func TestAGrantIsSpentOnceEvenByCallsAtTheSameTime(t *testing.T) {
	h, e := testenv.New(t).Home, refused("git push -f")
	assert.False(t, objection.Spend(h, e.Fingerprint), "before the grant")
	require.NoError(t, objection.Grant(h, e))
	assert.False(t, objection.Spend(h, refused("git push -f origin").Fingerprint))

	var spent atomic.Int32
	var calls sync.WaitGroup
	for range 8 {
		calls.Go(func() {
			if objection.Spend(h, e.Fingerprint) {
				spent.Add(1)
			}
		})
	}
	calls.Wait()
	assert.Equal(t, int32(1), spent.Load())
}

func TestAGrantLastsAnHour(t *testing.T) {
	h, e := testenv.New(t).Home, refused("git push -f")
	for after, counts := range map[time.Duration]bool{0: true, 59 * time.Minute: true, time.Hour: false, -time.Hour: false} {
		require.NoError(t, objection.Grant(h, e))
		later := h
		later.Now = h.Now().Add(after).Local
		assert.Equal(t, counts, objection.Spend(later, e.Fingerprint), after)
	}
}

func TestTheLastRefusedCallIsOfThatProjectAndSession(t *testing.T) {
	h := testenv.New(t).Home
	_, err := objection.LastRefused(h, shop, "")
	require.ErrorContains(t, err, "refused no call")

	otherSession, otherProject, warned, reported := refused("other session"), refused("other project"), refused("warned"), refused("reported")
	otherSession.Session, otherProject.Project = "s2", "blog"
	warned.Outcome, reported.Outcome = objection.Warned, objection.Reported
	for _, e := range []objection.Entry{refused("older"), refused("newer"), otherSession, otherProject, warned, reported} {
		require.NoError(t, objection.Record(h, e))
	}
	last, err := objection.LastRefused(h, shop, "s1")
	require.NoError(t, err)
	assert.Equal(t, "newer", last.Call)
	last, err = objection.LastRefused(h, shop, "")
	require.NoError(t, err)
	assert.Equal(t, "other session", last.Call)
}

func TestSomeCallsCannotBeAllowed(t *testing.T) {
	for name, c := range map[string]struct {
		change func(*objection.Entry)
		want   string
	}{
		"self-protection":       {func(e *objection.Entry) { e.Cause = objection.SelfProtection }, "cannot be allowed"},
		"unapproved agent":      {func(e *objection.Entry) { e.Cause = objection.Unapproved }, "cannot be allowed"},
		"already let through":   {func(e *objection.Entry) { e.Outcome = objection.Allowed }, "already"},
		"no fingerprint":        {func(e *objection.Entry) { e.Fingerprint = "" }, "could not read"},
		"a path as fingerprint": {func(e *objection.Entry) { e.Fingerprint = "../log.jsonl" }, "could not read"},
	} {
		t.Run(name, func(t *testing.T) {
			h, e := testenv.New(t).Home, refused("last")
			c.change(&e)
			require.NoError(t, objection.Record(h, refused("earlier")))
			require.NoError(t, objection.Record(h, e))

			_, err := objection.LastRefused(h, shop, "")
			require.ErrorContains(t, err, c.want, "the earlier call must not be offered in its place")
			require.ErrorContains(t, objection.Grant(h, e), c.want)
			assert.NoDirExists(t, h.Path("objections", "grants"))
		})
	}
}
