package review

import (
	"errors"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/text"
	"ringi/internal/check/dryrun"
	"ringi/internal/item"
)

const maxReason = 1000

// A Proposal is a text that someone wants in force.
type Proposal struct {
	Item     item.Item
	By       approval.Actor
	Reason   string
	Evidence []string // beside what the text itself cites
	Base     string   // if given, the version in force must be this one: its number, or the start of its digest
	Place    string   // the folder that an agent is for
	Draft    bool     // a team pattern that lacks support, and so is a draft that waits for nobody
}

func (p Proposal) evidence() []string {
	return slices.Compact(slices.Sorted(slices.Values(slices.Concat(p.Evidence, p.Item.Evidence))))
}

func (p Proposal) entry() approval.Entry {
	e := approval.Entry{
		Act: approval.Propose, Actor: p.By, Reason: text.Clip(p.Reason, maxReason), Evidence: p.evidence(), Place: p.Place,
	}
	if p.Draft {
		e.Act = approval.Draft
	}
	return e
}

// A Receipt says what became of a proposal.
type Receipt struct {
	Filed
	Version   *approval.Version
	Unchanged bool // that very text was pending or in force already
}

// Propose checks a text and stores it to wait for a person. Nothing else changes.
// A version that was pending is withdrawn; the one in force stays in force.
func (d *Workspace) Propose(p Proposal) (Receipt, error) {
	if err := d.Check(p); err != nil {
		return Receipt{}, err
	}
	key, err := d.keyToWrite(d.Personal)
	if err != nil {
		return Receipt{}, err
	}
	receipt := Receipt{Filed: Filed{Key: key}}
	err = d.update(key, func(tx *approval.Tx) error {
		err := propose(tx, p)
		receipt.Record = tx.Record(p.Item.ID)
		return err
	})
	if receipt.Unchanged = errors.Is(err, errUnchanged); err != nil && !receipt.Unchanged {
		return Receipt{}, err
	}
	receipt.Version = receipt.Record.Version(p.Item.Digest)
	if !d.Personal && !d.Project.InGit() {
		// The marker makes the folders below part of this project.
		return receipt, os.MkdirAll(filepath.Join(d.Project.Root, project.MarkerDir), 0o750)
	}
	return receipt, nil
}

func propose(tx *approval.Tx, p Proposal) error {
	r := tx.Record(p.Item.ID)
	if v := r.Version(p.Item.Digest); v != nil && r.Kind == p.Item.Kind && (v == r.InForce() || v == r.Pending()) {
		return errUnchanged
	}
	if p.Base != "" && (r.InForce() == nil || r.Named(p.Base) != r.InForce()) {
		return lang.Errorf("%q is not the version of %s that is in force", p.Base, p.Item.ID).
			WithHint("read the item again, and base the change on what it says now")
	}
	return tx.AddText(p.Item, p.entry())
}

// Check is all that [Workspace.Propose] asks of a proposal before it stores it.
func (d *Workspace) Check(p Proposal) error {
	if err := d.vet(p.Item, d.Personal, p.Place); err != nil {
		return err
	}
	for _, key := range d.Project.Keys() {
		ledger, err := d.Ledger(key)
		if err != nil {
			return err
		}
		if !p.By.CanDecide() {
			if err := ledger.Admits(p.Item, p.evidence(), d.Home.Now()); err != nil {
				return err
			}
		}
		if other := key == project.Personal; other != d.Personal && ledger.Record(p.Item.ID).Live() && !d.holds(p.Item.ID) {
			return idTaken(p.Item.ID, other)
		}
	}
	return nil
}

// holds reports whether the ledger that the workspace writes to has a live item of that id.
func (d *Workspace) holds(id item.ID) bool {
	ledger, err := d.Ledger(d.keys()[0])
	return err == nil && ledger.Record(id).Live()
}

func idTaken(id item.ID, byPersonal bool) error {
	if byPersonal {
		return lang.Errorf("%s is a personal item", id).
			WithHint("propose a change to it with --personal, or choose another id")
	}
	return lang.Errorf("%s is an item of this project", id).WithHint("choose another id for the personal one")
}

// vet is the part of checking that differs by kind. It runs at the proposal, and again before approval.
func (d *Workspace) vet(it item.Item, personal bool, place string) error {
	switch {
	case it.Kind.Traits().Enforced:
		return dryrun.Vet(it)
	case it.Kind == item.Skill:
		return d.vetSkill(it, personal)
	case it.Kind == item.Agent:
		return d.vetAgent(it, place)
	default:
		return nil
	}
}

// vetSkill keeps a skill from ever replacing one that ringi did not write.
func (d *Workspace) vetSkill(it item.Item, personal bool) error {
	key := d.Project.Key
	if personal {
		key = project.Personal
	}
	ledger, err := d.Ledger(key)
	if err != nil {
		return err
	}
	path := d.skillFile(it.ID, personal)
	r := ledger.Record(it.ID)
	if there, exists := digestOfFile(path); exists && there != it.Digest && r.InForce() == nil && r.Version(there) == nil {
		return lang.Errorf("%s is someone else's skill", path).WithHint("choose another name")
	}
	return nil
}

// runsCommands reports whether a skill has inline commands, which the host runs with no hook before them.
func runsCommands(it item.Item) bool {
	return it.Kind == item.Skill && (strings.Contains(it.Body, "!`") || strings.Contains(it.Body, "```!"))
}

// Withdraw takes back the pending version of an item.
func (d *Workspace) Withdraw(id item.ID, by approval.Actor) error {
	f, v, err := d.target(approval.Withdraw, id, "")
	if err != nil {
		return err
	}
	return d.update(f.Key, func(tx *approval.Tx) error {
		return tx.Add(approval.Entry{Act: approval.Withdraw, Kind: f.Kind, Item: id, Digest: v.Digest, Actor: by})
	})
}
