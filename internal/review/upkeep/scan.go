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

// An itemFile is a file that holds an item's text.
type itemFile struct {
	path   string
	kind   item.Kind
	digest item.Digest
	place  string
}

// scan proposes each item file that is new or changed, whoever wrote it, and withdraws the proposals whose file is
// gone. It never changes what is in force.
func scan(w *review.Workspace, key project.Key) ([]review.IgnoredFile, error) {
	ledger, err := w.Ledger(key)
	if err != nil {
		return nil, err
	}
	seen, ignored := listFiles(w, key, ledger)
	var proposals []proposing.Proposal
	for _, id := range slices.Sorted(maps.Keys(seen)) {
		p, isNew, err := proposalFrom(w, key, ledger, id, seen[id])
		if err != nil {
			r := ledger.Record(id)
			known := r.Version(seen[id].digest) != nil || waitsForAnother(r, seen[id].digest)
			ignored = append(ignored, review.IgnoredFile{Path: review.DisplayPath(w.Project, seen[id].path), Why: err, Decided: known, ID: id, Kind: seen[id].kind})
			w.FileProblems[id] = err
		} else if isNew {
			proposals = append(proposals, p)
		}
	}
	if len(proposals) == 0 && len(withdrawals(ledger, seen)) == 0 {
		return ignored, nil
	}
	if key, err = w.KeyToWrite(key == project.Personal); err != nil {
		return ignored, err
	}
	return ignored, w.Update(key, func(tx *approval.Tx) (err error) {
		for _, e := range withdrawals(tx.Ledger, seen) {
			err = errors.Join(err, tx.Add(e))
		}
		for _, p := range proposals {
			if needsProposal(tx.Record(p.Item.ID), p.Item.Digest) {
				err = errors.Join(err, tx.AddText(p.Item, p.Entry()))
			}
		}
		return err
	})
}

// listFiles finds the item files under .ringi/, and the files of the skills and agents that are in force or hold a
// retired or rejected text.
func listFiles(w *review.Workspace, key project.Key, ledger *approval.Ledger) (seen map[item.ID]itemFile, ignored []review.IgnoredFile) {
	seen = map[item.ID]itemFile{}
	for _, r := range ledger.Records() {
		if !r.Kind.LoadedByHost() {
			continue
		}
		path := itemfile.In(w).Path(review.Record{Record: r, Key: key})
		digest, exists := itemfile.Digest(path)
		if v := r.Version(digest); exists && r.InForce() != nil || v != nil && (v.State.Decided() || v.EverApproved && r.Kind == item.Agent) {
			seen[r.ID] = itemFile{path, r.Kind, digest, r.Place()}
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
			id, err := idOfFile(w, path, entry, seen)
			if err != nil {
				ignored = append(ignored, review.IgnoredFile{Path: review.DisplayPath(w.Project, path), Why: err})
				continue
			}
			digest, _ := itemfile.Digest(path)
			seen[id] = itemFile{path: path, kind: kind, digest: digest}
		}
	}
	return seen, ignored
}

// isIgnorable reports whether a file is a backup, a README, or a file manager's own.
func isIgnorable(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") ||
		slices.Contains([]string{"readme.md", "desktop.ini", "thumbs.db"}, name)
}

func idOfFile(w *review.Workspace, path string, entry os.DirEntry, seen map[item.ID]itemFile) (item.ID, error) {
	id, err := item.IDOfFile(review.DisplayPath(w.Project, path))
	problem := &lang.FileError{File: review.DisplayPath(w.Project, path)}
	switch other, taken := seen[id]; {
	case !entry.Type().IsRegular() || !strings.EqualFold(filepath.Ext(path), ".md") || err == nil && id == "":
		problem.Problem = lang.Msg("ringi does not read this")
		problem.Hint = lang.Msg("an item is a plain file, named ID.md, directly in that folder")
	case taken:
		problem.Problem = lang.Msg("%s has the same id", review.DisplayPath(w.Project, other.path))
		problem.Hint = lang.Msg("rename one of them")
	default:
		return id, err
	}
	return "", problem
}

// proposalFrom returns the proposal that a file makes, and whether it is new. An error says why the file is ignored.
func proposalFrom(w *review.Workspace, key project.Key, ledger *approval.Ledger, id item.ID, file itemFile) (p proposing.Proposal, isNew bool, err error) {
	r := ledger.Record(id)
	if r.Live() && r.Kind != file.kind {
		return p, false, &lang.FileError{
			File:    review.DisplayPath(w.Project, file.path),
			Problem: lang.Msg("the id %s is taken by another kind of item (%s)", id, r.Kind),
			Hint:    lang.Msg("rename the file"),
		}
	}
	if waitsForAnother(r, file.digest) {
		return p, false, &lang.FileError{
			File:    review.DisplayPath(w.Project, file.path),
			Problem: lang.Msg("this text is proposed once version %d of %s, which waits already, is decided", r.Pending().Number, id),
			Hint:    lang.Msg("decide on that version with %s %s, or %s %[2]s", w.Command(approval.Approve), id, w.Command(approval.Reject)),
		}
	}
	if !needsProposal(r, file.digest) {
		if v := r.Version(file.digest); v != r.InForce() && v != r.Pending() {
			err = &lang.FileError{
				File:    review.DisplayPath(w.Project, file.path),
				Problem: lang.Msg("this text is not in force: it is version %d, %s", v.Number, v.State),
				Hint:    lang.Msg("delete or change the file, or put it in force with %s %s %d", w.Command(approval.Revert), id, v.Number),
			}
		}
		return p, false, err
	}
	p = proposing.Proposal{By: approval.Ringi(approval.File), Place: file.place}
	if p.Item, err = item.ReadAs(file.kind, id, file.path, review.DisplayPath(w.Project, file.path)); err == nil {
		err = errors.Join(proposing.Validate(w, p.Item, key == project.Personal, file.place), ledger.CheckNotRejected(p.Item, p.AllEvidence(), w.Home.Now()))
	}
	return p, err == nil, err
}

// needsProposal reports whether a file's text should be pending, and is not yet.
func needsProposal(r *approval.Record, digest item.Digest) bool {
	return isUndecided(r, digest) && !waitsForAnother(r, digest) || isPutBack(r, digest)
}

// isPutBack reports whether a text is that of a deleted agent, which the person has not turned down since.
func isPutBack(r *approval.Record, digest item.Digest) bool {
	return r.WasApproved(digest) && r.Kind == item.Agent && !r.Live() && r.Version(digest).State != approval.Rejected
}

// waitsForAnother reports whether proposing a file's text would displace a proposal that has no file to come back from.
// A team pattern comes back from its evidence, so a file may reword it.
func waitsForAnother(r *approval.Record, digest item.Digest) bool {
	return isUndecided(r, digest) && r.Pending() != nil && r.Pending().Proposal.Actor.Channel != approval.File && r.Kind != item.Pattern
}

// isUndecided reports whether a text is neither decided nor waiting.
func isUndecided(r *approval.Record, digest item.Digest) bool {
	v := r.Version(digest)
	return v == nil || v.Decision.Act == "" && v != r.Pending()
}

// withdrawals lists a withdrawal for each proposal whose file is gone or has changed.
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
