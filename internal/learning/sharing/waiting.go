package sharing

import (
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"ringi/internal/base/safefile"
	"ringi/internal/base/workday"
	"ringi/internal/host"
	"ringi/internal/host/hookio"
	"ringi/internal/review"
	"ringi/internal/review/teamsync"
	"ringi/internal/team"
)

// ProposeWaiting proposes the patterns that wait for this person, if they are an owner or admin. It looks once after
// each change to the statements, and once a day, since the files that findings cite change too.
func ProposeWaiting(w *review.Workspace) error {
	if w.Personal || !w.Project.Exists() {
		return nil
	}
	store := team.Open(w.Home, w.Project.Key)
	trusted, _ := store.Trusted() // upkeep reports the error
	at := slices.IndexFunc(trusted, team.Trust.Own)
	if at < 0 {
		return nil
	}
	if _, err := teamsync.Sync(w, w.Project.Key); err != nil {
		return nil // likewise
	}
	trust, stampFile := trusted[at], filepath.Join(w.Project.Key.Dir(w.Home), "patterns.stamp")
	stamp := fmt.Sprintln(store.Mark(trust.ID, teamsync.CheckoutOf(w, trust)).Hash, trust.Key, workday.Of(w.Home.Now()))
	if last, _ := safefile.ReadIfExists(stampFile); string(last) == stamp {
		return nil
	}
	own, err := teamsync.OwnTeam(w)
	if err != nil || own == nil {
		return err
	}
	if own.Signer().Role.Decides() {
		_, err = analyze(w, own, minPeople)
	}
	return errors.Join(err, safefile.WriteDerived(stampFile, []byte(stamp)))
}

// WithWaiting runs [ProposeWaiting] before a hook that tells the person what waits.
func WithWaiting(announce hookio.Handler) hookio.Handler {
	return func(call hookio.Invocation) (host.Reply, error) {
		var proposeErr error
		if p, err := call.Project(); err == nil { // announce reports the error
			proposeErr = ProposeWaiting(&review.Workspace{Home: call.Home, Project: p})
		}
		reply, err := announce(call)
		return reply, errors.Join(err, proposeErr)
	}
}
