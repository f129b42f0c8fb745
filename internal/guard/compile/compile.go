// Package compile turns what a ledger has approved into the snapshot that the guard reads.
package compile

import (
	"cmp"
	"errors"
	"io"
	"path"
	"time"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/guard/snapshot"
	"ringi/internal/item"
)

// Snapshot compiles a ledger and stores the result, so that the next tool call need not.
func Snapshot(h home.Home, key project.Key) error {
	data, err := encode(h, key)
	if err != nil || data == nil {
		return err
	}
	return safefile.WriteDerived(snapshot.Path(h, key), data)
}

// Serve compiles a ledger, stores the snapshot, and writes it to out for the guard that is waiting.
// With an error it stores nothing but still writes the rules that it could compile,
// so that one damaged text leaves the other rules in force.
func Serve(h home.Home, key project.Key, out io.Writer) error {
	data, err := encode(h, key)
	if err == nil && data != nil {
		_ = safefile.WriteDerived(snapshot.Path(h, key), data) // in a read-only home, the guard compiles on every call
	}
	_, writeErr := out.Write(data)
	return errors.Join(err, writeErr)
}

// Open compiles a ledger in memory, for a command that judges as the guard would.
func Open(h home.Home, key project.Key) (*snapshot.Snapshot, error) {
	data, err := encode(h, key)
	if err != nil || data == nil {
		return &snapshot.Snapshot{}, err
	}
	return snapshot.Decode(data)
}

// Rule is the enforceable part of a rule, approved or not, for [snapshot.Of].
func Rule(it item.Item) snapshot.Rule {
	return snapshot.Rule{ID: string(it.ID), Title: it.Title, File: it.File, Scope: it.Scope, Constraints: it.Constraints, Exception: it.Exception}
}

// encode returns the snapshot of a ledger, or nil if there is no ledger.
func encode(h home.Home, key project.Key) ([]byte, error) {
	stamp, err := snapshot.StampOf(h, key)
	if err != nil || stamp == (snapshot.Stamp{}) {
		return nil, err
	}
	store := approval.Open(h, key)
	ledger, err := store.Load()
	if err != nil {
		return nil, err
	}
	var contents snapshot.Contents
	for _, record := range ledger.Records() {
		switch {
		case record.Kind.LoadedByHost():
			g, readErr := generated(store, record)
			contents.Generated, err = append(contents.Generated, g), errors.Join(err, readErr)
		case record.Kind.Traits().Enforced && record.InForce() != nil:
			verified, verifyErr := store.Verify(ledger, record.ID)
			if err = errors.Join(err, verifyErr); verifyErr == nil {
				contents.Rules = append(contents.Rules, approvedRule(key, verified))
			}
		}
	}
	data, encodeErr := snapshot.Encode(contents, stamp)
	return data, errors.Join(err, encodeErr)
}

func approvedRule(key project.Key, v approval.Verified) snapshot.Rule {
	r := Rule(v.Item())
	r.Ledger = key
	r.ApprovedBy = v.Approval().Actor.Name + ", " + v.Approval().Time.Local().Format(time.DateOnly)
	if key != project.Personal {
		r.File = path.Join(project.MarkerDir, v.Item().Kind.Traits().Folder, r.ID+".md")
	}
	return r
}

func generated(store approval.Store, record *approval.Record) (snapshot.Generated, error) {
	g := snapshot.Generated{Kind: snapshot.Skill, ID: string(record.ID), Dormant: record.InForce() == nil}
	for _, v := range record.Versions {
		if v.EverApproved {
			g.Digests = append(g.Digests, string(v.Digest))
		} else {
			g.Unapproved = append(g.Unapproved, string(v.Digest))
		}
	}
	if record.Kind == item.Skill {
		return g, nil
	}
	g.Kind = snapshot.Agent
	last := cmp.Or(record.InForce(), record.Previous())
	if last == nil {
		return g, nil
	}
	agent, err := store.Item(record, last)
	if g.Tools = agent.Tools; err != nil && !g.Dormant {
		return g, lang.Errorf("%s: %w", record.ID, err)
	}
	return g, nil
}
