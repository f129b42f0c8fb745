package itemfile

import (
	"strings"

	"ringi/internal/approval"
	"ringi/internal/base/lang"
	"ringi/internal/knowledge/export"
	"ringi/internal/review"
)

// UpdateExports takes an item's retired or replaced text out of the project's exports, and adds to a note what it did.
// An export that cannot be changed is named, and not tried again: it needs a person.
func (files Files) UpdateExports(ledger *approval.Ledger, rec review.Record, note lang.Message) lang.Message {
	if rec.Personal() {
		return note
	}
	changed, err := export.Update(files.Project, approval.Open(files.Home, rec.Key), ledger, rec.Record)
	if len(changed) > 0 {
		note = then(note, lang.Msg("Updated the export in %s.", strings.Join(changed, ", ")))
	}
	if err != nil {
		note = then(note, lang.Msg("Its earlier text is still in an export: %s", err))
	}
	return note
}

// then joins two sentences, either of which may be missing.
func then(first, second lang.Message) lang.Message {
	switch {
	case first.IsZero():
		return second
	case second.IsZero():
		return first
	}
	return lang.Msg("{sentences}%s %s", first, second)
}
