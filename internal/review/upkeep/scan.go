package upkeep

import (
	"errors"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
	"ringi/internal/review/proposing"
)

// A itemFile is a file that stands for an item.
type itemFile struct {
	path   string
	kind   item.Kind
	digest item.Digest
	place  string
}

// scan makes a proposal of each file that is new or changed, by whatever
// hand, and withdraws those whose file has gone. It never changes what is in force.
func scan(w *review.Workspace, key project.Key) ([]review.IgnoredFile, error) {
	ledger, err := w.Ledger(key)
	if err != nil {
		return nil, err
	}
	seen, strays := listFiles(w, key, ledger)
	var fresh []proposing.Proposal
	for _, id := range slices.Sorted(maps.Keys(seen)) {
		p, isNew, err := examine(w, key, ledger, id, seen[id])
		if err != nil {
			v := ledger.Record(id).Version(seen[id].digest)
			strays = append(strays, review.IgnoredFile{Path: review.DisplayPath(w.Project, seen[id].path), Why: err, Decided: v != nil})
			w.FileProblems[id] = err
		} else if isNew {
			fresh = append(fresh, p)
		}
	}
	if len(fresh) == 0 && len(withdrawals(ledger, seen)) == 0 {
		return strays, nil
	}
	if key, err = w.KeyToWrite(key == project.Personal); err != nil {
		return strays, err
	}
	return strays, w.Update(key, func(tx *approval.Tx) (err error) {
		for _, e := range withdrawals(tx.Ledger, seen) {
			err = errors.Join(err, tx.Add(e))
		}
		for _, p := range fresh {
			if needsProposal(tx.Record(p.Item.ID), p.Item.Digest) {
				err = errors.Join(err, tx.AddText(p.Item, p.Entry()))
			}
		}
		return err
	})
}

// listFiles finds the files under .ringi/, and those of the skills and agents in force.
func listFiles(w *review.Workspace, key project.Key, ledger *approval.Ledger) (seen map[item.ID]itemFile, strays []review.IgnoredFile) {
	seen = map[item.ID]itemFile{}
	for _, r := range ledger.Records() {
		if r.Kind.LoadedByHost() && r.InForce() != nil {
			path := itemfile.In(w).Path(review.Record{Record: r, Key: key})
			if digest, exists := itemfile.Digest(path); exists {
				seen[r.ID] = itemFile{path, r.Kind, digest, r.Place()}
			}
		}
	}
	if key == project.Personal {
		return seen, nil
	}
	folders := approval.Folders()
	for _, kind := range slices.Sorted(maps.Keys(folders)) {
		dir := filepath.Join(w.Project.Root, folders[kind])
		entries, _ := os.ReadDir(dir) // most projects lack some of these
		for _, entry := range entries {
			if isIgnorable(entry.Name()) {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			id, err := identify(w, path, entry, seen)
			if err != nil {
				strays = append(strays, review.IgnoredFile{Path: review.DisplayPath(w.Project, path), Why: err})
				continue
			}
			digest, _ := itemfile.Digest(path)
			seen[id] = itemFile{path: path, kind: kind, digest: digest}
		}
	}
	return seen, strays
}

func isIgnorable(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") ||
		slices.Contains([]string{"readme.md", "desktop.ini", "thumbs.db"}, name)
}

func identify(w *review.Workspace, path string, entry os.DirEntry, seen map[item.ID]itemFile) (item.ID, error) {
	id, err := item.IDOfFile(review.DisplayPath(w.Project, path))
	problem := &lang.FileError{File: review.DisplayPath(w.Project, path)}
	switch other, taken := seen[id]; {
	case !entry.Type().IsRegular() || !strings.EqualFold(filepath.Ext(path), ".md") || err == nil && id == "":
		problem.Problem = lang.Msg("this is not read")
		problem.Hint = lang.Msg("an item is a plain file, named ID.md, directly in that folder")
	case taken:
		problem.Problem = lang.Msg("%s has the same id", review.DisplayPath(w.Project, other.path))
		problem.Hint = lang.Msg("rename one of them")
	default:
		return id, err
	}
	return "", problem
}

// examine says whether a file is a new proposal, or why it is a stray.
func examine(w *review.Workspace, key project.Key, ledger *approval.Ledger, id item.ID, s itemFile) (p proposing.Proposal, isNew bool, err error) {
	r := ledger.Record(id)
	if r.Live() && r.Kind != s.kind {
		return p, false, &lang.FileError{
			File:    review.DisplayPath(w.Project, s.path),
			Problem: lang.Msg("the id %s is taken by another kind of item (%s)", id, r.Kind),
			Hint:    lang.Msg("rename the file"),
		}
	}
	if !needsProposal(r, s.digest) {
		if v := r.Version(s.digest); v != r.InForce() && v != r.Pending() {
			err = &lang.FileError{
				File:    review.DisplayPath(w.Project, s.path),
				Problem: lang.Msg("this text is not in force: it is version %d, %s", v.Number, v.State),
				Hint:    lang.Msg("delete or change the file, or put it in force with %s revert %s %d", w.Home.Command(), id, v.Number),
			}
		}
		return p, false, err
	}
	p = proposing.Proposal{By: approval.Ringi(approval.File), Place: s.place}
	if p.Item, err = item.ReadAs(s.kind, id, s.path, review.DisplayPath(w.Project, s.path)); err == nil {
		err = errors.Join(proposing.Validate(w, p.Item, key == project.Personal, s.place), ledger.CheckNotRejected(p.Item, p.AllEvidence(), w.Home.Now()))
	}
	return p, err == nil, err
}

// needsProposal reports whether a file's text should wait for a person, and does not yet.
func needsProposal(r *approval.Record, digest item.Digest) bool {
	v, pending := r.Version(digest), r.Pending()
	if v == nil {
		return true
	}
	// A proposal that replaced the file's is not pushed out by it in turn.
	return v.Decision.Act == "" && v != pending && (pending == nil || pending.Proposal.Actor.Channel == approval.File)
}

// withdrawals withdraws the proposals that came from a file which no longer says that.
func withdrawals(ledger *approval.Ledger, seen map[item.ID]itemFile) (withdrawals []approval.Entry) {
	for _, r := range ledger.Records() {
		if v := r.Pending(); v != nil && v.Proposal.Actor.Channel == approval.File && seen[r.ID].digest != v.Digest {
			withdrawals = append(withdrawals, approval.Entry{
				Act: approval.Withdraw, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep),
			})
		}
	}
	return withdrawals
}
