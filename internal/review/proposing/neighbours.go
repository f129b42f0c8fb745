package proposing

import (
	"cmp"
	"slices"

	"ringi/internal/base/lang"
	"ringi/internal/item"
	"ringi/internal/knowledge/search"
	"ringi/internal/review"
)

const maxDuplicates = 3

// Neighbours are the items that a new one might duplicate: those in force, and those that are pending.
type Neighbours struct {
	records []review.Record
	index   search.Index
	titles  search.Index
}

// NeighboursAt indexes the project's items and the personal ones. The result is only advice, so it skips what cannot
// be read.
func NeighboursAt(w *review.Workspace) Neighbours {
	var n Neighbours
	var docs, titles []search.Document
	both := &review.Workspace{Home: w.Home, Project: w.Project}
	all, _ := both.All()
	for _, rec := range all {
		if v := cmp.Or(rec.InForce(), rec.Pending()); v != nil {
			if it, err := both.Read(rec, v); err == nil {
				n.records, docs = append(n.records, rec), append(docs, documentOf(it))
				titles = append(titles, titleOf(it))
			}
		}
	}
	n.index, n.titles = search.New(docs), search.New(titles)
	return n
}

func documentOf(it item.Item) search.Document {
	doc := search.Document{Body: it.Description + "\n" + it.Body}
	if it.Title != string(it.ID) {
		doc.Title = it.Title
	}
	return doc
}

func titleOf(it item.Item) search.Document { return search.Document{Title: documentOf(it).Title} }

// Repeats returns the near-duplicates of an item, closest first. A like title is enough, since a decision that
// overrules another has the same subject and gives other reasons.
func (n Neighbours) Repeats(it item.Item) (repeated Duplicates) {
	for _, hit := range slices.Concat(n.index.Similar(documentOf(it)), n.titles.Similar(titleOf(it))) {
		rec := n.records[hit.Doc]
		listed := slices.ContainsFunc(repeated, func(other review.Record) bool { return other.ID == rec.ID })
		if rec.ID != it.ID && !listed && len(repeated) < maxDuplicates {
			repeated = append(repeated, rec)
		}
	}
	return repeated
}

// CheckNew sends back a new item that may be a later word on the subject of one in force. The model must say which it
// is, or both would arrive.
func (n Neighbours) CheckNew(it item.Item) error {
	if slices.ContainsFunc(n.records, func(rec review.Record) bool { return rec.ID == it.ID }) {
		return nil
	}
	return slices.DeleteFunc(n.Repeats(it), func(rec review.Record) bool { return rec.InForce() == nil }).Refusal()
}

// Duplicates are items that say nearly what a proposal says.
type Duplicates []review.Record

// In names the duplicates, or returns "" if there are none. It gives no titles, since some of them are not approved.
func (d Duplicates) In(l lang.Language) string {
	if len(d) == 0 {
		return ""
	}
	return l.Sprintf("It is a near-duplicate of %s. If they say one thing, update that instead.", d.names())
}

// Refusal asks a model how its item stands to the duplicates. It is nil if there are none.
func (d Duplicates) Refusal() error {
	if len(d) == 0 {
		return nil
	}
	return lang.Errorf("it resembles %s", d.names()).
		WithHint("read that; then name it in replaces if this is the later decision, set distinct if both hold, or else drop this")
}

// names lists the ids, each with its state.
func (d Duplicates) names() (names lang.Message) {
	for i, rec := range d {
		name := lang.Msg("%s (%s)", rec.ID, cmp.Or(rec.InForce(), rec.Pending()).State)
		if i > 0 {
			name = lang.Msg("%s, %s", names, name)
		}
		names = name
	}
	return names
}
