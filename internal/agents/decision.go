package agents

import (
	"cmp"
	"errors"
	"slices"
	"strings"
	"time"
	"unicode"

	"golang.org/x/text/unicode/norm"

	"ringi/internal/base/workday"
)

// DomainOf is the kind of work that an agent is for. If none is recorded, the slug stands for it.
func (r *Roster) DomainOf(slug string) string { return cmp.Or(r.Records[slug].Domain, slug) }

// SameDomain compares two names of domains, apart from case, width, spaces and punctuation.
func SameDomain(a, b string) bool {
	fold := func(name string) string {
		return strings.Join(strings.FieldsFunc(strings.ToLower(norm.NFKC.String(name)), func(r rune) bool {
			return !unicode.IsLetter(r) && !unicode.IsNumber(r)
		}), "")
	}
	return fold(a) != "" && fold(a) == fold(b)
}

// InDomain lists the rows of all the agents for one domain.
func (r *Roster) InDomain(domain string) []Row {
	return slices.DeleteFunc(slices.Clone(r.Rows), func(row Row) bool {
		return !SameDomain(domain, r.DomainOf(row.Slug)) && !SameDomain(domain, row.Slug)
	})
}

// RejectionCounts reports whether a row is a rejection, and no agent of its domain has been adopted since.
func (r *Roster) RejectionCounts(row Row) bool {
	return row.WasRejected() && !r.Records[row.Slug].RejectionsReset
}

// Adopt records that an agent's file was written to a folder, and resets the rejections of its domain.
func (r *Roster) Adopt(slug, description, folder string, fired, day workday.Day) error {
	err := r.UpdateRecord(slug, func(record *Record) { record.Folder, record.Generated, record.DeletionUnreported = folder, true, false })
	for _, row := range r.InDomain(r.DomainOf(slug)) {
		if row.WasRejected() {
			err = errors.Join(err, r.UpdateRecord(row.Slug, func(record *Record) { record.RejectionsReset = true }))
		}
	}
	return errors.Join(err, r.Update(func(index *Index) {
		// Approving a new version keeps the dates of the adoption.
		if old, _ := index.Find(slug); old.Active() {
			fired, day = old.Fired, old.Adopted
		}
		index.Put(Row{Slug: slug, Description: description, Fired: fired, Adopted: day})
	}))
}

// Reject counts one more consecutive rejection in the agent's domain, and returns the agent's new row.
// A decision is counted once, however often it is recorded.
func (r *Roster) Reject(decision, slug, description string, fired, day workday.Day) (Row, error) {
	before := 0
	for _, row := range r.Rows {
		if r.RejectionCounts(row) && (row.Slug == slug || slices.Contains(r.InDomain(r.DomainOf(slug)), row)) {
			before = max(before, row.Rejections)
		}
	}
	old, _ := r.Find(slug)
	err := r.UpdateRecord(slug, func(record *Record) {
		if !old.Adopted.IsZero() {
			record.AdoptedEarlier, record.EarlierAdoption, record.EarlierDeletion = true, old.Adopted, cmp.Or(old.Deleted, day)
		}
		if record.Decision != decision {
			record.Decision, record.Rejections, record.RejectionsReset = decision, before+1, false
		}
	})
	if err != nil {
		return Row{}, err
	}
	row := Row{Slug: slug, Description: description, Fired: fired, Rejected: day, Rejections: r.Records[slug].Rejections}
	return row, r.Update(func(index *Index) { index.Put(row) })
}

// Rename moves the domain and the occasions of an unanswered offer to its new slug.
func (r *Roster) Rename(from, to string) error {
	old := r.Records[from]
	return errors.Join(
		r.UpdateRecord(to, func(record *Record) {
			record.Domain, record.Occasions, record.Requested = old.Domain, old.Occasions, old.Requested
			record.AddRequestDigests(old.RequestDigests)
		}),
		r.UpdateRecord(from, func(record *Record) { record.Offered = time.Time{} }))
}

// Drop removes an agent's row, and with it its rejections and its uses.
func (r *Roster) Drop(slug string) error {
	if err := r.Update(func(index *Index) { index.Drop(slug) }); err != nil {
		return err
	}
	// The folder stays known, so that the agent can still be restored from anywhere.
	return r.UpdateRecord(slug, func(record *Record) { *record = Record{Folder: record.Folder, Generated: record.Generated} })
}
