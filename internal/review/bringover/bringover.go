// Package bringover finds approvals that seem to be a folder's but cannot be tied to it, and lets a person bring them over.
package bringover

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/home"
	"ringi/internal/base/lang"
	"ringi/internal/base/project"
	"ringi/internal/base/safefile"
	"ringi/internal/base/text"
	"ringi/internal/item"
	"ringi/internal/review"
	"ringi/internal/review/itemfile"
)

// An Offer is what another ledger has in force, and the project has not decided on.
type Offer struct {
	Items    []approval.Verified
	HasFiles bool // the project has their files, which is better evidence than an equal path

	from       project.Key
	location   project.Location
	rejections []approval.Entry
}

// Find looks for the ledger that the project had. Call it after upkeep, which turns the item files into proposals.
// It tries the last project at this path and, if nothing is decided here, each project whose folder is lost.
func Find(w *review.Workspace) (Offer, bool) {
	if !w.Project.Exists() {
		return Offer{}, false
	}
	own, err := w.Ledger(w.Project.Key)
	if err != nil {
		return Offer{}, false // upkeep has reported it
	}
	var best Offer
	if former := w.Project.Former(w.Home); former != "" {
		best = offerOf(w, own, former)
	}
	if best.HasFiles || slices.ContainsFunc(own.Records(), isDecided) {
		return best, len(best.Items) > 0
	}
	for _, key := range lostLedgers(w, own) {
		if offer := offerOf(w, own, key); offer.HasFiles && (!best.HasFiles || offer.isNewerThan(best)) {
			best = offer
		}
	}
	return best, len(best.Items) > 0
}

func isDecided(r *approval.Record) bool {
	return r != nil && slices.ContainsFunc(r.Versions, func(v *approval.Version) bool { return v.State.Decided() })
}

// lostLedgers lists the ledgers that belong to no known folder, and have the text of something that waits here.
func lostLedgers(w *review.Workspace, own *approval.Ledger) []project.Key {
	waiting := slices.DeleteFunc(own.Records(), func(r *approval.Record) bool { return r.Pending() == nil })
	if len(waiting) == 0 {
		return nil
	}
	return slices.DeleteFunc(project.Stored(w.Home), func(key project.Key) bool {
		return key == w.Project.Key || !key.IsUnplaced(w.Home) || !slices.ContainsFunc(waiting, func(r *approval.Record) bool {
			_, err := w.Store(key).Text(r.Pending().Digest)
			return err == nil
		})
	})
}

func offerOf(w *review.Workspace, own *approval.Ledger, key project.Key) Offer {
	offer := Offer{from: key, location: key.Location(w.Home)}
	ledger, err := w.Store(key).Load()
	if err != nil {
		return offer
	}
	inForce, _ := w.Store(key).InForce() // what can be read is still worth having
	kept, here := 0, 0
	for _, v := range inForce {
		it := v.Item()
		// What a team signed comes by trusting the team.
		if v.Approval().StatementRef != "" || it.Kind.Traits().Signing == item.MustBeSigned || isDecided(own.Record(it.ID)) {
			continue
		}
		if it.Kind.LoadedByHost() && !hasFile(w, it) {
			continue
		}
		offer.Items, kept = append(offer.Items, v), kept+1
		if hasFile(w, it) {
			here++
		}
	}
	// Unrelated projects may share a ready rule or two.
	offer.HasFiles = 2*here > kept
	offer.rejections = slices.DeleteFunc(slices.Clone(ledger.Rejections()), func(e approval.Entry) bool {
		v := ledger.Record(e.Item).Version(e.Digest)
		return e.StatementRef != "" || v != nil && v.State != approval.Rejected
	})
	return offer
}

func hasFile(w *review.Workspace, it item.Item) bool {
	path := itemfile.In(w).PathOf(it.Kind, it.ID)
	if it.Kind.LoadedByHost() {
		return safefile.Exists(path)
	}
	digest, _ := itemfile.Digest(path)
	return digest == it.Digest
}

func (o Offer) isNewerThan(other Offer) bool {
	latest := func(o Offer) approval.Entry {
		return slices.MaxFunc(o.Items, func(a, b approval.Verified) int { return a.Approval().Time.Compare(b.Approval().Time) }).Approval()
	}
	return latest(o).Time.After(latest(other).Time)
}

// Digest identifies the offer, so that a yes counts only for the one that was shown.
func (o Offer) Digest() string {
	var all strings.Builder
	for _, v := range o.Items {
		fmt.Fprintln(&all, o.from, v.Item().ID, v.Item().Digest)
	}
	return text.Digest(all.String())
}

// IDs names the items.
func (o Offer) IDs() []string {
	ids := make([]string, len(o.Items))
	for i, v := range o.Items {
		ids[i] = string(v.Item().ID)
	}
	return ids
}

// Notice says in one line that the items are off, and how to bring them over.
func (o Offer) Notice(h home.Home) lang.Message {
	const longestList = 120
	return lang.Msg("what you approved before is OFF, since ringi cannot tie it to this folder: %s. Type /ringi:bring-over, or run %s bring-over in a terminal.",
		text.Clip(strings.Join(o.IDs(), ", "), longestList), h.Command())
}

// In lists the items for the person who decides.
func (o Offer) In(l lang.Language) string {
	lines := []string{l.Translate("You approved these exact texts before, in a folder that ringi cannot tie to this one. They are OFF here.")}
	if o.location.Folder != "" {
		lines = append(lines, l.Sprintf("That folder was %s.", text.VisibleLine(o.location.Folder)))
	}
	lines = append(lines, "")
	for _, v := range o.Items {
		it := v.Item()
		lines = append(lines, fmt.Sprintf("  %s (%s, %s): %s", it.ID, it.Kind.In(l), v.Approval().Time.Format("2006-01-02"), text.VisibleLine(it.Title)))
	}
	return strings.Join(lines, "\n")
}

// Accept puts the items in force as this person's approvals, and brings the rejections along. The other ledger stays as it is.
func (o Offer) Accept(w *review.Workspace, person approval.Actor) error {
	key, err := w.KeyToWrite(false)
	if err != nil {
		return err
	}
	return w.Update(key, func(tx *approval.Tx) (err error) {
		for _, v := range o.Items {
			err = errors.Join(err, approve(tx, v.Item(), person, w.Project.Root))
		}
		for _, e := range o.rejections {
			if v := tx.Record(e.Item).Version(e.Digest); v == nil || v.State == approval.Proposed {
				// This fails only if the id now names another kind of item, to which the rejection does not apply.
				_ = tx.Add(approval.Entry{Act: approval.Reject, Kind: e.Kind, Item: e.Item, Digest: e.Digest, Actor: person, Reason: e.Reason})
			}
		}
		return err
	})
}

func approve(tx *approval.Tx, it item.Item, person approval.Actor, root string) error {
	if approval.DigestOf(tx.Record(it.ID).Pending()) != it.Digest {
		proposal := approval.Entry{Act: approval.Propose, Actor: person}
		if it.Kind == item.Agent {
			proposal.Place = root
		}
		if err := tx.AddText(it, proposal); err != nil {
			return err
		}
	}
	return tx.AddText(it, approval.Entry{Act: approval.Approve, Actor: person, Reason: "brought over"})
}

// NothingFound is the error of a command that has no offer to make.
func NothingFound(w *review.Workspace) error {
	err := lang.Errorf("no earlier approvals were found for this folder")
	if w.InConversation {
		return err.WithHint("/ringi:approve shows what waits")
	}
	return err.WithHint("%s review shows what waits", w.Home.Command())
}

// Done says what [Offer.Accept] did.
func (o Offer) Done() lang.Message {
	return lang.Msg("In force again: %s.", strings.Join(o.IDs(), ", "))
}
