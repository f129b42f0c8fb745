// Package committed stores the items of a revision, for a session whose environment puts them in force.
// They get a key of their own, and never enter the project's ledger.
package committed

import (
	"context"
	"errors"
	"fmt"
	"os"
	"strings"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/check"
	"ringi/internal/guard/compile"
	"ringi/internal/host/revision"
	"ringi/internal/item"
	"ringi/internal/team/sshkey"
)

// lifetime is how long stored items are kept. A session that still needs them stores them again.
const lifetime = 30 * 24 * time.Hour

// Store reads a revision's items, and stores those that add to the project's ledger. teamKey may be "".
func Store(ctx context.Context, h home.Home, p project.Project, name, teamKey string) (revision.Pin, error) {
	if founder, err := sshkey.Read(h, teamKey); err == nil && teamKey != "" {
		teamKey = string(founder.Key)
	}
	h.Env = h.Env.With("GIT_NO_REPLACE_OBJECTS", "1")
	found, err := check.Team{Home: h, Project: p, Pin: teamKey}.Items(ctx, name)
	if err != nil {
		return revision.Pin{}, lang.Errorf("RINGI_RULES_FROM=%s: %w", text.VisibleLine(name), err)
	}
	ledger, err := approval.Open(h, p.Key).Load()
	if err != nil {
		return revision.Pin{}, err
	}
	short := found.Commit[:7]
	items, clashes := additions(ledger, found.Items, short, h.Now())
	explain := func(err error) string {
		if err == nil {
			return ""
		}
		return h.Language().Explain(lang.Errorf("RINGI_RULES_FROM=%s: %w", short, err))
	}
	pin := revision.Pin{
		Commit: found.Commit, Items: len(found.Items),
		Problem: explain(errors.Join(found.BrokenRules, clashes)), Skipped: explain(found.BrokenOthers),
	}
	deleteOld(h)
	if len(items) > 0 {
		pin.Key, err = save(h, items, approval.Actor{Type: approval.Person, Name: revision.Variable + "=" + short, Channel: approval.Environment})
	}
	return pin, err
}

// additions leaves out each item that a person has decided on here. If another text of an item is in force, both hold,
// and the revision's is renamed.
func additions(ledger *approval.Ledger, committed []item.Item, commit string, now time.Time) (items []item.Item, err error) {
	taken := map[item.ID]bool{}
	for _, it := range committed {
		r := ledger.Record(it.ID)
		v := r.Version(it.Digest)
		retired := r != nil && r.InForce() == nil && r.Previous() != nil
		if retired || v != nil && v.State.Decided() || ledger.CheckNotRejected(it, nil, now) != nil {
			continue
		}
		if r.InForce() != nil || taken[it.ID] {
			const roomForSuffix = 44
			id := item.Slug(fmt.Sprintf("%.*s %s %s", roomForSuffix, it.ID, it.Kind, commit))
			var parseErr error
			if it, parseErr = item.Parse(it.Kind, id, it.File, []byte(it.Text)); parseErr != nil {
				err = errors.Join(err, parseErr)
				continue
			}
		}
		items, taken[it.ID] = append(items, it), true
	}
	return items, err
}

func save(h home.Home, items []item.Item, by approval.Actor) (project.Key, error) {
	var description strings.Builder
	for _, it := range items {
		fmt.Fprintln(&description, by.Name, it.Kind, it.ID, it.Digest)
	}
	key := project.RevisionKey(description.String())
	store := approval.Open(h, key)
	if _, err := store.InForce(); err != nil { // it is derived, so a damaged one is built again
		if err := os.RemoveAll(key.Dir(h)); err != nil {
			return "", err
		}
	}
	err := store.Update(func(tx *approval.Tx) (err error) {
		for _, it := range items {
			if tx.Record(it.ID) == nil {
				err = errors.Join(err, tx.AddText(it, approval.Entry{Act: approval.Approve, Actor: by}))
			}
		}
		return err
	})
	if err != nil {
		return "", err
	}
	return key, compile.Snapshot(h, key)
}

func deleteOld(h home.Home) {
	entries, _ := os.ReadDir(h.Path("revisions")) // a new home has no such folder
	for _, entry := range entries {
		key := project.Key(entry.Name())
		if info, err := entry.Info(); err == nil && key.IsRevision() && time.Since(info.ModTime()) > lifetime {
			_ = os.RemoveAll(key.Dir(h)) // the next start tries again
		}
	}
}
