package review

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
)

// A Stray is a file in the project that is neither in force nor waiting.
type Stray struct {
	Path string // as messages show it
	Why  error

	Decided bool // a person has seen its text, so nobody should think it in force
}

// A sighting is a file that stands for an item.
type sighting struct {
	path   string
	kind   item.Kind
	digest item.Digest
	place  string
}

// notice makes a proposal of each file that is new or changed, by whatever
// hand, and withdraws those whose file has gone. It never changes what is in force.
func (d *Workspace) notice(key project.Key) ([]Stray, error) {
	ledger, err := d.Ledger(key)
	if err != nil {
		return nil, err
	}
	seen, strays := d.survey(key, ledger)
	var fresh []Proposal
	for _, id := range slices.Sorted(maps.Keys(seen)) {
		p, isNew, err := d.examine(key, ledger, id, seen[id])
		if err != nil {
			v := ledger.Record(id).Version(seen[id].digest)
			strays = append(strays, Stray{Path: d.shown(seen[id].path), Why: err, Decided: v != nil})
			d.problems[id] = err
		} else if isNew {
			fresh = append(fresh, p)
		}
	}
	if len(fresh) == 0 && len(vanished(ledger, seen)) == 0 {
		return strays, nil
	}
	if key, err = d.keyToWrite(key == project.Personal); err != nil {
		return strays, err
	}
	return strays, d.update(key, func(tx *approval.Tx) (err error) {
		for _, e := range vanished(tx.Ledger, seen) {
			err = errors.Join(err, tx.Add(e))
		}
		for _, p := range fresh {
			if isNews(tx.Record(p.Item.ID), p.Item.Digest) {
				err = errors.Join(err, tx.AddText(p.Item, p.entry()))
			}
		}
		return err
	})
}

// survey finds the files under .ringi/, and those of the skills and agents in force.
func (d *Workspace) survey(key project.Key, ledger *approval.Ledger) (seen map[item.ID]sighting, strays []Stray) {
	seen = map[item.ID]sighting{}
	for _, r := range ledger.Records() {
		if r.Kind.LoadedByHost() && r.InForce() != nil {
			path := d.FileOf(Filed{r, key})
			if digest, exists := digestOfFile(path); exists {
				seen[r.ID] = sighting{path, r.Kind, digest, r.Place()}
			}
		}
	}
	if key == project.Personal {
		return seen, nil
	}
	folders := approval.Folders()
	for _, kind := range slices.Sorted(maps.Keys(folders)) {
		dir := filepath.Join(d.Project.Root, folders[kind])
		entries, _ := os.ReadDir(dir) // most projects lack some of these
		for _, entry := range entries {
			if isClutter(entry.Name()) {
				continue
			}
			path := filepath.Join(dir, entry.Name())
			id, err := d.identify(path, entry, seen)
			if err != nil {
				strays = append(strays, Stray{Path: d.shown(path), Why: err})
				continue
			}
			digest, _ := digestOfFile(path)
			seen[id] = sighting{path: path, kind: kind, digest: digest}
		}
	}
	return seen, strays
}

func isClutter(name string) bool {
	name = strings.ToLower(name)
	return strings.HasPrefix(name, ".") || strings.HasSuffix(name, "~") || strings.HasSuffix(name, ".bak") ||
		slices.Contains([]string{"readme.md", "desktop.ini", "thumbs.db"}, name)
}

func (d *Workspace) identify(path string, entry os.DirEntry, seen map[item.ID]sighting) (item.ID, error) {
	id, err := item.IDOfFile(d.shown(path))
	problem := &lang.FileError{File: d.shown(path)}
	switch other, taken := seen[id]; {
	case !entry.Type().IsRegular() || !strings.EqualFold(filepath.Ext(path), ".md") || err == nil && id == "":
		problem.Problem = lang.Msg("this is not read")
		problem.Hint = lang.Msg("an item is a plain file, named ID.md, directly in that folder")
	case taken:
		problem.Problem = lang.Msg("%s has the same id", d.shown(other.path))
		problem.Hint = lang.Msg("rename one of them")
	default:
		return id, err
	}
	return "", problem
}

// examine says whether a file is a new proposal, or why it is a stray.
func (d *Workspace) examine(key project.Key, ledger *approval.Ledger, id item.ID, s sighting) (p Proposal, isNew bool, err error) {
	r := ledger.Record(id)
	if r.Live() && r.Kind != s.kind {
		return p, false, &lang.FileError{
			File:    d.shown(s.path),
			Problem: lang.Msg("the id %s is taken by another kind of item (%s)", id, r.Kind),
			Hint:    lang.Msg("rename the file"),
		}
	}
	if !isNews(r, s.digest) {
		if v := r.Version(s.digest); v != r.InForce() && v != r.Pending() {
			err = &lang.FileError{
				File:    d.shown(s.path),
				Problem: lang.Msg("this text is not in force: it is version %d, %s", v.Number, v.State),
				Hint:    lang.Msg("delete or change the file, or put it in force with %s revert %s %d", d.Home.Command(), id, v.Number),
			}
		}
		return p, false, err
	}
	p = Proposal{By: approval.Ringi(approval.File), Place: s.place}
	if p.Item, err = item.ReadAs(s.kind, id, s.path, d.shown(s.path)); err == nil {
		err = errors.Join(d.vet(p.Item, key == project.Personal, s.place), ledger.Admits(p.Item, p.evidence(), d.Home.Now()))
	}
	return p, err == nil, err
}

// isNews reports whether a file's text should wait for a person, and does not yet.
func isNews(r *approval.Record, digest item.Digest) bool {
	v, pending := r.Version(digest), r.Pending()
	if v == nil {
		return true
	}
	// A proposal that replaced the file's is not pushed out by it in turn.
	return v.Decision.Act == "" && v != pending && (pending == nil || pending.Proposal.Actor.Channel == approval.File)
}

// vanished withdraws the proposals that came from a file which no longer says that.
func vanished(ledger *approval.Ledger, seen map[item.ID]sighting) (withdrawals []approval.Entry) {
	for _, r := range ledger.Records() {
		if v := r.Pending(); v != nil && v.Proposal.Actor.Channel == approval.File && seen[r.ID].digest != v.Digest {
			withdrawals = append(withdrawals, approval.Entry{
				Act: approval.Withdraw, Kind: r.Kind, Item: r.ID, Digest: v.Digest, Actor: approval.Ringi(approval.Upkeep),
			})
		}
	}
	return withdrawals
}
